#include "class/deadlines.h"
#include "class/edits.h"
#include "class/feedback.h"
#include "class/history.h"
#include "class/marks.h"
#include "class/queue.h"
#include "lab/earlier.h"
#include "lab/filter.h"
#include "lab/fresh.h"
#include "lab/invocation.h"
#include "lab/key.h"
#include "lab/manifest.h"
#include "lab/receipt.h"
#include "lab/records.h"
#include "lab/results.h"
#include "lab/secrecy.h"
#include "lab/unproved.h"
#include "lab/upload.h"

static const char help[] =
    "usage: lab-class VERB --manifest FILE [first|unfinished|alone] [KEY | -- COMMAND]\n"
    "\n"
    "Serves a regrade. Only lab.mk calls it: see mk/class.mk.\n";

static jv describe_step(const struct step *step)
{
    struct list files = {0};
    list_extend(&files, step->starts_from);
    list_extend(&files, step->accepts);
    return JSON_OBJECT({"name", jv_string(step->name)}, {"title", jv_string(step->title)},
                       {"points", points_json(step->points)},
                       {"extra", ONLY_IF(step->extra, points_json(step->extra))},
                       {"secret", jv_bool(step->uses_hidden || step->visibility != VISIBLE)},
                       {"by_hand", ONLY_IF(!step->evaluate, jv_true())},
                       {"hides_cells", ONLY_IF(step->hides_cells, jv_true())},
                       {"notebook", ONLY_IF(step->cell, jv_string(step->notebook))},
                       {"cell", ONLY_IF(step->cell, jv_string(step->cell))},
                       {"task", ONLY_IF(step->cell_is_task, jv_true())},
                       {"files", ONLY_IF(!step->evaluate, json_from_list(files))});
}

static void describe_lab(const struct lab *lab)
{
    jv steps = jv_array();
    FOR_EACH (struct step, step, lab->steps)
        if (step_is_scored(step))
            json_append(&steps, describe_step(step));
    jv json = JSON_OBJECT({"format", jv_number(CLASS_FORMAT)}, {"lab", jv_string(lab->name)},
                          {"date", jv_number((double)time(NULL))}, {"steps", steps});
    file_replace(lab_out(lab, "lab.json"), json_pretty(json), false);
}

/* Until the first pass has judged everyone, results may be those of an earlier download. */
static void distrust_results(const struct lab *lab)
{
    file_create(lab_out(lab, "unplanned"), text_of(""), false);
}

static void open_regrade(const struct lab *lab)
{
    queue_take_turn(lab->out);
    distrust_results(lab);
    describe_lab(lab);
    lab_close_to_guests(lab, lab->from);
    FOR_EACH (char, term, earlier_terms(lab))
        lab_close_to_guests(lab, term);
}

/* Of all the lab's own files that a score can depend on. */
static struct text lab_digest(const struct lab *lab)
{
    struct text all = key_begin();
    FOR_EACH (char, makefile, lab->makefiles)
        key_add_file(&all, makefile, makefile);
    key_add_file(&all, "policy", lab_setting(lab, "POLICY"));
    FOR_EACH (struct step, step, lab->steps) {
        struct inputs inputs = step_inputs(lab, step);
        if (inputs.absent.count && !step->self_reported)
            die("%s does not exist. Add it, or correct the name", (char *)inputs.absent.items[0]);
        text_put(&all, step_key(lab, step, &inputs).data);
    }
    return text_of(digest_of(all));
}

/* In a process of its own, so that one student's damaged folder cannot stop the class, and what was
 * read for them is not kept. */
static bool holds_for(const struct invocation *call, const struct member *member,
                      bool (*test)(const struct lab *lab))
{
    int status;
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        struct lab *theirs = manifest_read(call->manifest);
        lab_select_student(theirs, member->key);
        _exit(!test(theirs));
    }
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die_errno("cannot look at the results of %s", member->key);
    return status == 0;
}

static bool is_up_to_date(const struct lab *lab)
{
    return upload_is_current(lab) && results_are_current(lab) && !results_have_fault(lab);
}

/* Only a record that is neither an error nor cut short has a key. */
static bool was_cut_short(const struct lab *theirs)
{
    FOR_EACH (struct step, step, theirs->steps) {
        const struct record *record = step->evaluate && !key_exists(theirs, step->name)
                                          ? record_load(theirs->out, step)
                                          : NULL;
        if (record && record->cut_short)
            return true;
    }
    return false;
}

static void forget_results(const struct lab *theirs, bool records_too)
{
    key_remove(theirs, RESULTS_KEY);
    receipt_remove(theirs);
    file_remove(lab_out(theirs, "tried-alone"));
    file_remove(lab_out(theirs, FIRST_RELEASE_DONE));
    if (records_too)
        folder_remove(lab_out(theirs, "eval"));
    folder_make(theirs->out);
}

