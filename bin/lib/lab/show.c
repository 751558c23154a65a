#include "lab/show.h"
#include "lab/fresh.h"
#include "lab/key.h"
#include "lab/receipt.h"
#include "lab/records.h"
#include "score/render.h"

static void add_recorded(struct report *report, const struct lab *lab, struct step *step,
                         bool upload_is_current)
{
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
    printf("%s: %s%s\n", step->title, step->evaluate ? "no problems" : "graded by hand",
           missing.count ? format("; missing: %s", list_join(missing, ", ")) : "");
}

void show_grades(const struct lab *lab, bool upload_is_current)
{
    struct report report = {0};
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate)
            add_recorded(&report, lab, step, upload_is_current);
    render_text(&report, true);
}

void show_changes_since_zip(const struct lab *lab)
{
    const char *zipped = lab_out(lab, "eval/.verify/eval/.upload");
    if (lab->from)
        return;
    struct list names = student_files(lab, "."), changed = {0};
    list_extend(&names, student_files(lab, zipped));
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
