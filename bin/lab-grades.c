#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "lab/fresh.h"
#include "lab/inputs.h"
#include "lab/receipt.h"
#include "lab/submission.h"
#include "score/render.h"

#include <stdio.h>

static void add_recorded(struct report *report, const struct lab *lab, struct step *step,
                         bool upload_is_current)
{
    struct record *record = step_record(lab, step);
    if (step_is_withheld(lab, step) || !record) {
        report_add_record(report,
                          step_is_withheld(lab, step)
                              ? step_stand_in(step, ON_SERVER, "")
                              : step_stand_in(step, NOT_RUN, format("run `make %s`", step->name)));
        return;
    }
    bool outdated = !upload_is_current || step_freshness_throughout(lab, step) == OUTDATED;
    record->max_score = step->points;
    record->title = step->title;
    struct row *row = report_add_record(report, record);
    if (row && outdated)
        row->remark = format("out of date: run `make %s`", step->name);
}

static void show_step(const struct lab *lab, struct step *step)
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
    printf("%s: %s%s\n", step->title, step->evaluate ? "no problems" : "graded by hand",
           missing.count ? format("; missing: %s", list_join(missing, ", ")) : "");
}

static void show_recorded(const struct lab *lab)
{
    struct report report = {0};
    bool upload_is_current = receipt_is_current(lab);
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate)
            add_recorded(&report, lab, step, upload_is_current);
    render_text(&report, true);
}

static void warn_of_old_zip(const struct lab *lab)
{
    struct list names = student_files(lab, "."), changed = {0};
    list_extend(&names, student_files(lab, lab_answers(lab)));
    FOR_EACH (char, name, names)
        if (!is_file(name) || !file_holds(path_join(lab_answers(lab), name), file_read(name)))
            list_add_new(&changed, name);
    if (changed.count)
        printf("The zip is out of date: %s changed after it was made. Run `make submit`.\n",
               list_join(changed, ", "));
}

static void show_submitted(const struct lab *lab)
{
    struct report report = {0};
    const char *path = lab_out(lab, RESULTS_PATH);
    /* Another make that has begun to grade a change has taken the file away. */
    if (!is_file(path))
        die("%s is out of date again. Run make once more", path);
    report_add_results(&report, results_read(json_load(path), path));
    render_text(&report, true);
    if (lab->role == OWN)
        printf("Upload %s\n", lab_out(lab, ZIP_PATH));
    else if (lab->role == STAFF)
        printf("The records and results are in %s\n", lab->out);
}

int main(int argc, char **argv)
{
    const char *step = NULL;
    bool submitted = false, own_zip = false;
    const struct lab *lab = lab_from_command_line(
        argv, "Shows a lab's recorded scores, one --step's, or those that were --submitted.",
        (struct option[]){{"--step", .value = &step},
                          {"--submitted", .flag = &submitted},
                          {"--own-zip", .flag = &own_zip},
                          {0}});
    if (step)
        show_step(lab, lab_need_step(lab, step));
    else if (submitted)
        show_submitted(lab);
    else
        show_recorded(lab);
    if (own_zip)
        warn_of_old_zip(lab);
    return 0;
}
