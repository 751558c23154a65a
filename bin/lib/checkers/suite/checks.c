#include "checkers/suite/checks.h"
#include "run/shown.h"
#include "score/check.h"

enum { NAME_SIZE = 300 };

#define ROUNDING 0.0005 /* what adding up the tests' points may be off by */

struct line {
    const char *name, *note;
    struct marks marks;
    bool passed;
    bool own_row; /* it states its visibility, as each of Gradescope's tests does */
};

static void print_json(jv json)
{
    struct text line = json_line(json);
    fputs(line.data, stdout);
    text_free(&line);
    jv_free(json);
}

static void print_line(const struct grading *grading, struct line line)
{
    struct marks marks = line.marks;
    struct list tags = grading->trusted ? LIST(TRUSTED_TAG) : (struct list){0};
    list_extend(&tags, marks.tags);
    print_json(JSON_OBJECT(
        {"name", jv_string(excerpt_of(line.name, strlen(line.name), NAME_SIZE))},
        {"score", jv_number(marks.score)}, {"max_score", jv_number(marks.max_score)},
        {"passed", ONLY_IF(points_round(marks.max_score) == 0, jv_bool(line.passed))},
        {"note", ONLY_IF(*line.note, jv_string(line.note))},
        {"visibility", ONLY_IF(line.own_row, jv_string(visibility_name(marks.visibility)))},
        {"number", ONLY_IF(marks.number && *marks.number, jv_string(marks.number))},
        {"tags", ONLY_IF(tags.count, json_from_list(tags))}));
}

static const char *note_of(const struct grading *grading, const struct test *test)
{
    const char *message = trimmed(text_string(&test->message));
    return student_explain(grading->student, "", excerpt_of(message, strlen(message), NOTE_SIZE));
}

static bool has_several_groups(const struct suite *suite)
{
    FOR_EACH (struct test, test, suite->tests)
        if (!same(test->group, ((struct test *)suite->tests.items[0])->group))
            return true;
    return false;
}

static void print_weighed(const struct grading *grading, const struct suite *suite)
{
    struct list all = weights_apply(grading->rules, grading->expected, suite);
    struct split split = {.whole = grading->whole};
    const char *why_lost = grading->why_lost;
    bool qualified = has_several_groups(suite);
    int number = 0;
    FOR_EACH (struct weighed, each, all)
        split_count(&split, each->weight);
    FOR_EACH (struct weighed, each, all) {
        const struct test *test = each->test;
        struct line line = {each->name, why_lost, .passed = test && test->passed};
        line.marks.max_score = split_next(&split, each->weight);
        line.marks.score = line.passed ? line.marks.max_score : 0;
        if (test)
            line.note = test->passed ? "" : note_of(grading, test);
        else
            why_lost = "not reported";
        if (test && qualified && *test->group && !same(test->group, test->name))
            line.name = format("%s.%s", test->group, test->name);
        /* A parameterized test's name holds its input, and student code can rewrite any name. */
        if (grading->student->secret && (test || grading->rules.count))
            line.name = format("Hidden test %d", ++number);
        print_line(grading, line);
    }
}

/* Student code could put a secret into any of a report's words. */
static bool withholds(const struct grading *grading, const char *what, const char *words)
{
    bool withheld = grading->student->secret && grading->trusted;
    if (withheld && *words)
        student_explain(grading->student, "", format("%s: %s", what, words));
    return withheld;
}

static struct line line_of(const struct grading *grading, const struct test *test, int number)
{
    struct line line = {test->name, note_of(grading, test), *test->marks, test->passed, true};
    if (grading->student->secret)
        line.name = format("Hidden test %d", number);
    if (withholds(grading, line.name,
                  trimmed(format("%s %s", line.marks.number, list_join(line.marks.tags, " "))))) {
        line.marks.number = "";
        line.marks.tags = (struct list){0};
    }
    return line;
}

/* A check's score lies between 0 and its maximum, and a step's is their sum. Gradescope's need
 * not: it has penalties, extra credit, and a total that overrules the tests. */
static bool adds_up(const struct suite *suite)
{
    double sum = 0;
    FOR_EACH (struct test, test, suite->tests) {
        if (test->marks->score < 0 || test->marks->score > test->marks->max_score)
            return false;
        sum += test->marks->score;
    }
    return fabs(sum - suite->score) < ROUNDING;
}

/* The points are never scaled: a suite that lost some tests would gain by it. */
static void print_own_points(const struct grading *grading, const struct suite *suite)
{
    double whole = (double)grading->whole / POINT, offered = 0;
    enum visibility most_secret = VISIBLE;
    bool itemized = adds_up(suite);
    int number = 0;
    FOR_EACH (struct test, test, suite->tests) {
        offered += test->marks->max_score;
        most_secret = test->marks->visibility > most_secret ? test->marks->visibility : most_secret;
    }
    if (grading->rules.count)
        die("Gradescope's results.json gives each test its points. Remove --weights");
    if ((itemized ? offered : suite->score) >= whole + ROUNDING)
        die("the report's tests are worth %g points, but there are only %g to give. Raise the "
            "step's points or its extra, or --points",
            fmax(offered, suite->score), whole);
    FOR_EACH (struct test, test, suite->tests) {
        struct line line = line_of(grading, test, ++number);
        if (!itemized && (line.marks.score != 0 || line.marks.max_score != 0)) {
            line.note = trimmed(
                format("%g of %g points\n%s", line.marks.score, line.marks.max_score, line.note));
            line.marks.score = line.marks.max_score = 0;
        }
        print_line(grading, line);
    }
    if (!itemized)
        print_line(grading, (struct line){"The suite's total",
                                          "",
                                          {fmin(fmax(suite->score, 0), whole), whole, most_secret},
                                          suite->score >= whole,
                                          true});
    else if (whole - offered >= ROUNDING)
        print_line(grading, (struct line){"The remaining tests",
                                          grading->why_lost,
                                          {.max_score = whole - offered}});
}

static void print_leaderboard(const struct grading *grading, jv entry)
{
    jv value = json_get(entry, "value");
    const char *name = json_get_text(entry, "name", "");
    bool ascending = same(json_get_text(entry, "order", ""), "asc");
    if (withholds(grading, "leaderboard", json_line(entry).data))
        check_print_note("A leaderboard value was left out, because this step is secret.");
    else if (json_is(value, JV_KIND_STRING) ||
             (json_is(value, JV_KIND_NUMBER) && fabs(jv_number_value(value)) <= 1e300))
        print_json(JSON_OBJECT({"leaderboard", jv_string(name)}, {"value", jv_copy(value)},
                               {"order", jv_string(ascending ? "asc" : "desc")}));
    else
        check_print_note(format("There is no value for the leaderboard's %s.", excerpt_line(name)));
}

void checks_print(const struct grading *grading, const struct suite *suite)
{
    if (has_points(suite))
        print_own_points(grading, suite);
    else
        print_weighed(grading, suite);
    FOR_EACH (jv, entry, suite->leaderboard)
        print_leaderboard(grading, *entry);
}
