/* A folder whose env.json says how to run and score an answer. share/doc/env.md has the format. */
#pragma once

#include "base/base.h"

struct environment {
    const char *folder, *label; /* the label is env.json's path, for messages */
    const char *name;
    jv json;
    jv fields; /* every entry of options and inputs, under its id */
};

/* The folders in which ids are looked up. */
struct list environment_search_path(void);

/* By folder or id. Dies, with the JSON path at fault, unless the whole of it is sound. */
struct environment environment_load(const char *folder_or_id);

/* "grade" or "test": a string or an object. */
jv environment_action(const struct environment *environment, const char *name);

/* A member that holds a list or one lone item, as a list. */
jv one_or_many(jv holder, const char *key);

/* VALUE after the environment's validation rules for ID, such as "answer.output.name". */
struct text environment_validate(const struct environment *environment, const char *id,
                                 struct text value);
