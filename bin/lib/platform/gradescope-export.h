/* A Gradescope export: its folders' names, and its submission_metadata.yml. */
#pragma once

#include "platform/platform.h"
#include "upload/file.h"

extern const struct platform gradescope;

/* The submissions by folder name. Most of the file is never held in memory. Dies, with the line,
 * if it is malformed. */
jv export_read(const struct upload_file *file);

/* Adds to PEOPLE those who made one of these submissions, and returns its time, or "". */
const char *export_submitters(jv submission, struct list *people);
