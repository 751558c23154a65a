/* A regrade's totals, in the gradebook that a platform exported. */
#pragma once

#include "class/match.h"

/* No other byte changes. Reports each cell that it leaves, and each total that would not arrive as
 * it is. Dies if the column cannot take the totals. */
struct text fill_totals(const struct book *book, const struct gradebook *gradebook,
                        const char *id_heading);
