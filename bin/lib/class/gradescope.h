/* A Gradescope export's submission_metadata.yml. */
#pragma once

#include "base/json.h"
#include "upload/arrivals.h"

/* By folder name: {"created_at": ..., "submitters": [{"name", "sid", "email"}]}, all as text. The
 * rest, most of the file, is never held in memory. Dies, with the line, if it is malformed. */
jv gradescope_metadata(const struct arrival *file);
