#include "base/options.h"
#include "class/report/attachments.h"
#include "class/report/checks.h"
#include "class/report/identical.h"
#include "class/report/page.h"
#include "class/report/row.h"
#include "class/report/store.h"

static const char help[] =
    "usage: grade-report [-o FILE] [FOLDER]\n"
    "\n"
    "Prints a regrade (default: regrade/) as one HTML page that works offline: the scores, how\n"
    "each check did, what needs a look, and each student's feedback and files. The page is for\n"
    "staff: it shows hidden steps in full.\n"
    "\n"
    "  -o FILE  write the page to FILE\n";

static void write_students(const struct regrade *regrade)
{
    jv previous = regrade_previous(regrade), templates = identical_templates(regrade);
    size_t waiting = regrade->roster.members.count;
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct work work = work_read(regrade, member);
        store_next_student(waiting--);
        jv row = row_of(&work);
        attachments_add(&work, &row);
        json_set(&row, "previous", json_get(previous, member->key));
        row = jv_object_set(row, jv_string("missed"), checks_count(&work));
        row = jv_object_set(row, jv_string("digest"), identical_key(&work, templates));
        page_add_value("student", row);
        work_free(&work);
    }
}

static jv bounds(void)
{
    return JV_OBJECT(jv_string("pageMiB"), jv_number(STORE_MIB), jv_string("studentMiB"),
                     jv_number(STUDENT_MIB), jv_string("files"), jv_number(MOST_ATTACHMENTS),
                     jv_string("textKiB"), jv_number(TEXT_KIB), jv_string("pictureKiB"),
                     jv_number(PICTURE_KIB), jv_string("checks"), jv_number(MOST_CHECKS));
}

static void write_lab(const struct regrade *regrade)
{
    jv lab = jv_object(), steps = jv_array();
    FOR_EACH (struct graded_step, step, regrade->steps)
        json_append(&steps, JV_OBJECT(jv_string("name"), jv_string(step->name), jv_string("title"),
                                      jv_string(*step->title ? step->title : step->name),
                                      jv_string("points"), points_json(step->points),
                                      jv_string("secret"), jv_bool(step->secret)));
    json_set_text(&lab, "name", regrade->lab);
    json_set(&lab, "points", points_json(regrade->total));
    json_set(&lab, "steps", steps);
    json_set(&lab, "remarks", json_from_list(regrade->roster.remarks));
    json_set(&lab, "checks", checks_summary());
    json_set(&lab, "moreChecks", jv_bool(checks_overflowed()));
    json_set(&lab, "bounds", bounds());
    page_add_value("lab", lab);
}

int main(int argc, char **argv)
{
    const char *path = NULL;
    struct list operands =
        options_operands(argv, help, (struct option[]){{"-o", .value = &path}, {0}});
    if (operands.count > 1)
        usage_error("name one regrade's folder");
    struct regrade regrade = regrade_open(operands.count ? operands.items[0] : "regrade");
    page_open(path);
    write_students(&regrade);
    write_lab(&regrade);
    page_close();
    return 0;
}
