#include "lab/grade.h"
#include "lab/claim.h"
#include "lab/edited.h"
#include "lab/filter.h"
#include "lab/fresh.h"
#include "lab/key.h"
#include "lab/outputs.h"
#include "lab/recording.h"
#include "lab/records.h"
#include "lab/requires.h"
#include "lab/secrecy.h"
#include "lab/stage.h"
#include "lab/tools.h"
#include "lab/upstream.h"
#include "notebook/notebook.h"
#include "run/confine.h"
#include "run/environment.h"
#include "run/guest.h"

enum { DEFAULT_TIME_LIMIT = 540 };

static struct {
    const struct lab *lab;
    struct step *step;
    struct list command;
    struct record *record;
    const char *folder; /* where the step runs */
    bool confined;
    struct isolation isolation;
} job;

/* On the server each step that has yet to run keeps three quarters of its share of TIME_LIMIT, in
 * proportion to its timeout. This one may use all the rest. */
static double time_allowed(void)
{
    double all = 0, waiting = 0, whole;
    if (!job.lab->began)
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
        limit - difftime(time(NULL), (time_t)job.lab->began) - 0.75 * limit * waiting / all;
    return allowed > 0.5 ? allowed : 0.5;
}

/* grade-check exits 2 with an error record. With none, it has failed itself. */
static void run_checker(const struct inputs *inputs)
{
    struct step_facts facts = stage_facts(job.step, inputs, job.folder);
    facts.confined = job.confined;
    facts.isolation = job.isolation;
    facts.deadline = time_allowed();
    facts.proposals = job.lab->recording ? path_absolute(lab_out(job.lab, PROPOSALS)) : NULL;
    bool noting_tools = job.lab->for_handout && !step_is_secret(job.step) && !job.step->needs.count;
    facts.probes = noting_tools ? tools_watch(job.step, inputs) : NULL;
    if (facts.secret)
        stage_exposure(job.lab, job.step, inputs, job.folder);
    struct text output, errors;
    const char *unreadable;
    jv json;
    filter_run(job.command, stage_environment(job.lab, &facts), job.folder, &output, &errors);
    file_remove(path_join(job.folder, FACTS_FILE));
    folder_remove(path_join(job.folder, STEP_TEMPORARY));
    if (!json_parse(output.data, output.size, &json, &unreadable))
        die("%s", trimmed(errors.data));
    struct record *checked = record_from_json(json, "grade-check's record");
    checked->visibility = job.record->visibility;
    checked->inputs = job.record->inputs;
    checked->setup = job.record->setup;
    job.record = checked;
    if (job.lab->for_handout)
        tools_store(job.lab, job.step, facts.probes);
}

/* Only now, because a step that got full marks had all that it needed. */
static void require_tools(void)
{
    const char *missing = record_passed(job.record) ? NULL : tools_missing(job.lab, job.step);
    if (missing)
        record_void(job.record, BROKEN, missing);
}

static void mark_not_started(const char *reason)
{
    struct list checks = job.record->checks;
    if (reason && job.record->status == GRADED && !step_is_guard(job.lab, job.step)) {
        record_void(job.record, NOT_STARTED, reason);
        job.record->untried = checks;
    }
}

/* Fills in the record and returns true if the checker cannot or need not run. */
static bool settle_early(const struct inputs *inputs, bool claimed)
{
    const struct step *blocker = claimed ? NULL : step_blocker(job.lab, job.step);
    const char *fault = requires_fault(job.lab, job.step),
               *unmet = requires_unmet(job.lab, job.step);
    job.record->missing = inputs->missing;
    if (inputs->missing.count)
        record_add(job.record,
                   check_new("Your files are there", 0, job.step->points + job.step->extra,
                             format("missing: %s", list_join(inputs->missing, ", "))));
    else if (fault)
        record_void(job.record, BROKEN, fault);
    else if (blocker)
        record_void(job.record, BROKEN, format("it needs %s, which was not graded", blocker->name));
    else if (!claimed && inputs->absent.count)
        record_void(job.record, BROKEN,
                    format("%s does not exist. Add it, or correct the name",
                           (char *)inputs->absent.items[0]));
    else if (unmet)
        record_add(job.record, check_new("The steps that it requires have passed", 0,
                                         job.step->points + job.step->extra, unmet));
    else
        return false;
    return true;
}

