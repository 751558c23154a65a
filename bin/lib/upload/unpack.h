/* Finding a lab's files in an upload, even where they are renamed, nested or packed again. The rest
 * of the upload is only listed. */
#pragma once

#include "upload/search.h"

struct unpacked unpack(const char *upload, struct wanted wanted);
