#include "checkers/java/java.h"
#include "run/shown.h"
#include "score/check.h"

static const char help[] =
    "usage: grade-junit [OPTION]... GRADER.java [MORE.java | LIBRARY.jar]...\n"
    "\n"
    "Compiles tests for JUnit 4 or 5 with the student's classes, runs them, and prints a check\n"
    "line for each test, worth 1 or its @Weight(n). MORE.java hold further tests, or classes\n"
    "that only the tests use.\n"
    "\n"
    "  --points N      what the weights must total (default: GRADE_POINTS)\n"
    "  --timeout S     seconds of CPU for the tests (default: what the step has left, or 60)\n"
    "  --confine       confine it, as a step does for someone else's work\n"
    "  --show-hidden   in a step that uses hidden/, show messages and printed text too\n";

static double total_weight(jv tests, const char *grader)
{
    double total = 0;
    JSON_EACH (test, tests) {
        double weight = jv_number_value(json_need(test, "weight", JV_KIND_NUMBER, grader));
        if (!(weight >= 0 && weight <= MOST_POINTS))
            die("%s: the @Weight of %s must be from 0 to %d", grader,
                json_get_text(test, "name", ""), MOST_POINTS);
        total += weight;
    }
    return total;
}

static char *total_advice(const char *grader, double total, points due)
{
    return format(
        "the weights of the tests in %s total %g, but the step is worth %s, extra credit "
        "included. Set its `points` to %g, or `points` and `extra` so that they add up to that",
        grader, total, points_text(due), total);
}

static points weight_of(jv test)
{
    return points_round(jv_number_value(json_get(test, "weight")));
}

static points take(points *pool, points wanted)
{
    points taken = wanted < *pool ? wanted : *pool;
    *pool -= taken;
    return taken;
}

/* Returns TESTS with weights that total DUE, less WRONG, which is set to the weight of the missing
 * or surplus rows. Failures keep their weight first, so that added rows cannot dilute them. */
static jv fit_rows(jv tests, points due, points *wrong)
{
    points total = 0, failed = 0;
    JSON_EACH (test, tests) {
        total += weight_of(test);
        failed += *json_get_text(test, "failure", "") ? weight_of(test) : 0;
    }
    points to_earn = due;
    *wrong = take(&to_earn, llabs(total - due));
    points to_lose = take(&to_earn, failed);
    jv fitted = jv_array();
    JSON_EACH (test, tests) {
        points *pool = *json_get_text(test, "failure", "") ? &to_lose : &to_earn;
        jv weight = jv_number((double)take(pool, weight_of(test)) / POINT);
        fitted = jv_array_append(fitted, jv_object_set(jv_copy(test), jv_string("weight"), weight));
    }
    return fitted;
}

/* Weights that do not total DUE are the lab's fault, unless student code supplied the parameter
 * rows. Then the difference costs points, so that selftest still finds a wrong `points`. */
static jv require_total(const struct student *student, jv report, const char *grader, points due)
{
    jv tests = json_get(report, "tests");
    double total = total_weight(tests, grader);
    if (points_round(total) == due)
        return tests;
    if (!json_get_flag(report, "students_rows"))
        die("%s", total_advice(grader, total, due));
    points wrong;
    tests = fit_rows(tests, due, &wrong);
    check_print(
        "Your code gives the tests the right number of cases", 0, (double)wrong / POINT,
        student_explain(student,
                        format("the tests take their cases from your code, and it gave too %s",
                               points_round(total) < due ? "few" : "many"),
                        format("For the instructor, if this code is right: %s",
                               total_advice(grader, total, due))));
    return tests;
}

/* JUnit orders tests by a hash of their names, which would look random to the student. */
static struct list in_source_order(jv tests, const char *source)
{
    struct list keys = {0};
    int index = 0;
    JSON_EACH (test, tests) {
        const char *method = format("void %s(", json_get_text(test, "method", ""));
        const char *owner = strstr(source, format("class %s ", json_get_text(test, "class", "")));
        const char *place = strstr(owner && strstr(owner, method) ? owner : source, method);
        list_add(&keys, format("%010td %010d", place ? place - source : (ptrdiff_t)strlen(source),
                               index++));
    }
    list_sort_unique(&keys);
    return keys;
}

static void print_checks(const struct student *student, jv tests, struct list graders)
{
    int number = 0;
    struct list owners = {0}, sources = {0};
    JSON_EACH (test, tests)
        list_add_new(&owners, json_get_text(test, "class", ""));
    FOR_EACH (char, grader, graders)
        list_add(&sources, file_read(grader).data);
    FOR_EACH (char, key, in_source_order(tests, list_join(sources, "\n"))) {
        jv test = json_at(tests, (int)strtol(strchr(key, ' '), NULL, 10));
        const char *name = json_get_text(test, "name", ""),
                   *kind = json_get_text(test, "failure", "");
        const char *detail = json_get_text(test, "detail", "");
        number++;
        /* A parameterized test's name can hold its input and its answer. */
        if (student->secret && strchr(name, '['))
            name = format("%.*s[%d]", (int)strcspn(name, "["), name, number);
        if (owners.count > 1)
            name = format("%s > %s", json_get_text(test, "class", ""), name);
        check_print(name, !*kind, jv_number_value(json_get(test, "weight")),
                    student_explain(student, student->secret || !*detail ? kind : "", detail));
    }
}

int main(int argc, char **argv)
{
    const char *worth = NULL, *timeout = NULL, *failure = NULL;
    struct student *student = student_new();
    struct list graders = {0}, jars = {0};
    bool show_hidden = false;
    struct list operands =
        options_operands(argv, help,
                         OPTIONS({"--points", .value = &worth}, {"--timeout", .value = &timeout},
                                 {"--confine", .flag = &student->confined},
                                 {"--show-hidden", .flag = &show_hidden}));
    FOR_EACH (char, path, operands) {
        if (!ends_with(path, ".java") && !ends_with(path, ".jar"))
            usage_error("name the grader's .java files, and any .jar files that they need");
        list_add(ends_with(path, ".jar") ? &jars : &graders, path);
    }
    if (!graders.count)
        usage_error("name the grader's .java file");
    bool declared = worth || getenv("GRADE_POINTS");
    points whole = declared ? points_to_share(worth) : 0;
    double seconds = timeout ? positive_number(timeout, "--timeout") : 0;
    student->secret &= !show_hidden;
    student->sandbox.closes_memory = true;

    struct list sources = java_stage(student, graders);
    struct jdk jdk = jdk_prepare(student, graders, jars);
    struct text compiled = java_compile(student, &jdk, sources, &failure);
    jv report = failure ? jv_null() : java_test(student, &jdk, compiled, whole, seconds, &failure);
    if (step_facts()->work)
        student_keep_copy(student);
    if (*json_get_text(report, "invalid", "") && !json_get_flag(report, "students_rows"))
        die("JUnit cannot run %s: %s", (char *)graders.items[0],
            json_get_text(report, "invalid", ""));
    if (*json_get_text(report, "unplanned", ""))
        failure = student_explain(student, "the tests could not be set up",
                                  json_get_text(report, "unplanned", ""));
    if (failure) {
        check_print("The tests run", 0, (double)whole / POINT, failure);
        return 0;
    }
    jv tests = declared ? require_total(student, report, graders.items[0], whole)
                        : json_get(report, "tests");
    print_checks(student, tests, graders);
    student_note(student, json_get_text(report, "afterwards", ""));
    return 0;
}
