/* A member's files and pictures, as far as they fit in the page. */
#pragma once

#include "class/report/work.h"

enum { MOST_ATTACHMENTS = 40 };

/* Adds to ROW "files", and "unlisted", the number past MOST_ATTACHMENTS. A file has a "folder", a
 * "name", a "size", a "kind" that files.js can draw, and either "content" from the store or the
 * reason why it was "omitted". It may be "cut" short, or made by the "rerun" of a step, perhaps a
 * "secret" one. An uploaded notebook that the rerun executed is "superseded", and has no outputs. A
 * refused upload also has the names that "arrived", those in archives too. */
void attachments_add(const struct work *work, jv *row);
