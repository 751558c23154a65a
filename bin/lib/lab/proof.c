#include "lab/proof.h"
#include "lab/claim.h"
#include "lab/files.h"
#include "lab/fresh.h"
#include "lab/inputs.h"
#include "lab/outputs.h"
#include "lab/records.h"
#include "lab/requires.h"
#include "lab/template.h"
#include "score/render.h"

static struct list reported_outputs(const struct step *step)
{
    struct list names = {0};
    FOR_EACH (char, output, step->outputs)
        if (step->self_reported)
            list_extend(&names, files_at("solution", output));
    return names;
}

struct list proof_upload(const struct lab *lab)
{
    struct list entries = lab_answer(lab, LIST("solution"));
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, name, reported_outputs(step))
            list_add(&entries, entry_from_file(name, path_join("solution", name)));
    return entries;
}

/* A server cannot make what a self-reported step would have uploaded, nor know if it passed. */
static bool has_its_inputs(const struct lab *lab, const struct step *step)
{
    FOR_EACH (struct step, earlier, step->upstream)
        if (!earlier->self_reported        ? !has_its_inputs(lab, earlier)
            : step_requires(step, earlier) ? true
            : lab->copy                    ? !claim_outputs(lab, earlier).count
                                           : !reported_outputs(earlier).count)
            return false;
    return true;
}

/* Has solution/ no answer at all to the step, or to one whose work it reads? */
static bool is_unanswered(const struct lab *lab, const struct step *step)
{
    FOR_EACH (struct step, earlier, step->upstream)
        if (!earlier->self_reported && is_unanswered(lab, earlier))
            return true;
    struct list only = {0};
    list_add(&only, step);
    /* A server has only the upload, in which the solution lies over the templates. */
    const char *folder = lab->copy ? lab_answers(lab) : "solution";
    struct list templates = lab->copy ? step_templates(step) : (struct list){0};
    FOR_EACH (char, name, student_files_of(lab, only, folder)) {
        const struct entry *template = entry_find(templates, name);
        if (!template || !file_holds(path_join(folder, name), template->content))
            return false;
    }
    return step->starts_from.count || step->accepts.count;
}

struct list proof_gaps(const struct lab *lab)
{
    struct list steps = {0};
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate && !step->self_reported &&
            (!is_folder("solution") || !has_its_inputs(lab, step) || is_unanswered(lab, step)))
            list_add(&steps, step);
    return steps;
}

/* A step is self-reported because most machines lack its tool, and this may be one of them. */
static bool lacks_reporters_tool(const struct lab *lab, struct step *step)
{
    const struct record *record = step_record(lab, step);
    bool lacks = step->self_reported && record && record->status == BROKEN;
    FOR_EACH (struct step, earlier, step->upstream)
        lacks = lacks || lacks_reporters_tool(lab, earlier);
    return lacks;
}

bool proof_holds(const struct lab *lab)
{
    struct report failures = {0};
    struct list failed = {0};
    FOR_EACH (struct step, step, lab->steps) {
        if (!step->evaluate || (step->self_reported && !lab->for_handout))
            continue;
        bool ran = step_freshness_with_upstream(lab, step) > OUTDATED;
        if (lab->for_handout ? lacks_reporters_tool(lab, step) : !has_its_inputs(lab, step)) {
            say("%s is not proved: %s", step->name,
                lab->for_handout ? "it takes a self-reported step that does not run here"
                                 : "solution/ lacks the self-reported output that it reads, or "
                                   "score that it requires");
            continue;
        }
        const struct record *record = ran ? step_record(lab, step) : NULL;
        bool passed = record && record_passed(record);
        if (!passed && record && record->status != BROKEN && is_unanswered(lab, step)) {
            say("%s is not proved: solution/ has no answer to it, or to a step before it",
                step->name);
        } else if (!passed) {
            list_add(&failed, step->name);
            if (record)
                report_add_record(&failures, step_record(lab, step));
            continue;
        }
        if (lab->for_handout && !step_is_secret(step) && record_most_secret(record) != VISIBLE)
            die("%s has checks that are not visible, and students would get their files. Move "
                "those to hidden/",
                step->name);
    }
    render_text(&failures, false);
    fflush(stdout);
    /* Installing a tool changes no key, so the next proof would take these as current. */
    FOR_EACH (char, name, failed) {
        FOR_EACH (char, output, step_outputs(lab, lab_step(lab, name)))
            output_remove(lab, output);
        file_remove(lab_out(lab, format("eval/%s.json", name)));
        say("solution/ does not get full marks for %s on this machine", name);
        struct inputs inputs = step_inputs(lab, lab_step(lab, name));
        inputs_explain_withheld(lab_step(lab, name), &inputs);
    }
    if (failed.count)
        say("no student could either, so nothing was made or graded. Mend the lab, the solution or "
            "the machine");
    return !failed.count;
}
