/* A case that is a conversation: the program runs on a terminal, and is answered as it asks. */
#pragma once

#include "checkers/cases/trial.h"

/* Judges as it goes. OUTCOME's output is the conversation as far as it got. */
void dialogue_follow(struct judge *judge, const struct test_case *test, struct outcome *outcome);

/* Types TEST's lines whatever is printed, and returns the turns that took place. OUTCOME has a
 * difference if the program did not ask for just those lines. */
struct list dialogue_record(struct judge *judge, const struct test_case *test,
                            struct outcome *outcome);
