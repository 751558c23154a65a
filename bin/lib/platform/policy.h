/* Policies: jq programs that take a submission's results and give the results that count. */
#pragma once

#include "base/base.h"

/* The late penalty, then OWN (a path, or ""), then the daily limit, each if SETTINGS asks for it.
 * They get $metadata and $settings. Dies unless each gives one object with a numeric score.
 */
jv policies_apply(jv results, jv metadata, jv settings, const char *own);
