/* The JSON that the page's script reads for one student or group. */
#pragma once

#include "class/report/work.h"

/* Who they are, their marks and claims, and their feedback, which goes into the store. */
jv row_of(const struct work *work);
