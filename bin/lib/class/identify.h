/* Putting the people of a roster file in place of those whom a download names. */
#pragma once

#include "class/roster.h"

/* Keys stay as they are. Whoever is on one side only gets a remark. Dies if a submission could be
 * either of two people's, or none is anybody's. */
void roster_identify(struct roster *roster, const char *path, const char *lab);
