/* Letting bats run confined. It stops if it cannot make a symbolic link, which confined code may
 * not, though the link is only a debugging aid. */
#pragma once

#include "base/base.h"

bool bats_is_named(struct list argv);

/* SEARCH, preceded by a folder in TEMPORARY that holds an ln which skips that link. */
const char *bats_search_path(const char *temporary, const char *search);
