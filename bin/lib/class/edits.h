/* Edits to a regrade's grades.csv. Nothing reads them, so they are kept and staff are told. */
#pragma once

#include "base/base.h"

/* Writes grades.csv in the regrade's FOLDER. One that was edited first moves to grades-kept/. */
void edits_replace_sheet(const char *folder, struct text sheet);

/* Says so if grades.csv is not as the regrade wrote it. */
void edits_warn(const char *folder);
