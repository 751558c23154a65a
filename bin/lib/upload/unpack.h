/* Finding a lab's files in an upload, even where they are renamed, nested or zipped again. */
#pragma once

#include "upload/search.h"

enum { UPLOAD_MIB = 100, UPLOAD_FILES = 10000 };

struct unpacked unpack(const char *upload, struct wanted wanted);
