/* Putting a regrade's totals into a gradebook that was exported from elsewhere. */
#pragma once

#include "class/match.h"

/* The gradebook's file with the totals in it. Reports everyone, on either side, whose cell it
 * leaves as it was, and dies if nobody matches. ID_HEADING is as for match_rows. */
struct text fill_gradebook(const struct book *book, const struct gradebook *gradebook,
                           const char *id_heading);
