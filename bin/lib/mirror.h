/* Keeping a private copy of a folder equal to it. Only folders and regular files take part. */
#pragma once

#include "base/list.h"

/* Dies unless FOLDER is small enough to copy. */
void mirror_limit(const char *folder);

/* Makes COPY hold exactly what ORIGINAL does, touching only what differs. */
void mirror(const char *original, const char *copy);

/* Carries a run's changes from COPY to ORIGINAL. It removes only files in BEFORE, the listing of
 * the copy before the run, so nothing that appeared in ORIGINAL meanwhile is lost. */
struct list mirror_listing(const char *copy);
void mirror_back(const char *copy, const char *original, struct list before);
