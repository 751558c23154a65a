#include "lab/grade.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/spawn.h"
#include "checkers/command/checker.h"
#include "lab/claim.h"
#include "lab/fresh.h"
#include "lab/stage.h"
#include "lab/submission.h"
#include "run/confine.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DEFAULT_TIME_LIMIT = 540 };

static struct {
    const struct lab *lab;
    struct step *step;
    struct record *record;
    const char *folder; /* where the step runs */
    bool confined;
    uid_t guest;
} job;

/* On the server each step that has yet to run keeps three quarters of its share of TIME_LIMIT, in
 * proportion to its timeout. This one may use all the rest. */
static double time_allowed(void)
{
    const char *began = lab_setting(job.lab, "_began");
    double all = 0, waiting = 0, whole;
    if (!*began)
        return 0;
    FOR_EACH (struct step, step, job.lab->steps) {
        double weight = step->evaluate && !step->self_reported ? step->timeout : 0;
        all += weight;
        waiting += step != job.step && !step_record(job.lab, step) ? weight : 0;
    }
    if (!number_parse(lab_setting(job.lab, "TIME_LIMIT"), &whole))
        whole = DEFAULT_TIME_LIMIT;
    double limit = 0.95 * whole - 1; /* the rest is for writing the results */
    double allowed =
        limit - difftime(time(NULL), (time_t)strtod(began, NULL)) - 0.75 * limit * waiting / all;
    return allowed > 0.5 ? allowed : 0.5;
}

static char *run_checker(void)
{
    struct step_facts facts = stage_facts(job.step, job.folder);
    facts.confined = job.confined;
    facts.guest = job.guest;
    facts.deadline = time_allowed();
    return checker_run(
        (struct checker){.argv = LIST("sh", "-c", job.step->evaluate),
                         .environment = stage_environment(job.lab, job.step, job.folder),
                         .folder = job.folder,
                         .facts = facts,
                         .facts_file = path_join(job.folder, ".step"),
                         .extra = job.step->extra,
                         .seconds = job.step->timeout},
        job.record);
}

static void mark_not_started(const char *reason)
{
    struct list checks = job.record->checks;
    if (reason && job.record->status == GRADED) {
        record_void(job.record, NOT_STARTED, reason);
        job.record->untried = checks;
    }
}

/* Fills in the record and returns true if the checker cannot or need not run. */
static bool settle_early(const struct inputs *inputs, bool claimed)
{
    const struct step *blocker = claimed ? NULL : step_blocker(job.lab, job.step);
    if (inputs->missing.count)
        record_add(job.record,
                   check_new("Your files are there", 0, job.step->points + job.step->extra,
                             format("missing: %s", list_join(inputs->missing, ", "))));
    else if (blocker)
        record_void(job.record, BROKEN, format("it needs %s, which was not graded", blocker->name));
    else if (!claimed && inputs->absent.count)
        record_void(job.record, BROKEN,
                    format("%s does not exist. Add it, or correct the name",
                           (char *)inputs->absent.items[0]));
    else
        return false;
    return true;
}

/* Returns the checker's log. */
static const char *evaluate(const struct inputs *inputs, mode_t users_mask)
{
    bool claimed = step_takes_claim(job.lab, job.step), settled = settle_early(inputs, claimed);
    struct list outputs = claimed ? claim_outputs(job.lab, job.step) : (struct list){0};
    const char *log = "";
    if (!settled && !claimed) {
        const char *untouched = stage_untouched(job.step, inputs, job.folder);
        log = run_checker();
        mark_not_started(untouched);
        outputs = stage_outputs(job.step, job.folder, &job.record->notes);
    }
    umask(users_mask);
    stage_publish(job.lab, job.step, outputs, job.record);
    if (!settled && claimed)
        claim_take(job.lab, job.step, job.record);
    return log;
}

static void discard_guest_folder(void *unused)
{
    struct list strays = guest_strays(job.guest);
    FOR_EACH (char, stray, strays)
        folder_remove(stray);
    folder_remove(job.folder);
}

/* A guest cannot reach a folder under root's, so the step runs elsewhere and is moved here after.
 */
static void open_folder(const char *kept)
{
    job.confined = !step_takes_claim(job.lab, job.step) && lab_confines(job.lab);
    job.guest = job.confined ? guest_claim() : 0;
    folder_remove(kept);
    job.folder = job.guest ? guest_folder(job.guest, NULL) : kept;
    if (job.guest)
        at_end(discard_guest_folder, NULL);
    folder_make(job.folder);
}

static void keep_folder(const char *kept, const char *log)
{
    /* A copy of every case for every student would fill the disk. */
    if (*lab_setting(job.lab, "_regrading"))
        folder_remove(job.folder);
    else if (job.guest && rename(job.folder, kept) != 0)
        folder_copy(job.folder, kept);
    if (job.confined)
        chmod(kept, 0700);
    if (*log)
        file_replace(path_join(kept, "checker.log"), text_of(format("%s\n", log)), false);
}

static const char *advice(void)
{
    return job.lab->tolerant || job.lab->from
               ? ""
               : "This is a fault of the lab or of this machine, not of your work.\n"
                 "To hand in the rest meanwhile, run `make bundle`.\n";
}

static void store_fault(const char *message)
{
    fputs(advice(), stderr);
    record_void(job.record, BROKEN, message);
    step_store(job.lab, job.record);
}

/* In one write, so that it stays together under make -j. */
static void report(const char *log)
{
    struct text text = {0};
    if (*log)
        text_printf(&text, "The checker of %s says:\n%s\n", job.step->name, log);
    if (job.record->status == BROKEN)
        text_printf(&text, "%s was not graded: %s.\n%s", job.step->name, job.record->reason,
                    advice());
    file_write_all(2, text.data, text.size);
}

int step_grade(const struct lab *lab, struct step *step)
{
    const char *kept = path_join(path_absolute(lab_out(lab, "eval")), step->name);
    file_lock(lab_out(lab, format("eval/.%s.lock", step->name)));
    /* Another make may have graded it while we waited. */
    if (!*lab_setting(lab, "_forced") && step_freshness(lab, step) == CURRENT)
        return 0;
    submission_remove(lab);
    job.lab = lab;
    job.step = step;
    job.record = record_new(step->name, step->title, step->points);
    job.record->visibility = step->visibility;
    die_hook = store_fault;
    open_folder(kept);
    /* A guest can pass through the step's folder, so all in it but work/ must be closed. */
    mode_t users_mask = umask(077);
    if (!job.guest)
        umask(users_mask);
    struct inputs inputs = step_inputs(lab, step);
    job.record->setup = step_setup(lab, step, &inputs);
    job.record->inputs = stage_inputs(step, &inputs, job.folder);
    const char *log = evaluate(&inputs, users_mask);
    keep_folder(kept, log);
    die_hook = NULL;
    step_store(lab, job.record);
    report(log);
    return job.record->status == BROKEN ? 2 : 0;
}
