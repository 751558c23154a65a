#include "lab/records.h"

/* A record ends with a digest of its own text, which shows whether it was damaged or edited. */
#define SEAL_KEY "\"seal\": \""
enum { SEAL_SIZE = 64 };

static char *seal_in(struct text text)
{
    size_t tail = strlen(SEAL_KEY) + SEAL_SIZE + strlen("\"\n}\n");
    char *at = text.size > tail ? text.data + text.size - tail : NULL;
    return at && starts_with(at, SEAL_KEY) ? at + strlen(SEAL_KEY) : NULL;
}

static char *seal_for(struct text text)
{
    text.size = (size_t)(seal_in(text) - text.data);
    return digest_of(text);
}

void step_store(const struct lab *lab, const struct record *record)
{
    jv json = record_to_json(record);
    json_set_text(&json, "makegrade", MAKEGRADE_VERSION);
    json_set_text(&json, "seal", format("%0*d", SEAL_SIZE, 0));
    struct text text = json_pretty(json);
    memcpy(seal_in(text), seal_for(text), SEAL_SIZE);
    file_replace(lab_out(lab, format("eval/%s.json", record->step)), text, false);
}

struct record *record_load(const char *out, const struct step *step)
{
    const char *error, *path = format("%s/eval/%s.json", out, step->name);
    jv json;
    if (!is_file(path))
        return NULL;
    struct text text = file_read(path);
    if (!seal_in(text) || !starts_with(seal_in(text), seal_for(text)) ||
        !json_parse(text.data, text.size, &json, &error) ||
        !json_equal(json_get(json, "format"), jv_number(RECORD_FORMAT)))
        return NULL;
    return record_from_json(json, path);
}

struct record *step_record(const struct lab *lab, struct step *step)
{
    if (!step->cache.looked)
        step->cache.record = record_load(lab->out, step);
    step->cache.looked = true;
    return step->cache.record;
}

struct list step_outputs(const struct lab *lab, struct step *step)
{
    const struct record *record = step_record(lab, step);
    struct list recorded = json_keys(record ? record->outputs : jv_null()), declared = {0};
    /* What was an output once may be the student's own file now. */
    FOR_EACH (char, name, recorded)
        if (path_within_any(name, step->outputs) && path_inside(name))
            list_add(&declared, name);
    return declared;
}

const struct step *step_blocker(const struct lab *lab, const struct step *step)
{
    FOR_EACH (struct step, earlier, step->upstream) {
        const struct record *record = step_record(lab, earlier);
        if (!record || record->status == BROKEN)
            return earlier;
    }
    return NULL;
}

struct record *step_stand_in(const struct step *step, enum status status, const char *reason)
{
    struct record *record = record_new(step->name, step->title, step->points);
    record_void(record, status, reason);
    record->visibility = status == ON_SERVER || status == BY_HAND ? VISIBLE : step->visibility;
    return record;
}
