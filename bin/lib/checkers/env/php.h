/* Regular expressions as PHP writes them. */
#pragma once

#include "base/pattern.h"

/* From "/pattern/flags". Dies, naming WHERE, if it is malformed. */
pcre2_code *php_pattern(const char *expression, const char *where);

/* preg_replace. A subject on which the search gives up becomes empty. */
struct text php_replace(const pcre2_code *pattern, struct text subject, const char *replacement);
