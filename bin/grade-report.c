#include "class/report/attachments.h"
#include "class/report/checks.h"
#include "class/report/identical.h"
#include "class/report/late.h"
#include "class/report/page.h"
#include "class/report/similar.h"
#include "class/version.h"
#include "score/report.h"

static const char help[] =
    "usage: grade-report [-o FILE] [FOLDER]\n"
    "\n"
    "Prints a regrade (default: regrade/) as one HTML page that works offline: the scores, how\n"
    "each check did, what needs a look, and each student's feedback and files. The page is for\n"
    "staff: it shows hidden steps in full.\n"
    "\n"
    "  -o FILE  write the page to FILE\n";

enum { REASON_SIZE = 600, SHORT_FEEDBACK = 1000 };

static jv score_json(points score)
{
    return score == NO_SCORE ? jv_null() : points_json(score);
}

static jv reason_json(const char *reason)
{
    SCOPED char *bounded = excerpt_of(reason, strlen(reason), REASON_SIZE);
    return jv_string(bounded);
}

/* Feedback that does not fit in the page is cut to its head and tail. */
static void add_feedback(jv *holder, const char *lines)
{
    if (!*lines)
        return;
    json_set(holder, "content", page_store(lines));
    if (json_has(*holder, "content"))
        return;
    SCOPED char *shortened = excerpt_of(lines, strlen(lines), SHORT_FEEDBACK);
    json_set(holder, "content", page_store(shortened));
    json_set(holder, "cut", jv_true());
}

static jv step_of(const struct work *work, const struct graded_step *graded, points score)
{
    const char *name = graded->name;
    const struct record *result = record_find(work->scores.results.records, name);
    const struct record *record = record_find(work->records, name);
    jv step = JSON_OBJECT({"score", score_json(score)},
                          {"cutShort", ONLY_IF(record && record->cut_short, jv_true())});
    if (!result)
        return step;
    json_set_text(&step, "status", status_name(result->status));
    if (json_is(result->claimed, JV_KIND_NUMBER))
        json_set(&step, "claimed", result->claimed);
    struct list missing = record ? record->missing : work_lacks(work, graded);
    if (missing.count)
        step = jv_object_set(step, jv_string("missing"), json_from_list(missing));
    if (result->mark.given)
        step = jv_object_set(step, jv_string("mark"), mark_to_json(result->mark));
    if (result->reported)
        json_set(&step, "selfReported", jv_true());
    if (record && record_trusts_a_report(record))
        json_set(&step, "trustedReport", jv_true());
    /* The results hide why a secret step broke, so the reason comes from its record. */
    const char *reason = record && *record->reason ? record->reason : "the step did not finish";
    if (result->status == BROKEN)
        step = jv_object_set(step, jv_string("reason"), reason_json(reason));
    /* The page shows a mark by itself, above all that the checker said. */
    const struct record *checked =
        result->mark.given || result->status == BY_HAND ? record : result;
    SCOPED char *lines = checked ? record_lines(checked) : NULL;
    if (checked && record_most_secret(checked) != VISIBLE)
        json_set(&step, "secretChecks", jv_true());
    add_feedback(&step, lines ? lines : "");
    return step;
}

static jv row_of(const struct work *work)
{
    jv steps = jv_array(), message = jv_object();
    const points *score = work->scores.steps;
    FOR_EACH (struct graded_step, step, work->regrade->steps)
        steps = jv_array_append(steps, step_of(work, step, *score++));
    SCOPED char *upload = version_of_upload(work->regrade, work->member);
    add_feedback(&message, work->scores.results.message);
    return JSON_OBJECT({"people", people_to_json(work->member)}, {"steps", steps},
                       {"message", message}, {"key", jv_string(work->member->key)},
                       {"upload", jv_string(upload)},
                       {"status", jv_string(score_status_name(work->scores.status))},
                       {"total", score_json(work->scores.total)},
                       {"adjustment", points_json(work->scores.adjustment)},
                       {"reason", ONLY_IF(work->scores.reason, reason_json(work->scores.reason))});
}

static void write_students(const struct regrade *regrade)
{
    jv previous = regrade_previous(regrade);
    jv templates = identical_templates(regrade);
    size_t waiting = regrade->roster.members.count;
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct work work = work_read(regrade, member);
        page_next_student(waiting--);
        jv row = row_of(&work);
        attachments_add(&work, &row);
        late_add(&work, &row);
        json_set(&row, "previous", json_get(previous, member->key));
        row = jv_object_set(row, jv_string("missed"), checks_count(&work));
        row = jv_object_set(row, jv_string("digest"), identical_key(&work, templates));
        page_add("student", row);
        work_free(&work);
    }
}

/* The same each time that a lab is regraded in one folder, and for no other lab or folder. */
static char *identity_of(const struct regrade *regrade)
{
    return digest_of(text_of(format("%s\n%s", regrade->lab, path_absolute(regrade->folder))));
}

static void write_lab(const struct regrade *regrade)
{
    jv steps = jv_array();
    FOR_EACH (struct graded_step, step, regrade->steps)
        json_append(
            &steps,
            JSON_OBJECT({"name", jv_string(step->name)},
                        {"title", jv_string(*step->title ? step->title : step->name)},
                        {"points", points_json(step->points)}, {"extra", points_json(step->extra)},
                        {"byHand", jv_bool(step->by_hand)}, {"secret", jv_bool(step->secret)},
                        {"notebook", ONLY_IF(step->cell, jv_string(step->notebook))},
                        {"cell", ONLY_IF(step->cell, jv_string(step->cell))},
                        {"task", ONLY_IF(step->cell_is_task, jv_true())}));
    jv lab = JSON_OBJECT({"name", jv_string(regrade->lab)}, {"points", points_json(regrade->total)},
                         {"date", jv_number(regrade->date)}, {"steps", steps},
                         {"remarks", json_from_list(regrade->roster.remarks)});
    json_set(&lab, "marks", regrade_marks(regrade));
    json_set_text(&lab, "identity", identity_of(regrade));
    checks_describe(&lab);
    json_set(&lab, "bounds",
             JSON_OBJECT({"pageMiB", jv_number(STORE_MIB)}, {"studentMiB", jv_number(STUDENT_MIB)},
                         {"files", jv_number(MOST_ATTACHMENTS)}, {"textKiB", jv_number(TEXT_KIB)},
                         {"pictureKiB", jv_number(PICTURE_KIB)},
                         {"checks", jv_number(MOST_CHECKS)}));
    page_add("lab", lab);
}

int main(int argc, char **argv)
{
    const char *path = NULL;
    struct list operands = options_operands(argv, help, OPTIONS({"-o", .value = &path}));
    if (operands.count > 1)
        usage_error("name one regrade's folder");
    struct regrade regrade = regrade_open(operands.count ? operands.items[0] : "regrade");
    page_open(path);
    write_students(&regrade);
    write_lab(&regrade);
    similar_add(&regrade);
    page_close();
    return 0;
}
