/* Taking a lab's files out of FROM, into eval/.upload/. */
#pragma once

#include "lab/lab.h"

/* COMMAND, if it is given, is the check-required-files whose answer says what is missing. */
void upload_unpack(const struct lab *lab, struct list command);

/* Would unpacking it again change nothing? */
bool upload_is_current(const struct lab *lab);
