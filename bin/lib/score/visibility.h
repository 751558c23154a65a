/* When Gradescope shows a step or a check. */
#pragma once

#include "base/base.h"

/* From least to most secret. */
enum visibility { VISIBLE, AFTER_DUE_DATE, AFTER_PUBLISHED, HIDDEN };

#define VISIBILITIES "visible, after_due_date, after_published or hidden"

const char *visibility_name(enum visibility visibility);
bool visibility_find(const char *name, enum visibility *found);
enum visibility visibility_parse(const char *name, const char *what); /* dies, naming WHAT */
