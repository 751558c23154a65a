#include "blame.h"
#include "base/file.h"
#include "base/path.h"
#include "script.h"

#include <string.h>

static _Noreturn void tool_is_missing(const struct student *student, const char *tool)
{
    const char *elsewhere = strchr(tool, '/') ? tool : path_find_program(tool, path_search());
    die_status = die_status == 2 ? 2 : 127;
    if (student->confined && elsewhere && exists(elsewhere))
        die("confined code may not use %s; add its folder to the step's `reads`, and let all "
            "users read it",
            elsewhere);
    die("%s is not installed, or is not on PATH", tool);
}

/* Python exits 1 when it lacks the module that it was to run, just as for failed tests. */
static void require_module(const char *python, const char *module)
{
    /* Any other module may be the student's own, missing or misnamed. */
    if (!list_has(LIST("pytest", "nose2", "coverage", "mypy", "flake8", "pylint"), module))
        return;
    const char *probe = "import sys; del sys.path[0]; import importlib.util; "
                        "sys.exit(not importlib.util.find_spec(sys.argv[1]))";
    if (spawn_wait(LIST(python, "-c", probe, module), NULL) != 0)
        die("the Python module %s is not installed for %s", module, python);
}

void blame_missing_tools(const struct student *student, const char *script)
{
    struct list tools = script_tools(script);
    FOR_EACH (char, tool, tools)
        if (!path_find_program(tool, student_search_path(student)))
            tool_is_missing(student, tool);
}

void blame_machine(const struct student *student, struct list argv, struct ending ending)
{
    const char *program = argv.items[0];
    bool is_students =
        strchr(program, '/') && path_within(path_join(student->work, program), student->work);
    if (ending.kind == NO_SUCH_TOOL || (ending.kind == NOT_STARTABLE && !is_students))
        tool_is_missing(student, program);
    if (ending.status == 1 && argv.count > 2 && same(argv.items[1], "-m") &&
        starts_with(path_base(program), "python"))
        require_module(program, argv.items[2]);
    if (ending.status == 0 || argv.count < 3 || !same(argv.items[1], "-c") ||
        !list_has(LIST("sh", "bash"), path_base(program)))
        return;
    blame_missing_tools(student, argv.items[2]);
}
