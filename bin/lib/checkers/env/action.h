/* Running an action's commands for one case. */
#pragma once

#include "checkers/env/answer.h"
#include "checkers/env/box.h"
#include "checkers/env/question.h"
#include "checkers/env/score.h"

struct action {
    const struct environment *environment;
    const struct question *question;
    struct answer answer;
    jv json;
    bool grading; /* or else a test run, which never has the expected answer */
    struct box *box;
};

struct action_result {
    jv values;
    struct streams streams;
    const char *stopped; /* why the commands stopped, in words; NULL if all succeeded */
    const char *errors;  /* what the one that failed said, where the student may see it */
};

struct action_result action_perform(const struct action *action, const struct question_case *each);
