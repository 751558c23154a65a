/* Policies: jq programs that take a submission's results and give the results that count. */
#pragma once

#include "base/json.h"

/* Runs the program in the file PATH with $metadata and $settings. Dies unless it gives one object
 * with a numeric score. */
jv policy_apply(const char *path, jv results, jv metadata, jv settings);

/* The late penalty, then OWN (a path, or ""), then the daily limit, each if SETTINGS asks for it.
 */
jv policies_apply(jv results, jv metadata, jv settings, const char *own);
