/* What a checker that is root puts in work/ while a guest's code is already running there. Whatever
 * was there before is the guest's from the start. */
#pragma once

#include "run/sandbox.h"

/* Makes it the guest's. */
void arrivals_hand_over(const struct sandbox *sandbox);

/* A checker talks to a server without us, so for a server the kernel must do it: from now on, what
 * is put in work/ gets the guest's group. Other programs are spared the sight of that mode. */
void arrivals_expect(const struct sandbox *sandbox);
