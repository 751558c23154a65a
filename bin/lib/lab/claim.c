#include "lab/claim.h"

#define CLAIM_PATH "eval/.upload/" RESULTS_NAME
#define CLAIM_LIMIT (8 * MIB)
#define REMAKE "Run `make submit` and upload the zip that it makes, unchanged."

/* The upload's results; null if it has none that can be read. */
static jv claim_results(const struct lab *lab)
{
    static jv results;
    static bool read;
    struct stat about;
    const char *error;
    if (!read && lab->from && stat(lab_out(lab, CLAIM_PATH), &about) == 0 &&
        S_ISREG(about.st_mode) && about.st_size <= CLAIM_LIMIT) {
        struct text text = file_read(lab_out(lab, CLAIM_PATH));
        read = json_parse(text.data, text.size, &results, &error);
    }
    return read ? results : jv_null();
}

const char *claim_other_lab(const struct lab *lab)
{
    const char *name = results_lab(claim_results(lab));
    return name && !same(name, jv_string_value(jv_string(lab->name))) ? excerpt_line(name) : NULL;
}

bool step_takes_claim(const struct lab *lab, const struct step *step)
{
    /* Staff who grade sources alone, such as solution/, have the tool and mean the step to run. */
    return step->self_reported && lab->from &&
           (lab->as_server || is_file(lab_out(lab, CLAIM_PATH)));
}

static struct claim claim_for(const struct lab *lab, const struct step *step)
{
    return results_claim(claim_results(lab), step->name, step->title);
}

struct list claim_outputs(const struct lab *lab, const struct step *step)
{
    struct list entries = {0}, places = {0};
    FOR_EACH (char, output, step->outputs)
        if (path_within_any(output, lab->bundle))
            list_add(&places, output);
    FOR_EACH (char, bundled, lab->bundle)
        if (path_within_any(bundled, step->outputs) && !path_within_any(bundled, places))
            list_add(&places, bundled);
    FOR_EACH (char, place, places) {
        const char *flat = bundled_name(lab, place);
        FOR_EACH (char, name, files_at(lab_answers(lab), flat))
            list_add(&entries, entry_from_file(format("%s%s", place, name + strlen(flat)),
                                               path_join(lab_answers(lab), name)));
    }
    return entries;
}

char *claim_fingerprint(const struct lab *lab, const struct step *step)
{
    struct claim claim = claim_for(lab, step);
    struct text text = json_line(claim.row);
    struct list outputs = claim_outputs(lab, step);
    text_printf(&text, "%d %d", claim_other_lab(lab) != NULL, claim.readable);
    FOR_EACH (struct entry, output, outputs)
        text_printf(&text, "%s %s\n", digest_of(output->content), output->name);
    return digest_of(text);
}

/* The first uploaded file that is not the one which the score was computed from. */
static const char *changed_file(const struct lab *lab, jv claimed, jv actual, bool outputs)
{
    struct list names = json_keys(claimed);
    if (!json_is(claimed, JV_KIND_OBJECT))
        return NULL;
    list_extend(&names, json_keys(actual));
    FOR_EACH (char, name, names) {
        bool uploaded = outputs ? path_within_any(name, lab->bundle)
                                : is_source(lab, name) || is_accepted(lab, name);
        if (uploaded && !json_equal(json_get(claimed, name), json_get(actual, name)))
            return excerpt_line(name);
    }
    return NULL;
}

static const char *objection(const struct lab *lab, const struct step *step, struct claim claim,
                             const struct record *record)
{
    double most = (double)(step->points + step->extra) / POINT;
    const char *changed;
    if (!claim.readable)
        return RESULTS_NAME " is missing, over 8 MiB, or cannot be read.";
    if (claim_other_lab(lab))
        return format(RESULTS_NAME " is for another lab, %s.", claim_other_lab(lab));
    if (!claim.listed)
        return step->points ? RESULTS_NAME " has no score for this step." : NULL;
    if (!(claim.score >= 0 && claim.score <= most + 1e-9))
        return format("the submitted score is not a number from 0 to %g.", most);
    if (claim.has_max_score && !(fabs(claim.max_score * POINT - (double)step->points) < 0.5))
        return format("the submitted score is not out of %s.", points_text(step->points));
    if ((changed = changed_file(lab, claim.inputs, record->inputs, false)) ||
        (changed = changed_file(lab, claim.outputs, record->outputs, true)))
        return format("the uploaded %s is not the one that the score was computed from.", changed);
    return NULL;
}

void claim_take(const struct lab *lab, const struct step *step, struct record *record)
{
    struct claim claim = claim_for(lab, step);
    const char *why_not = objection(lab, step, claim, record), *name = "Score from your own build";
    points most = step->points + step->extra;
    record->reported = "";
    if (why_not) {
        record_add(record, check_new(name, 0, most, format("%s " REMAKE, why_not)));
    } else if (claim.listed) {
        record_add(record, check_new(name, points_truncate(claim.score), most,
                                     !most && claim.failed ? "it failed" : ""));
        record->reported = claim.output;
    }
}

void claim_compare(const struct lab *lab, const struct step *step, struct record *record)
{
    double claimed = claim_for(lab, step).score;
    if (record->reported || step_is_secret(step) || step->hides_cells ||
        record->status > NOT_STARTED || claim_other_lab(lab) || !(fabs(claimed) <= 1e15) ||
        points_round(claimed) == record->score)
        return;
    record->claimed = jv_number(claimed);
    list_add(&record->notes,
             format("Your upload claimed %.15g here, but running the step again gave "
                    "%s. The %s is what counts.",
                    claimed, points_text(record->score), points_text(record->score)));
}
