#include "checkers/python/python.h"
#include "checkers/suite/suite.h"
#include "run/student.h"
#include "score/check.h"

static const char help[] =
    "usage: grade-pytest [--weights FILE] [OPTION]... TESTFILE...\n"
    "\n"
    "Runs pytest on pytest, unittest or gradescope-utils files, or on folders of them, and\n"
    "prints a check line for each test. The student's modules, and the programs that tests\n"
    "start, run as student code in other processes.\n"
    "\n"
    "  --weights FILE   lines of \"WEIGHT NAME\" or \"WEIGHT PATTERN (N tests)\"\n"
    "  --points N       what the tests are worth together (default: GRADE_POINTS)\n"
    "  --timeout S      seconds of CPU for each call or program (default 10)\n";

/* Cases that student code supplies share the worth of their function. */
static double portion_of(jv test)
{
    double portion = json_has(test, "portion") ? python_number(test, "portion") : 1;
    if (portion == 0)
        die("student code decides whether the test %s exists. List the tests with --weights",
            json_get_text(test, "name", ""));
    return portion;
}

/* The listed tests in their order, then what RULES name besides. Without rules, a suite that weighs
 * some tests itself gives the others nothing, as on Gradescope. */
static struct list weigh(struct list rules, jv listing)
{
    struct suite suite = {.stopped = json_has(listing, "uncounted")};
    bool weighs_itself = false;
    JSON_EACH (test, json_get(listing, "tests")) {
        list_add(&suite.tests, NEW(struct test, .name = json_get_text(test, "name", ""),
                                   .group = json_get_text(test, "group", "")));
        weighs_itself |= json_has(test, "weight");
    }
    struct list all = weights_apply(rules, 0, &suite);
    int number = 0;
    if (!rules.count && !suite.stopped && suite.tests.count)
        FOR_EACH (struct weighed, each, all) {
            jv test = json_at(json_get(listing, "tests"), number++);
            each->weight = (weighs_itself ? python_number(test, "weight") : 1) * portion_of(test);
        }
    return all;
}

static void print_unlisted(const struct weighed *lost, double worth, jv listing)
{
    jv first = json_get(json_at(json_get(listing, "tests"), 0), "line");
    const char *name = step_facts()->secret ? "Hidden tests" : lost->name;
    python_print_check(
        JSON_OBJECT({"name", jv_string(name)},
                    {"note", jv_string(json_get_text(listing, "uncounted", "not reported"))},
                    {"visibility", ONLY_IF(json_has(first, "visibility"), jv_string("visible"))}),
        0, worth);
}

/* share/python/makegrade/suite/rounds.py describes the report. */
static void print_checks(struct python pytest, struct list rules, points whole)
{
    jv listing, line;
    if (!python_read(pytest, &listing))
        return;
    struct list all = weigh(rules, listing);
    struct split split = {.whole = whole};
    double *worth = allocate(all.count * sizeof *worth);
    size_t count = 0;
    bool earnable = whole == 0;
    FOR_EACH (struct weighed, each, all) {
        split_count(&split, each->weight);
        earnable |= each->weight > 0;
    }
    if (!earnable)
        die("every test has a weight of 0, so nothing can earn the points. Give one a weight");
    FOR_EACH (struct weighed, each, all)
        worth[count++] = split_next(&split, each->weight);
    while (python_read(pytest, &line)) {
        if (!json_has(line, "check")) {
            check_print_json(line);
            continue;
        }
        size_t at = (size_t)python_number(line, "test");
        const struct weighed *test = all.items[at];
        if (!test->uncovered)
            python_print_check(jv_copy(json_get(line, "check")), python_number(line, "share"),
                               worth[at]);
    }
    for (size_t at = (size_t)json_count(json_get(listing, "tests")); at < count; at++)
        print_unlisted(all.items[at], worth[at], listing);
}

int main(int argc, char **argv)
{
    const char *weights = NULL, *worth = NULL, *timeout = "10";
    struct list tests =
        options_operands(argv, help,
                         OPTIONS({"--weights", .value = &weights}, {"--points", .value = &worth},
                                 {"--timeout", .value = &timeout}));
    if (!tests.count)
        usage_error("name a file of tests, or a folder of them");
    FOR_EACH (char, test, tests)
        if (!exists(test))
            die("%s does not exist", test);
    struct list rules = weights ? weights_read(weights) : (struct list){0};
    points whole = points_to_share(worth);

    struct list words = LIST(rules.count ? "weights" : "");
    list_extend(&words, tests);
    struct python pytest =
        python_start("makegrade.suite.rounds", positive_number(timeout, "--timeout"), words,
                     open("/dev/null", O_RDONLY | O_CLOEXEC));
    print_checks(pytest, rules, whole);
    python_wait(pytest);
    return 0;
}
