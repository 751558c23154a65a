#include "run/step.h"
#include "base/file.h"
#include "base/json.h"
#include "base/spawn.h"

#include <stdlib.h>

static double number_in(jv json, const char *key)
{
    return json_is(json_get(json, key), JV_KIND_NUMBER) ? jv_number_value(json_get(json, key)) : 0;
}

const struct step_facts *step_facts(void)
{
    static struct step_facts facts;
    static bool known;
    if (known)
        return &facts;
    jv json = getenv("GRADE_STEP") ? json_load(getenv("GRADE_STEP")) : jv_null();
    known = true;
    facts = (struct step_facts){.work = getenv("GRADE_WORK"),
                                .starts_from = json_to_list(json_get(json, "starts_from")),
                                .consumes = json_to_list(json_get(json, "consumes")),
                                .templates = json_to_list(json_get(json, "templates")),
                                .seconds = number_in(json, "seconds"),
                                .deadline = number_in(json, "deadline"),
                                .memory = number_in(json, "memory"),
                                .confined = json_get_flag(json, "confined"),
                                .network = json_get_flag(json, "network"),
                                .reads = json_to_list(json_get(json, "reads")),
                                .guest = (uid_t)number_in(json, "guest"),
                                .secret = json_get_flag(json, "secret"),
                                .secret_work = json_get_flag(json, "secret_work"),
                                .streams = json_to_list(json_get(json, "streams"))};
    return &facts;
}

void step_facts_give(const struct step_facts *facts, const char *path, struct list *environment)
{
    jv json = jv_object();
    json_set(&json, "starts_from", json_from_list(facts->starts_from));
    json_set(&json, "consumes", json_from_list(facts->consumes));
    json_set(&json, "templates", json_from_list(facts->templates));
    json_set(&json, "seconds", jv_number(facts->seconds));
    json_set(&json, "deadline", jv_number(facts->deadline));
    json_set(&json, "memory", jv_number(facts->memory));
    json_set(&json, "confined", jv_bool(facts->confined));
    json_set(&json, "network", jv_bool(facts->network));
    json_set(&json, "reads", json_from_list(facts->reads));
    json_set(&json, "guest", jv_number(facts->guest));
    json_set(&json, "secret", jv_bool(facts->secret));
    json_set(&json, "secret_work", jv_bool(facts->secret_work));
    json_set(&json, "streams", json_from_list(facts->streams));
    file_replace(path, json_line(json), false);
    environment_set(environment, "GRADE_STEP", path);
    if (facts->work)
        environment_set(environment, "GRADE_WORK", facts->work);
}
