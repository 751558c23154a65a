/* autograder_config.xml: the files that a submission must contain. */
#pragma once

#include "base/base.h"

/* Dies, with the line, on anything but a list of relative paths. */
struct list config_read(const char *path);

struct text config_text(struct list required);
