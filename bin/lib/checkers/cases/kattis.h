/* A Kattis problem package as groups of cases. share/doc/kattis.md says how it is read. */
#pragma once

#include "checkers/cases/cases.h"

/* The groups of FOLDER if it is a problem, its data/, or a folder of cases in that; otherwise none.
 * Dies on a problem that cannot be graded as Kattis would. With OWN_JUDGE, the problem's validator
 * is not looked for. */
struct list kattis_read(const char *folder, bool own_judge);

/* Would kattis_read take FOLDER for a problem, or a part of one? */
bool kattis_is_problem(const char *folder);
