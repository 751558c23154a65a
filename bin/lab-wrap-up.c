#include "base/file.h"
#include "base/folder.h"
#include "base/options.h"
#include "base/path.h"
#include "class/regrade.h"
#include "render.h"

#include <stdio.h>

static const char help[] =
    "usage: lab-wrap-up [--verdict] FOLDER\n"
    "\n"
    "Writes each student's feedback, and the scores that the report compares with. --verdict\n"
    "keeps a regrade's scores for the next, names its faults, and exits 2 if there are any.\n"
    "Only lab.mk calls it.\n";

enum { MOST_NAMED = 10 };

/* Of a secret step, only the score. */
static void write_feedback(const struct regrade *regrade, const struct member *member,
                           const struct marks *marks)
{
    struct report report = {0};
    jv tests = jv_array(), results = jv_copy(marks->results);
    JSON_EACH (test, json_get(marks->results, "tests")) {
        jv shown = jv_copy(test);
        FOR_EACH (struct graded_step, step, regrade->steps)
            if (step->secret &&
                same(step->name, json_get_text(json_get(test, "extra_data"), "step", "")))
                json_set_text(&shown, "output", "");
        tests = jv_array_append(tests, shown);
    }
    results = jv_object_set(results, jv_string("tests"), tests);
    if (member->refusal)
        json_set_text(&results, "output",
                      format("This upload was not graded. %s.", member->refusal));
    list_add(&report.messages, format("%s: %s\n", regrade->lab, member_name(member)));
    report_add_results(&report, results, member->key);
    struct text text = render_plain(&report);
    file_create(format("%s/feedback/%s.txt", regrade->folder, member->key), text, false);
    text_free(&text);
    report_free(&report);
    jv_free(results);
}

static jv scores_of(const struct regrade *regrade, const struct marks *marks)
{
    jv steps = jv_object();
    const points *mark = marks->steps;
    FOR_EACH (struct graded_step, step, regrade->steps)
        json_set(&steps, step->name, points_json(*mark++));
    return JV_OBJECT(jv_string("total"), points_json(marks->total), jv_string("steps"), steps);
}

static jv kept_scores(const struct regrade *regrade)
{
    const char *path = path_join(regrade->folder, "scores.json");
    return is_file(path) ? json_need(class_file_load(path), "scores", JV_KIND_OBJECT, path)
                         : jv_object();
}

static void store_scores(const struct regrade *regrade, const char *name, jv scores)
{
    jv json = JV_OBJECT(jv_string("format"), jv_number(CLASS_FORMAT), jv_string("scores"), scores);
    file_replace(path_join(regrade->folder, name), json_line(json), false);
}

static void hand_back(const struct regrade *regrade)
{
    store_scores(regrade, "previous.json", jv_copy(kept_scores(regrade)));
    folder_remove(path_join(regrade->folder, "feedback"));
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct marks marks = marks_read(regrade, member);
        if (marks.total != NO_MARK)
            write_feedback(regrade, member, &marks);
        marks_free(&marks);
    }
}

/* The scores are kept last of all, so that an interrupted regrade does not count as the previous
 * one. A student who met a fault keeps their last good scores. */
static int verdict(const struct regrade *regrade)
{
    const char *book = path_join(regrade->folder, "grades.csv");
    jv scores = jv_copy(kept_scores(regrade));
    size_t faults = 0;
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct marks marks = marks_read(regrade, member);
        if (marks.total != NO_MARK)
            json_set(&scores, member->key, scores_of(regrade, &marks));
        else if (faults++ < MOST_NAMED)
            say("%s: %s; see %s", member_name(member), marks.reason,
                regrade_path(regrade, member, "make.log"));
        marks_free(&marks);
    }
    store_scores(regrade, "scores.json", scores);
    printf("Wrote %s, report.html and feedback/ for %zu submission(s).\n", book,
           regrade->roster.members.count);
    fflush(stdout);
    if (faults)
        die("%zu have no total, through a fault of the lab or the machine. Mend it, and run the "
            "same command again",
            faults);
    file_replace(path_join(regrade->folder, "last-complete.csv"), file_read(book), false);
    return 0;
}

int main(int argc, char **argv)
{
    bool judging = false;
    struct list operands =
        options_operands(argv, help, (struct option[]){{"--verdict", .flag = &judging}, {0}});
    if (operands.count != 1)
        usage_error("name the regrade's folder");
    struct regrade regrade = regrade_open(operands.items[0]);
    program_name = "makegrade";
    if (judging)
        return verdict(&regrade);
    hand_back(&regrade);
    return 0;
}
