/* Everyone's last good scores, which the next regrade's report compares with. scores.json is
 *
 *     {"format": 1, "scores": {KEY: {"total": N, "steps": {STEP: N}}}, "keys": {ID: KEY}}
 *
 * and previous.json has the "scores" from before this regrade, where a new KEY gets the highest
 * that one of its students had. */
#pragma once

#include "class/regrade.h"

/* Writes previous.json, from the scores that the last regrade kept. */
void history_recall(const struct regrade *regrade);

struct shortfall {
    size_t unmarked, faults;
};

/* Writes scores.json, counts the students who have no total, and names those who met a fault. It
 * comes last of all, so that an interrupted regrade does not count as the previous one. */
struct shortfall history_keep(const struct regrade *regrade);
