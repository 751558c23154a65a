/* Letting bats run confined. It gives up if it cannot make one link, which it leaves only for
 * people who debug it. */
#pragma once

#include "base/list.h"

bool bats_is_named(struct list argv);

/* SEARCH, behind a folder in TEMPORARY whose ln passes over that link. */
const char *bats_search_path(const char *temporary, const char *search);
