/* An upload that cannot simply be copied out of a download. Only the lab knows which of its files
 * matter, so all of them are kept, in one zip, to be judged like any other upload. */
#pragma once

#include "class/download.h"

/* Makes FOLDER, which must be ours, hold only that zip of the submitted FILES. Nothing is inflated
 * or deflated. */
void packed_write(struct list files, const char *folder);
