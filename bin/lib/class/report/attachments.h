/* A member's files and pictures, as far as they fit in the page. */
#pragma once

#include "class/report/work.h"

enum { MOST_ATTACHMENTS = 40, TEXT_KIB = 64, PICTURE_KIB = 1024 };

/* Adds to ROW "files", and "unlisted", the number past MOST_ATTACHMENTS. A file has a "name", a
 * "size", and either "content" from the store or the reason why it was "omitted". It may be a
 * "picture", "cut" short, or made by the "rerun". */
void attachments_add(const struct work *work, jv *row);
