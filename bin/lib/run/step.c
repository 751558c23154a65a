#include "run/step.h"

static double number_of(jv value)
{
    return json_is(value, JV_KIND_NUMBER) ? jv_number_value(value) : 0;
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
            text_printf(&bytes, "%c", (int)number_of(byte));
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
    const char *path = variable_or("GRADE_STEP", NULL), *work = variable_or("GRADE_WORK", NULL);
    jv json = path ? json_load(path) : jv_null();
    known = true;
    facts = (struct step_facts){
        .work = work ? path_absolute(work) : NULL,
        .starts_from = names_in(json, "starts_from"),
        .accepts = names_in(json, "accepts"),
        .consumes = names_in(json, "consumes"),
        .provided = names_in(json, "provided"),
        .templates = names_in(json, "templates"),
        .seconds = number_of(json_get(json, "seconds")),
        .deadline = number_of(json_get(json, "deadline")),
        .memory = number_of(json_get(json, "memory")),
        .confined = json_get_flag(json, "confined"),
        .network = json_get_flag(json, "network"),
        .reads = names_in(json, "reads"),
        .disk = number_of(json_get(json, "disk")),
        .printed = number_of(json_get(json, "printed")),
        .processes = number_of(json_get(json, "processes")),
        .isolation = {json_get_flag(json, "namespaces"), json_get_flag(json, "own_network"),
                      (uid_t)number_of(json_get(json, "guest")), names_in(json, "services")},
        .secret = json_get_flag(json, "secret"),
        .probes = json_get_text(json, "probes", NULL),
        .live = json_get_text(json, "live", NULL),
        .proposals = json_get_text(json, "proposals", NULL),
        .streams = names_in(json, "streams")};
    return &facts;
}

void step_facts_give(const struct step_facts *facts, const char *path, struct list *environment)
{
    jv json = JSON_OBJECT(
        {"starts_from", names_to_json(facts->starts_from)},
        {"accepts", names_to_json(facts->accepts)}, {"consumes", names_to_json(facts->consumes)},
        {"provided", names_to_json(facts->provided)},
        {"templates", names_to_json(facts->templates)}, {"seconds", jv_number(facts->seconds)},
        {"deadline", jv_number(facts->deadline)}, {"memory", jv_number(facts->memory)},
        {"confined", jv_bool(facts->confined)}, {"network", jv_bool(facts->network)},
        {"reads", names_to_json(facts->reads)}, {"disk", jv_number(facts->disk)},
        {"printed", jv_number(facts->printed)}, {"processes", jv_number(facts->processes)},
        {"namespaces", jv_bool(facts->isolation.namespaces)},
        {"own_network", jv_bool(facts->isolation.own_network)},
        {"guest", jv_number(facts->isolation.guest)},
        {"services", names_to_json(facts->isolation.services)}, {"secret", jv_bool(facts->secret)},
        {"probes", ONLY_IF(facts->probes, jv_string(facts->probes))},
        {"live", ONLY_IF(facts->live, jv_string(facts->live))},
        {"proposals", ONLY_IF(facts->proposals, jv_string(facts->proposals))},
        {"streams", names_to_json(facts->streams)});
    mode_t mask = umask(077);
    file_replace(path, json_line(json), false);
    umask(mask);
    environment_set(environment, "GRADE_STEP", path);
    if (facts->work)
        environment_set(environment, "GRADE_WORK", facts->work);
}

char *stream_identity(int descriptor)
{
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return format("closed");
    return format("%llu:%llu", (unsigned long long)about.st_dev, (unsigned long long)about.st_ino);
}

bool is_checkers_stream(int descriptor)
{
    return list_has(step_facts()->streams, stream_identity(descriptor));
}

bool streams_meet(void)
{
    return same(stream_identity(1), stream_identity(2)) ||
           (is_checkers_stream(1) && is_checkers_stream(2));
}