static void evaluate(const struct inputs *inputs, mode_t users_mask)
{
    bool claimed = step_takes_claim(job.lab, job.step), settled = settle_early(inputs, claimed);
    struct list outputs = {0};
    if (claimed && !requires_unmet(job.lab, job.step))
        outputs = claim_outputs(job.lab, job.step);
    if (!settled && !claimed) {
        const char *untouched = stage_untouched(inputs, job.folder);
        run_checker(inputs);
        require_tools();
        mark_not_started(untouched);
        if (!upstream_takes_blame(job.lab, job.step, job.record))
            outputs = outputs_collect(job.step, job.folder, &job.record->notes);
    }
    umask(users_mask);
    outputs_store(job.lab, job.step, outputs, job.record);
    if (!settled && claimed)
        claim_take(job.lab, job.step, job.record);
}

/* A guest cannot pass through root's closed folders, so the step runs elsewhere and is moved after.
 */
static void open_folder(const char *kept)
{
    job.confined = !step_takes_claim(job.lab, job.step) && lab_confines(job.lab);
    if (job.step->network)
        take_turn();
    if (job.confined)
        job.isolation = isolation_begin(job.step->network);
    edited_rescue(job.lab, job.step);
    folder_remove(kept);
    job.folder = job.isolation.guest ? guest_folder(job.isolation.guest, NULL) : kept;
    if (job.isolation.guest)
        folder_remove_at_end(job.folder);
    folder_make(job.folder);
}

/* Returns the checker's log. */
static struct text keep_folder(const char *kept)
{
    const char *path = path_join(job.folder, "checker.log");
    struct text log = is_file(path) ? file_read(path) : text_of("");
    const char *executed = path_join(job.folder, EXECUTED_NOTEBOOKS);
    struct list notebooks = job.lab->regrade ? entries_from_folder(executed) : (struct list){0};
    /* A copy of every case for every student would fill the disk. */
    if (job.lab->regrade)
        folder_remove(job.folder);
    else if (job.isolation.guest && rename(job.folder, kept) != 0)
        folder_copy(job.folder, kept);
    if (job.lab->regrade && log.size)
        file_replace(path_join(kept, "checker.log"), log, false);
    FOR_EACH (struct entry, notebook, notebooks)
        entry_write(notebook, path_join(kept, EXECUTED_NOTEBOOKS));
    if (job.confined)
        chmod(kept, 0700);
    return log;
}

static const char *advice(void)
{
    return job.lab->keep_going || job.lab->from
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
        text_printf(&text, "The checker of %s says:\n%s", job.step->name, log);
    if (job.record->status == BROKEN)
        text_printf(&text, "%s was not graded: %s.\n%s", job.step->name, job.record->reason,
                    advice());
    file_write_all(2, text.data, text.size);
}

void step_check_key(const struct lab *lab, struct step *step, bool with_upstream)
{
    if ((with_upstream ? step_freshness_with_upstream : step_freshness)(lab, step) == CURRENT)
        key_keep(lab, step->name);
    else
        key_remove(lab, step->name);
}

int step_grade(const struct lab *lab, struct step *step, struct list command, bool again)
{
    const char *kept = path_join(path_absolute(lab_out(lab, "eval")), step->name);
    file_lock(lab_out(lab, format("eval/.%s.lock", step->name)));
    struct inputs inputs = step_inputs(lab, step);
    if (!again && step_freshness(lab, step) == CURRENT) {
        key_write(lab, step->name, step_key(lab, step, &inputs));
        return 0;
    }
    key_remove(lab, step->name);
    submission_remove(lab);
    job.lab = lab;
    job.step = step;
    job.command = command;
    job.record = record_new(step->name, step->title, step->points);
    job.record->visibility = step->visibility;
    die_hook = store_fault;
    open_folder(kept);
    mode_t users_mask = umask(USUAL_MASK);
    process_make_usual();
    /* There a guest can pass through the step's folder, so all in it but work/ must be closed.
     * The group is ours, except in work/. */
    if (job.confined && !job.isolation.namespaces)
        umask(027);
    job.record->inputs = stage_inputs(step, &inputs, job.folder);
    struct text key = step_key(lab, step, &inputs);
    job.record->setup = digest_of(key);
    evaluate(&inputs, users_mask);
    struct text log = keep_folder(kept);
    edited_watch(lab, step, &inputs);
    die_hook = NULL;
    step_store(lab, job.record);
    report(log.data);
    if (job.record->status != BROKEN && !job.record->cut_short)
        key_write(lab, step->name, key);
    return job.record->status == BROKEN ? 2 : 0;
}
