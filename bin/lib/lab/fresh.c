#include "lab/fresh.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "lab/claim.h"
#include "lab/template.h"

#include <string.h>

/* A record ends with a digest of its own text, so one that was damaged or edited is graded again.
 */
#define SEAL_KEY "\"seal\": \""
enum { SEAL_SIZE = 64 };

struct standing {
    struct record *record;
    bool judged, judged_throughout;
    enum freshness freshness, throughout;
};

static char *record_path(const struct lab *lab, const char *step)
{
    return lab_out(lab, format("eval/%s.json", step));
}

static char *seal_in(struct text text)
{
    size_t tail = strlen(SEAL_KEY) + SEAL_SIZE + strlen("\"\n}\n");
    char *at = text.size > tail ? text.data + text.size - tail : NULL;
    return at && starts_with(at, SEAL_KEY) ? at + strlen(SEAL_KEY) : NULL;
}

static char *due_seal(struct text text)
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
    memcpy(seal_in(text), due_seal(text), SEAL_SIZE);
    file_replace(record_path(lab, record->step), text, false);
}

static struct record *load(const char *path)
{
    const char *error;
    jv json;
    if (!is_file(path))
        return NULL;
    struct text text = file_read(path);
    if (!seal_in(text) || !starts_with(seal_in(text), due_seal(text)) ||
        !json_parse(text.data, text.size, &json, &error) ||
        !json_equal(json_get(json, "format"), jv_number(RECORD_FORMAT)))
        return NULL;
    return record_from_json(json, path);
}

struct record *step_record(const struct lab *lab, struct step *step)
{
    if (!step->standing) {
        step->standing = allocate(sizeof *step->standing);
        step->standing->record = load(record_path(lab, step->name));
    }
    return step->standing->record;
}

void step_forget(struct step *step)
{
    step->standing = NULL;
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

bool step_output_is_executable(const struct lab *lab, struct step *step, const char *name)
{
    return list_has(step_record(lab, step)->executables, name);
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

static void describe_settings(struct text *setup, const struct lab *lab, const struct step *step)
{
    const char *own = format("%s.", step->name);
    struct list settings = {0};
    FOR_EACH (char, setting, lab->settings)
        if (starts_with(setting, own) && !starts_with(setting + strlen(own), "description=") &&
            !starts_with(setting + strlen(own), "try="))
            list_add(&settings, setting);
    list_sort_unique(&settings);
    text_printf(setup, "%s\nPYTHON=%s\nSIM=%s\nCONFINE=%s %d\n", list_join(settings, "\n"),
                lab_setting(lab, "PYTHON"), lab_setting(lab, "SIM"), lab_setting(lab, "CONFINE"),
                lab->from != NULL);
}

char *step_setup(const struct lab *lab, const struct step *step, const struct inputs *inputs)
{
    struct text setup = text_of(MAKEGRADE_VERSION "\n");
    struct list templates = step_templates(step);
    describe_settings(&setup, lab, step);
    FOR_EACH (struct input, input, inputs->files)
        text_printf(&setup, "input %d%d%d %s\n", input->executable, input->for_checker,
                    input->graded, input->name);
    FOR_EACH (struct entry, template, templates)
        text_printf(&setup, "template %s %s\n", digest_of(template->content), template->name);
    text_printf(&setup, "lacks %s; %s; %d\n", list_join(inputs->missing, " "),
                list_join(inputs->absent, " "), step_blocker(lab, step) != NULL);
    if (step_takes_claim(lab, step))
        text_printf(&setup, "claim %s\n", claim_fingerprint(lab, step));
    return digest_of(setup);
}

static bool holds(jv digests, const char *name, const char *path)
{
    return is_file(path) && same(json_get_text(digests, name, ""), digest_file(path));
}

static enum freshness judge(const struct lab *lab, struct step *step, const struct record *record)
{
    struct inputs inputs = step_inputs(lab, step);
    struct list outputs = json_keys(record->outputs);
    if (!same(record->setup, step_setup(lab, step, &inputs)))
        return OUTDATED;
    FOR_EACH (struct input, input, inputs.files)
        if (!holds(record->inputs, input->name, input->path))
            return OUTDATED;
    FOR_EACH (char, name, outputs) {
        const char *path = lab_out(lab, name);
        if (!holds(record->outputs, name, path) ||
            (list_has(record->executables, name) && !is_executable(path)))
            return OUTDATED;
    }
    return record->status == BROKEN || record->cut_short ? WORTH_RETRYING : CURRENT;
}

enum freshness step_freshness(const struct lab *lab, struct step *step)
{
    const struct record *record = step_record(lab, step);
    struct standing *standing = step->standing;
    if (!standing->judged)
        standing->freshness = record ? judge(lab, step, record) : NO_RECORD;
    standing->judged = true;
    return standing->freshness;
}

enum freshness step_freshness_throughout(const struct lab *lab, struct step *step)
{
    enum freshness own = step_freshness(lab, step);
    struct standing *standing = step->standing;
    if (standing->judged_throughout)
        return standing->throughout;
    standing->judged_throughout = true;
    standing->throughout = own;
    FOR_EACH (struct step, earlier, step->upstream)
        if (own > OUTDATED && step_freshness_throughout(lab, earlier) <= OUTDATED)
            standing->throughout = OUTDATED;
    return standing->throughout;
}
