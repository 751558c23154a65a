#include "checkers/python/python.h"
#include "notebook/source.h"
#include "run/step.h"
#include "score/check.h"

static const char help[] =
    "usage: grade-notebook [--tests FILE] [OPTION]... NOTEBOOK...\n"
    "\n"
    "Runs the student's NOTEBOOK in an IPython kernel, as student code, and prints a check\n"
    "line for each of the instructor's test cells, which run in another process.\n"
    "\n"
    "  --tests FILE     the instructor's source notebook (default: the step's)\n"
    "  --points N       what the tests are worth together (default: GRADE_POINTS, or their own)\n"
    "  --timeout S      seconds of CPU for each cell or call (default 30)\n";

struct test {
    const struct cell *cell;
    const char *unread; /* why the student's notebook cannot be run; or NULL */
    double worth;
};

static struct notebook *parse_or_die(struct text content, const char *path)
{
    const char *problem;
    struct notebook *notebook = notebook_parse(content, &problem);
    if (!notebook)
        die("%s %s", path, problem);
    return notebook;
}

static struct notebook *read_tests(const char *name, const char *source)
{
    const char *path = source ? source : path_join(STEP_TESTS, name);
    if (!source && !exists(path))
        die("%s has no tests. They come from its marked cells in solution/, for a step that starts "
            "from it and has grade-notebook in `evaluate` itself, not in a script; or from --tests",
            name);
    struct notebook *notebook = parse_or_die(file_read(path), path);
    return source ? parse_or_die(notebook_tests(notebook, path), path) : notebook;
}

static struct notebook *read_work(const char *name, const char **unread)
{
    const char *path = step_facts()->work ? path_join(step_facts()->work, name) : name;
    const char *problem = "is missing";
    struct notebook *notebook = is_file(path) ? notebook_parse(file_read(path), &problem) : NULL;
    *unread = notebook ? NULL : format("%s %s", name, problem);
    return notebook;
}

/* As share/python/makegrade/notebook/cells.py takes it. */
static jv describe(const struct cell *cell)
{
    jv attachments = json_get(cell->json, "attachments");
    return JSON_OBJECT({"number", jv_number(cell->number)}, {"type", jv_string(cell->type)},
                       {"source", jv_string(cell->source)},
                       {"grade_id", ONLY_IF(cell->grade_id, jv_string(cell->grade_id))},
                       {"attachments", ONLY_IF(json_count(attachments), jv_copy(attachments))});
}

/* Also adds a test cell to TESTS. */
static jv describe_given(const struct cell *cell, const char *unread, struct list *tests)
{
    static const char *const roles[] = {
        [PLAIN_CELL] = "plain", [READ_ONLY_CELL] = "read-only", [ANSWER_CELL] = "answer",
        [TEST_CELL] = "test",   [HAND_CELL] = "answer",         [TASK_CELL] = "read-only"};
    jv json = describe(cell), ours = json_get(json_get(cell->json, "metadata"), OUR_METADATA);
    json_set_text(&json, "role", roles[cell->role]);
    FOR_EACH (char, key, LIST("hidden_lines", "binds", "globals", "imports", "mentions"))
        if (json_has(ours, key))
            json_set(&json, key, json_get(ours, key));
    if (cell->role == TEST_CELL) {
        json_set_text(&json, "title", cell->title);
        json_set(&json, "points", jv_number(cell->points));
        json_set(&json, "check", jv_number((double)tests->count));
        list_add(tests, NEW(struct test, cell, unread));
    }
    return json;
}

static void plan_notebook(const char *name, const char *source, jv *plan, struct list *tests)
{
    const char *unread;
    struct notebook *theirs = read_work(name, &unread);
    jv given = jv_array(), work = jv_array();
    FOR_EACH (struct cell, cell, read_tests(name, source)->cells)
        json_append(&given, describe_given(cell, unread, tests));
    if (!theirs)
        return;
    FOR_EACH (struct cell, cell, theirs->cells)
        json_append(&work, describe(cell));
    json_append(plan, JSON_OBJECT({"name", jv_string(name)}, {"given", given}, {"work", work}));
}

static void share_points(struct list tests, const char *option)
{
    struct split split = {0};
    FOR_EACH (struct test, test, tests)
        split_count(&split, test->cell->points);
    split.whole = option || getenv("GRADE_POINTS") ? points_to_share(option)
                                                   : points_round(split.total_weight);
    if (split.whole && !(split.total_weight > 0))
        die("no test cell is worth anything, so nothing can earn the points. Give one some");
    FOR_EACH (struct test, test, tests)
        test->worth = split_next(&split, test->cell->points);
}

static void print_test(const struct test *test, double share, const char *note)
{
    python_print_check(
        JSON_OBJECT({"name", jv_string(test->cell->title)}, {"note", jv_string(note)}), share,
        test->worth);
}

/* share/python/makegrade/notebook/grading.py describes the plan and the report. */
static void run_tests(jv plan, struct list tests, double seconds)
{
    int ends[2];
    spawn_pipe(ends);
    struct python python =
        python_start("makegrade.notebook.grading", seconds, (struct list){0}, ends[0]);
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN); /* Its status tells if it has failed. */
    FILE *input = fdopen(ends[1], "w");
    fputs(json_line(plan).data, input);
    fclose(input);
    for (jv line; python_read(python, &line);) {
        if (json_has(line, "test"))
            print_test(tests.items[(size_t)python_number(line, "test")],
                       python_number(line, "share"), json_get_text(line, "note", ""));
        else
            check_print_json(line);
    }
    python_wait(python);
}

static bool lacks_hidden_tests(const struct cell *cell)
{
    jv ours = json_get(json_get(cell->json, "metadata"), OUR_METADATA);
    return cell->hides_tests && !json_has(ours, "hidden_lines");
}

int main(int argc, char **argv)
{
    const char *source = NULL, *worth = NULL, *timeout = "30";
    struct list names =
        options_operands(argv, help,
                         OPTIONS({"--tests", .value = &source}, {"--points", .value = &worth},
                                 {"--timeout", .value = &timeout}));
    if (!names.count || (source && names.count > 1))
        usage_error(names.count ? "--tests goes with one notebook" : "name the student's notebook");
    double seconds = positive_number(timeout, "--timeout");
    jv plan = jv_array();
    struct list tests = {0};
    FOR_EACH (char, name, names)
        plan_notebook(name, source, &plan, &tests);
    share_points(tests, worth);

    bool more_on_server = false;
    FOR_EACH (struct test, test, tests) {
        more_on_server |= lacks_hidden_tests(test->cell);
        if (test->unread)
            print_test(test, 0, test->unread);
    }
    if (json_count(plan))
        run_tests(plan, tests, seconds);
    if (more_on_server)
        check_print_note("These were the visible tests. More run on the server.");
    return 0;
}
