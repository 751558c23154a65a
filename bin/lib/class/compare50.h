/* compare50, which finds similar submissions, driven by share/similar/compare.py. */
#pragma once

#include "base/base.h"

#define COMPARE50_DRIVER "share/similar/compare.py"
#define COMPARE50_ADVICE                                                                           \
    "To look for similar submissions, get pipx (sudo apt install pipx) and run: "                  \
    "pipx install compare50==1.2.15"

/* In a regrade's folder. A regrade that cannot bring it up to date removes it. */
#define SIMILAR_NAME "similar.json"

/* The interpreter that has compare50, or NULL if it is not installed. */
const char *compare50_python(void);

/* The driver's answer to JOB; its opening comment describes both. Dies if it fails. */
jv compare50_run(const char *python, jv job, const char *scratch);
