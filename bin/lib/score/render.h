/* A report for people and for CI. */
#pragma once

#include "score/report.h"

/* In colour if standard output is a terminal and NO_COLOR is not set. */
void render_text(const struct report *report, bool with_total);
void render_markdown(const struct report *report);

/* The same text, for a file. */
struct text render_plain(const struct report *report);