static bool is_due(const struct invocation *call, const struct member *member, const char *pass)
{
    struct lab theirs = *call->lab;
    lab_select_student(&theirs, member->key);
    bool finished = key_exists(&theirs, RESULTS_KEY);
    if (same(pass, "alone"))
        return finished && !exists(lab_out(&theirs, "tried-alone")) && was_cut_short(&theirs);
    if (same(pass, "unfinished"))
        return !finished;
    if (finished && !call->again && holds_for(call, member, is_up_to_date))
        return false;
    forget_results(&theirs, call->again);
    return true;
}

static void write_metadata(const struct lab *lab, const struct regrade *regrade)
{
    struct deadlines deadlines =
        deadlines_read(&regrade->roster, lab_setting(lab, "DUE"), lab_setting(lab, "EXTENSIONS"),
                       lab_setting(lab, "LATE_PENALTY"));
    FOR_EACH (struct member, member, regrade->roster.members) {
        jv metadata = deadlines_metadata(&deadlines, member);
        entry_write(entry_new("metadata.json", json_pretty(metadata), false),
                    regrade_path(regrade, member, ""));
        jv_free(metadata);
    }
}

static void write_marks(const struct lab *lab, const struct regrade *regrade)
{
    const char *path = lab_setting(lab, "MARKS");
    if (*path || !list_has(lab->overridden, "MARKS"))
        marks_require_file(regrade, path);
    marks_deal(regrade, path);
}

static void run_pass(const struct invocation *call, const char *pass)
{
    const struct lab *lab = call->lab;
    queue_take_turn(lab->out);
    struct regrade regrade = regrade_open(lab->out);
    struct list due = {0};
    if (same(pass, "first")) {
        write_metadata(lab, &regrade);
        write_marks(lab, &regrade);
        file_replace(lab_out(lab, "fingerprint"), lab_digest(lab), false);
    }
    FOR_EACH (struct member, member, regrade.roster.members)
        if (is_due(call, member, pass))
            list_add(&due, member->key);
    file_remove(lab_out(lab, "unplanned"));
    queue_write(lab->out, due);
    if (same(pass, "first"))
        printf("Grading %zu; %zu are up to date.\n", due.count,
               regrade.roster.members.count - due.count);
    else if (due.count)
        printf(same(pass, "alone") ? "Trying again alone: %zu that the wall clock cut short.\n"
                                   : "Trying again: %zu that did not finish.\n",
               due.count);
    if (!due.count)
        return;
    fflush(stdout);
    execvp(call->command.items[0], (char **)call->command.items);
    die_errno("cannot run %s", (char *)call->command.items[0]);
}

static void count_student(const struct lab *lab, const char *pass, const char *key)
{
    if (same(pass, "alone"))
        file_create(lab_out(lab, format("graded/%s/tried-alone", key)), text_of(""), false);
    queue_advance(lab->out);
}

static void close_regrade(const struct lab *lab)
{
    /* Otherwise half a class could be graded by one checker, and half by another. */
    if (!file_holds(lab_out(lab, "fingerprint"), lab_digest(lab))) {
        distrust_results(lab);
        die("the lab's files changed during the regrade. Run the same command again");
    }
    struct regrade regrade = regrade_open(lab->out);
    history_recall(&regrade);
    feedback_write(&regrade);
}

static void give_verdict(const struct lab *lab)
{
    struct regrade regrade = regrade_open(lab->out);
    const char *book = lab_out(lab, "grades.csv");
    struct shortfall shortfall = history_keep(&regrade);
    struct list keys = {0};
    FOR_EACH (struct member, member, regrade.roster.members)
        list_add(&keys, member->key);
    unproved_report(lab, keys);
    printf("Wrote %s, report.html and feedback/ for %zu submission(s).\n", book,
           regrade.roster.members.count);
    marks_remind(&regrade, shortfall.unmarked);
    fflush(stdout);
    if (shortfall.faults)
        die("%zu have no total, through a fault of the lab or the machine. Mend it, and run the "
            "same command again",
            shortfall.faults);
    file_replace(lab_out(lab, "last-complete.csv"), file_read(book), false);
}

int main(int argc, char **argv)
{
    struct invocation call = invocation_read(argv, help);
    if (invoked(&call, "queue", 1))
        run_pass(&call, call.operands.items[0]);
    else if (invoked(&call, "progress", 2))
        count_student(call.lab, call.operands.items[0], call.operands.items[1]);
    else if (invoked(&call, "book", 0))
        edits_replace_sheet(call.lab->out, filter_output(call.command));
    else
        INVOKE(&call, {"open", open_regrade}, {"close", close_regrade}, {"verdict", give_verdict});
    return 0;
}
