#include "checkers/python/python.h"
#include "score/check.h"

/* Our own folder takes the place of the current one, which may be the student's. */
static const char boot[] = "import sys; sys.path[:] = [sys.argv.pop(1), *filter(None, sys.path)]\n"
                           "__import__(sys.argv.pop(1), fromlist='main').main()";

static const char *python_program(void)
{
    const char *name = python_interpreter();
    const char *program = strchr(name, '/') ? name : path_find_program(name, path_search());
    if (!program)
        die("%s is not installed, or is not on PATH", name);
    return program;
}

struct python python_start(const char *module, double seconds, struct list words, int input)
{
    int ends[2];
    spawn_pipe(ends);
    struct spawn spawn = {.program = python_program(),
                          .environment = environment_without_make(),
                          .streams = {input, ends[1], 2}};
    spawn.argv =
        LIST(spawn.program, "-c", boot, home_path("share/python"), module, format("%f", seconds));
    list_extend(&spawn.argv, words);
    /* Nothing in the user's shell may choose the tests, their order, or whether asserts run. */
    environment_drop(&spawn.environment, "PYTEST_");
    environment_drop(&spawn.environment, "PYTHONOPTIMIZE");
    environment_set(&spawn.environment, "PYTHONHASHSEED", "0");
    environment_set(&spawn.environment, "PATH", format("%s:%s", home_programs(), path_search()));
    pid_t child = spawn_start(&spawn);
    if (child < 0)
        die_errno("cannot run %s", spawn.program);
    close(ends[1]);
    return (struct python){child, fdopen(ends[0], "r")};
}

bool python_read(struct python python, jv *json)
{
    static char *line;
    static size_t room;
    const char *error;
    ssize_t size = getline(&line, &room, python.report);
    if (size > 0 && !json_parse(line, (size_t)size, json, &error))
        die("the tests' report is malformed: %s", error);
    if (size > 0 && json_has(*json, "cut_short")) {
        event_send(EVENT_CUT_SHORT, "");
        return python_read(python, json);
    }
    return size > 0;
}

void python_wait(struct python python)
{
    int status;
    if (waitpid(python.child, &status, 0) < 0 || status != 0)
        die("the tests could not be run");
}

double python_number(jv object, const char *key)
{
    return json_has(object, key) ? jv_number_value(json_get(object, key)) : 0;
}

void python_print_check(jv line, double share, double worth)
{
    double score = share < 1 ? (double)points_fraction(points_round(worth), share) / POINT : worth;
    json_set(&line, "score", jv_number(score));
    json_set(&line, "max_score", jv_number(worth));
    if (worth == 0)
        json_set(&line, "passed", jv_bool(share >= 1));
    check_print_json(share < 1 ? line : jv_object_delete(line, jv_string("note")));
}
