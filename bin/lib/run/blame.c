#include "run/blame.h"
#include "run/script.h"
#include "run/step.h"

static _Noreturn void tool_is_missing(const char *confined_path, const char *tool)
{
    const char *elsewhere = strchr(tool, '/') ? tool : path_find_program(tool, path_search());
    die_status = die_status == 2 ? 2 : 127;
    if (confined_path && elsewhere && exists(elsewhere))
        die("confined code may not use %s; add its folder to the step's `reads`, and let all "
            "users read it",
            elsewhere);
    die("%s is not installed, or is not on PATH", tool);
}

static void require_tool(const char *confined_path, const char *tool)
{
    if (!path_find_program(tool, confined_path ? confined_path : path_search()))
        tool_is_missing(confined_path, tool);
}

/* In a step, its folders show which modules are the student's or the checker's. Elsewhere any but a
 * well-known tool may be the student's, missing or misnamed. */
static bool may_be_local(const char *module)
{
    const char *work = step_facts()->work;
    if (list_has(LIST("pytest", "nose2", "coverage", "mypy", "flake8", "pylint"), module))
        return false;
    if (!work || !step_facts()->starts_from.count)
        return true;
    FOR_EACH (char, place, LIST(path_join(path_folder(work), "given"), work, "."))
        if (exists(path_join(place, module)) || exists(format("%s/%s.py", place, module)))
            return true;
    return false;
}

/* Python exits 1 when it lacks the module that it was to run, just as for failed tests. */
static void require_module(const char *python, const char *dotted)
{
    const char *module = substring(dotted, strcspn(dotted, "."));
    if (may_be_local(module))
        return;
    const char *probe = "import sys; del sys.path[0]; import importlib.util; "
                        "sys.exit(not importlib.util.find_spec(sys.argv[1]))";
    if (spawn_wait(LIST(python, "-c", probe, module), NULL) != 0)
        die("the Python module %s is not installed for %s", module, python);
}

void blame_missing_tools(const char *confined_path, const char *script)
{
    FOR_EACH (char, tool, script_tools(script))
        require_tool(confined_path, tool);
}

void blame_complaint(const char *confined_path, const char *script, struct list instructors,
                     const char *printed)
{
    /* The name may be of a program or a function that the student was to write. */
    if (strstr(script, "PATH=") || !script_sources_only(script, instructors))
        return;
    FOR_EACH (char, name, script_complaints(printed))
        if (script_runs(script, name))
            require_tool(confined_path, name);
}

/* The command that `env NAME=VALUE` or `timeout SECONDS` runs. */
static struct list unwrapped(struct list argv)
{
    size_t skip = 0;
    if (argv.count > 2 && same(argv.items[0], "timeout") && *(char *)argv.items[1] != '-')
        skip = 2;
    if (same(argv.items[0], "env"))
        for (skip = 1; skip < argv.count && strchr(argv.items[skip], '='); skip++)
            if (strstr(argv.items[skip], "PATH="))
                return argv;
    if (!skip || skip == argv.count || *(char *)argv.items[skip] == '-')
        return argv;
    return unwrapped((struct list){argv.items + skip, argv.count - skip});
}

void blame_command(const char *confined_path, struct list whole, int status)
{
    struct list argv = unwrapped(whole);
    const char *program = argv.items[0];
    if (status == 127 && !strchr(program, '/'))
        require_tool(confined_path, program);
    if (status == 1 && argv.count > 2 && same(argv.items[1], "-m") &&
        starts_with(path_base(program), "python"))
        require_module(program, argv.items[2]);
    if (status != 0 && argv.count > 2 && same(argv.items[1], "-c") &&
        list_has(LIST("sh", "bash"), path_base(program)))
        blame_missing_tools(confined_path, argv.items[2]);
}

void blame_machine(const char *confined_path, const char *work, struct list argv,
                   struct ending ending)
{
    const char *program = argv.items[0];
    bool is_students = strchr(program, '/') && path_within(path_join(work, program), work);
    if (ending.kind == NO_SUCH_TOOL || (ending.kind == NOT_STARTABLE && !is_students))
        tool_is_missing(confined_path, program);
    blame_command(confined_path, argv, ending.status);
}
