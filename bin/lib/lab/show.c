#include "lab/show.h"
#include "lab/fresh.h"
#include "lab/key.h"
#include "lab/receipt.h"
#include "lab/records.h"
#include "score/render.h"

static void add_recorded(struct report *report, const struct lab *lab, struct step *step,
                         bool upload_is_current)
{
    if (step_takes_mark(step)) {
        report_add_record(report, step_stand_in(step, BY_HAND, ""));
        return;
    }
    struct record *record = step_record(lab, step);
    if (step->withheld || !record) {
        report_add_record(report,
                          step->withheld
                              ? step_stand_in(step, ON_SERVER, "")
                              : step_stand_in(step, NOT_RUN, format("run `make %s`", step->name)));
        return;
    }
    bool outdated = !upload_is_current || step_freshness_with_upstream(lab, step) == OUTDATED;
    record->max_score = step->points;
    record->title = step->title;
    struct row *row = report_add_record(report, record);
    if (row && outdated)
        row->remark = format("out of date: run `make %s`", step->name);
}

static const char *instead_of_score(const struct lab *lab, const struct step *step)
{
    return step_is_scratch(lab, step) ? "not graded or handed in" : "marked by hand";
}

void show_step(const struct lab *lab, struct step *step)
{
    struct report report = {0};
    if (*receipt_message(lab))
        list_add(&report.messages, receipt_message(lab));
    if (step->evaluate)
        add_recorded(&report, lab, step, true);
    render_text(&report, false);
    if (report.rows.count)
        return;
    struct list missing = step_inputs(lab, step).missing;
    printf("%s: %s%s\n", step->title, step->evaluate ? "no problems" : instead_of_score(lab, step),
           missing.count ? format("; missing: %s", list_join(missing, ", ")) : "");
}

void show_grades(const struct lab *lab, bool upload_is_current)
{
    struct report report = {0};
    FOR_EACH (struct step, step, lab->steps)
        if (step_is_scored(step))
            add_recorded(&report, lab, step, upload_is_current);
    render_text(&report, true);
}

void show_changes_since_zip(const struct lab *lab)
{
    const char *zipped = lab_out(lab, "eval/.verify/eval/.upload");
    if (lab->from)
        return;
    struct list names = files_to_hand_in(lab, "."), changed = {0};
    list_extend(&names, files_to_hand_in(lab, zipped));
    FOR_EACH (char, name, names)
        if (!is_file(name) || !file_holds(path_join(zipped, name), file_read(name)))
            list_add_new(&changed, name);
    if (changed.count)
        printf("The zip is out of date: %s changed after it was made. Run `make submit`.\n",
               list_join(changed, ", "));
}

void show_results(const struct lab *lab)
{
    struct report report = {0};
    const char *path = lab->results;
    /* Another make that has begun to grade a change has taken the file away. */
    if (!is_file(path))
        die("%s is out of date again. Run make once more", path);
    report_add_results(&report, results_read(json_load(path), path));
    render_text(&report, true);
    if (!lab->from)
        printf("Upload %s\n", lab_out(lab, ZIP_PATH));
    else if (!lab->as_server)
        printf("The records and results are in %s\n", lab->out);
}

static void print_step(const struct lab *lab, const struct step *step)
{
    const char *worth =
        !step_is_scored(step)
            ? instead_of_score(lab, step)
            : format("%s point%s%s%s", points_text(step->points), step->points == POINT ? "" : "s",
                     step->extra ? format(" + %s extra", points_text(step->extra)) : "",
                     !step->evaluate  ? ", marked by hand"
                     : step->withheld ? ", graded on the server"
                                      : "");
    printf("  make %-14s %s (%s)\n", step->name, step->title, worth);
    if (*step->description)
        printf("%22s%s\n", "", step->description);
    if (step->try)
        printf("  make try-%-10s Run it yourself, for no score\n", step->name);
}

void lab_help(const struct lab *lab)
{
    printf("%s: %s points\n\n", lab->name, points_text(lab_total(lab)));
    FOR_EACH (struct step, step, lab->steps)
        print_step(lab, step);
    puts(
        "\n"
        "  make submit         Grade every step and build submission/submission.zip (the default)\n"
        "  make grades         Show the recorded scores, running nothing\n"
        "  make bundle         Build the zip even though a step is broken\n"
        "  make verify         Grade the zip alone, as the server will\n"
        "  make clean          Remove what the build made, never your own files");
    if (!lab->copy)
        puts("\nFor staff:\n"
             "  make record         Write the cases' answers from what solution/ does\n"
             "  make selftest       Prove the lab against solution/, its templates and wrong/\n"
             "  make handout        Build handout/ and handout.zip, the students' copy\n"
             "  make autograder     Build autograder.zip for Gradescope\n"
             "  make -j regrade CLASS=X  Grade a whole download into regrade/\n"
             "  make FROM=X         Grade someone else's folder or zip, confined");
}
