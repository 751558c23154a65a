#include "lab/clean.h"
#include "lab/grade.h"
#include "lab/invocation.h"
#include "lab/key.h"
#include "lab/plan.h"
#include "lab/results.h"
#include "lab/secrecy.h"
#include "lab/show.h"
#include "lab/stage.h"
#include "lab/submission.h"
#include "lab/template.h"
#include "lab/watch.h"

static const char help[] =
    "usage: lab VERB --manifest FILE [NAME] [-- FILTER]\n"
    "\n"
    "Serves a student's build. Only lab.mk calls it: see mk/pipeline.mk and mk/submit.mk.\n";

static void prepare(const struct lab *lab)
{
    lab_close_to_guests(lab, NULL);
    /* So that a second make does not take a half-written template for the student's work. */
    submission_lock(lab);
    lab_seed(lab);
    submission_remove_if_outdated(lab);
}

static void check_key(const struct lab *lab, const char *name)
{
    if (lab_step(lab, name)) {
        step_check_key(lab, lab_step(lab, name), false);
        return;
    }
    submission_lock(lab);
    if (same(name, RESULTS_KEY) && !results_are_current(lab))
        submission_remove(lab);
    if (same(name, ZIP_KEY) && !submission_is_current(lab))
        key_remove(lab, name);
    key_keep(lab, name);
}

/* No step has run yet, so a step that follows an outdated one cannot be judged on its own. */
static void check_all_keys(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step_runs_here(step))
            step_check_key(lab, step, true);
    submission_lock(lab);
    submission_remove_if_outdated(lab);
    key_keep(lab, RESULTS_KEY);
    key_keep(lab, ZIP_KEY);
}

int main(int argc, char **argv)
{
    struct invocation call = invocation_read(argv, help);
    const struct lab *lab = call.lab;
    if (call.live)
        watch_begin(lab, invoked_step(&call));
    if (invoked(&call, "step", 1))
        return step_grade(lab, invoked_step(&call), call.command, call.again);
    if (invoked(&call, "plan", 0))
        lab_plan(lab, call.dry_run);
    else if (invoked(&call, "key", 1))
        check_key(lab, call.operands.items[0]);
    else if (invoked(&call, "merge", 0))
        results_make(lab, call.command);
    else if (invoked(&call, "pack", 0))
        submission_pack(lab, call.command);
    else if (invoked(&call, "show", 1))
        show_step(lab, invoked_step(&call));
    else if (invoked(&call, "grades", 0))
        show_grades(lab, true);
    else if (invoked(&call, "try", 1))
        step_try(lab, invoked_step(&call));
    else
        return INVOKE(&call, {"manifest", lab_write_manifest}, {"prepare", prepare},
                      {"key", check_all_keys}, {"show", show_results},
                      {"compare", show_changes_since_zip}, {"help", lab_help},
                      {"clean", lab_clean});
    return 0;
}
