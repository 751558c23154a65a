/* Everyone's last good scores, which the next regrade's report compares with. */
#pragma once

#include "class/regrade.h"

/* Writes previous.json, from the scores that the last regrade kept. */
void history_recall(const struct regrade *regrade);

/* Writes scores.json, names the students who have no total, and returns how many they are. It comes
 * last of all, so that an interrupted regrade does not count as the previous one. */
size_t history_keep(const struct regrade *regrade);
