/* A notebook as the page draws it: nothing but text and pictures. */
#pragma once

#include "base/base.h"

/* Gives FILE a "content" from the store, which is null if there is no room. That is the JSON of a
 * list of {"type", "source", "id", "shown"}, where each of "shown" is {"text", "error"} or
 * {"picture"}, an index into FILE's "pictures". Those are from the store too, and null if left out.
 * False, with FILE unchanged, if PATH is no notebook. */
bool cells_embed(jv *file, const char *path, bool with_outputs);
