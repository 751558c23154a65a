#include "run/step.h"
#include "base/file.h"
#include "base/json.h"
#include "base/spawn.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static double number_in(jv json, const char *key)
{
    return json_is(json_get(json, key), JV_KIND_NUMBER) ? jv_number_value(json_get(json, key)) : 0;
}

/* A JSON string must be UTF-8, so any other file name travels as an array of its bytes. */
static jv names_to_json(struct list names)
{
    jv array = jv_array();
    FOR_EACH (char, name, names) {
        jv item = jv_string(name);
        if (!same(jv_string_value(item), name)) {
            item = jv_array();
            for (const char *byte = name; *byte; byte++)
                item = jv_array_append(item, jv_number((unsigned char)*byte));
        }
        array = jv_array_append(array, item);
    }
    return array;
}

static struct list names_in(jv json, const char *key)
{
    struct list names = {0};
    JSON_EACH (item, json_get(json, key)) {
        struct text bytes = {0};
        JSON_EACH (byte, item)
            text_printf(&bytes, "%c",
                        json_is(byte, JV_KIND_NUMBER) ? (int)jv_number_value(byte) : 0);
        list_add(&names, json_text(item, text_string(&bytes)));
    }
    return names;
}

const struct step_facts *step_facts(void)
{
    static struct step_facts facts;
    static bool known;
    if (known)
        return &facts;
    jv json = variable("GRADE_STEP") ? json_load(variable("GRADE_STEP")) : jv_null();
    known = true;
    facts = (struct step_facts){.work = variable("GRADE_WORK"),
                                .starts_from = names_in(json, "starts_from"),
                                .consumes = names_in(json, "consumes"),
                                .templates = names_in(json, "templates"),
                                .seconds = number_in(json, "seconds"),
                                .deadline = number_in(json, "deadline"),
                                .memory = number_in(json, "memory"),
                                .confined = json_get_flag(json, "confined"),
                                .network = json_get_flag(json, "network"),
                                .reads = names_in(json, "reads"),
                                .guest = (uid_t)number_in(json, "guest"),
                                .secret = json_get_flag(json, "secret"),
                                .secret_work = json_get_flag(json, "secret_work"),
                                .streams = names_in(json, "streams")};
    return &facts;
}

void step_facts_give(const struct step_facts *facts, const char *path, struct list *environment)
{
    jv json = jv_object();
    json_set(&json, "starts_from", names_to_json(facts->starts_from));
    json_set(&json, "consumes", names_to_json(facts->consumes));
    json_set(&json, "templates", names_to_json(facts->templates));
    json_set(&json, "seconds", jv_number(facts->seconds));
    json_set(&json, "deadline", jv_number(facts->deadline));
    json_set(&json, "memory", jv_number(facts->memory));
    json_set(&json, "confined", jv_bool(facts->confined));
    json_set(&json, "network", jv_bool(facts->network));
    json_set(&json, "reads", names_to_json(facts->reads));
    json_set(&json, "guest", jv_number(facts->guest));
    json_set(&json, "secret", jv_bool(facts->secret));
    json_set(&json, "secret_work", jv_bool(facts->secret_work));
    json_set(&json, "streams", names_to_json(facts->streams));
    mode_t mask = umask(077);
    file_replace(path, json_line(json), false);
    umask(mask);
    environment_set(environment, "GRADE_STEP", path);
    if (facts->work)
        environment_set(environment, "GRADE_WORK", facts->work);
}
