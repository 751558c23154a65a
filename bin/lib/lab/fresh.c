#include "lab/fresh.h"
#include "lab/claim.h"
#include "lab/key.h"
#include "lab/manifest.h"
#include "lab/records.h"
#include "lab/requires.h"
#include "lab/upstream.h"

static void add_settings(struct text *key, const struct lab *lab, struct step step)
{
    /* These change no score, or only through the inputs. */
    step.description = step.try = NULL;
    step.named = step.doubtful = step.upstream = (struct list){0};
    step.self_reported = false;
    struct text settings = {0};
    manifest_add_step(&settings, &step);
    /* Only their digest, because a secret step's command may hold answers. */
    text_printf(key, "%s settings\n", digest_of(settings));
    text_printf(key, "PYTHON=%s\nSIM=%s\nCONFINE=%s\nupload %d\n", lab_setting(lab, "PYTHON"),
                lab_setting(lab, "SIM"), lab_setting(lab, "CONFINE"), lab->from != NULL);
}

struct text step_key(const struct lab *lab, const struct step *step, const struct inputs *inputs)
{
    struct text key = key_begin();
    add_settings(&key, lab, *step);
    FOR_EACH (struct input, input, inputs->files)
        text_printf(&key, "%s %s %s%s\n", input_digest(input),
                    input->graded        ? "graded"
                    : input->for_checker ? "used"
                                         : "consumed",
                    input->executable ? "executable " : "file ", input->name);
    FOR_EACH (struct entry, template, inputs->templates)
        text_printf(&key, "%s template %s\n", digest_of(template->content), template->name);
    FOR_EACH (struct entry, tests, inputs->tests)
        text_printf(&key, "%s tests %s\n", digest_of(tests->content), tests->name);
    text_printf(&key, "lacks %s; %s; blocked %d\n", list_join(inputs->missing, " "),
                list_join(inputs->absent, " "), step_blocker(lab, step) != NULL);
    const char *gap = upstream_gap(lab, step);
    if (gap)
        text_printf(&key, "%s gap\n", digest_of(text_of(gap)));
    const char *fault = requires_fault(lab, step),
               *barred = fault ? fault : requires_unmet(lab, step);
    if (barred)
        text_printf(&key, "%s requires\n", digest_of(text_of(barred)));
    if (step_is_guard(lab, step))
        text_put(&key, "guard\n");
    if (step_takes_claim(lab, step))
        text_printf(&key, "%s claim\n", claim_fingerprint(lab, step));
    return key;
}

static enum freshness judge(const struct lab *lab, struct step *step, const struct record *record)
{
    struct inputs inputs = step_inputs(lab, step);
    struct list outputs = json_keys(record->outputs);
    if (!same(record->setup, digest_of(step_key(lab, step, &inputs))))
        return OUTDATED;
    FOR_EACH (char, name, outputs) {
        const char *path = lab_out(lab, name);
        if (!is_file(path) || !same(json_get_text(record->outputs, name, ""), digest_file(path)) ||
            (list_has(record->executables, name) && !is_executable(path)))
            return OUTDATED;
    }
    return record->status == BROKEN || record->cut_short ? WORTH_RETRYING : CURRENT;
}

enum freshness step_freshness(const struct lab *lab, struct step *step)
{
    const struct record *record = step_record(lab, step);
    if (!step->cache.freshness)
        step->cache.freshness = record ? (int)judge(lab, step, record) : NO_RECORD;
    return step->cache.freshness;
}

enum freshness step_freshness_with_upstream(const struct lab *lab, struct step *step)
{
    if (step->cache.with_upstream)
        return step->cache.with_upstream;
    enum freshness found = step_freshness(lab, step);
    FOR_EACH (struct step, earlier, step->upstream)
        if (found > OUTDATED && step_freshness_with_upstream(lab, earlier) <= OUTDATED)
            found = OUTDATED;
    step->cache.with_upstream = (int)found;
    return found;
}
