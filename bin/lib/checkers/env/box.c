#include "checkers/env/box.h"
#include "run/blame.h"

static const char *python_program(void)
{
    const char *chosen =
        variable_or("PYTHON", is_file("/usr/bin/python3") ? "/usr/bin/python3" : "python3");
    const char *found = strchr(chosen, '/') ? chosen : path_find_program(chosen, path_search());
    return found && is_executable(found) ? found : NULL;
}

/* Environments call `python`, which Debian lacks. */
static void provide_python(struct student *student, const char *python)
{
    const char *readable = student_readable_folder(student),
               *script = path_join(readable, "python");
    file_create(script,
                text_of(format("#!/bin/sh\nexec '%s' \"$@\"\n", replaced(python, "'", "'\\''"))),
                true);
    chmod(script, 0755);
    setenv("PATH", format("%s:%s", readable, path_search()), 1);
}

static void prepare_host(struct student *student, bool unconfined)
{
    const char *python = python_program();
    bool readable = python && confine_reveals(path_folder(python), student->sandbox.reads);
    /* A student's own build must work on any laptop, and with a Python of their own. */
    bool own_build = step_facts()->work && !student->confined;
    student->confined |=
        own_build ? !unconfined && !confine_refusal() && (readable || !python) : !unconfined;
    if (student->confined && confine_refusal())
        die("this machine cannot confine: %s. --unconfined runs the answer with all of your own "
            "rights",
            confine_refusal());
    if (python && (readable || !student->confined))
        provide_python(student, python);
    student->work = path_join(student_closed_folder(student), "empty");
    folder_make(student->work);
    student_use_copy(student, (struct list){0});
}

struct box *box_choose(const char *requested, const char *image, const char *copy_to,
                       bool unconfined)
{
    struct box *box = NEW(struct box, .student = student_new());
    box->copy_to = format("/%s", list_join(list_split(copy_to, "/"), "/"));
    box->container = (struct container){box->student, NULL, image, box->copy_to};
    if (requested && !list_has(LIST("host", "docker", "podman"), requested))
        die("the engine must be host, docker or podman, not \"%s\"", requested);
    FOR_EACH (char, engine, requested ? LIST(requested) : LIST("docker", "podman"))
        if (image && !box->container.engine && !same(engine, "host") &&
            engine_has_image(engine, image))
            box->container.engine = engine;
    if (!box->container.engine && image && requested && !same(requested, "host"))
        die("%s is not running, or lacks the image %s, which is never pulled", requested, image);
    if (box->container.engine) {
        box->description = format("%s, in the image %s", box->container.engine, image);
        return box;
    }
    prepare_host(box->student, unconfined);
    box->description = box->student->confined ? "the confined host" : "the host, unconfined";
    box->home = same(box->copy_to, "/") ? NULL : box->student->work;
    return box;
}

const char *box_temporary(const struct box *box)
{
    return box->container.engine || !box->student->confined ? NULL
                                                            : student_temporary(box->student);
}

void box_empty(struct box *box)
{
    if (box->container.engine)
        engine_restart(&box->container);
    else
        student_restore_copy(box->student);
}

void box_put(struct box *box, struct list entries)
{
    if (box->container.engine) {
        engine_put(&box->container, entries);
        return;
    }
    FOR_EACH (struct entry, entry, entries) {
        box_remove(box, entry->name);
        entry_write(entry, box->student->work);
    }
}

/* Also removes a file that student code has put where one of NAME's folders should be. */
bool box_remove(struct box *box, const char *name)
{
    if (box->container.engine)
        return engine_remove(&box->container, name);
    for (const char *at = name; !same(at, "."); at = path_folder(at)) {
        const char *path = path_join(box->student->work, at);
        if (exists(path) && (at == name || !is_folder(path)))
            folder_remove(path);
    }
    return true;
}

static struct list interpreter_of(const struct entry *script)
{
    const char *text = script->content.data;
    return list_words(starts_with(text, "#!") ? substring(text + 2, strcspn(text + 2, "\n")) : "");
}

bool is_shell_script(const struct entry *script)
{
    FOR_EACH (char, word, interpreter_of(script))
        if (ends_with(word, "sh"))
            return true;
    return ends_with(script->name, ".sh");
}

static void blame_interpreter(const struct student *student, const struct entry *script)
{
    struct list words = interpreter_of(script);
    if (words.count && !exists(words.items[0]))
        die("%s needs %s, which is not installed", script->name, (char *)words.items[0]);
    if (words.count && same(path_base(words.items[0]), "env"))
        blame_missing_tools(student_confined_path(student), strstr(list_join(words, " "), "env"));
}

static const char *without_comments(const char *script)
{
    struct list code = {0};
    FOR_EACH (char, line, list_split(script, "\n"))
        if (*trimmed(line) != '#')
            list_add(&code, line);
    return list_join(code, "\n");
}

void box_blame(const struct box *box, const char *command, struct list scripts, int status,
               const char *printed)
{
    struct list code = LIST(command), names = {0};
    bool not_run = status == 126 || status == 127;
    if (box->container.engine || (!not_run && !strstr(printed, "not found")))
        return;
    FOR_EACH (struct entry, script, scripts) {
        blame_interpreter(box->student, script);
        if (!is_shell_script(script))
            continue;
        if (not_run)
            blame_missing_tools(student_confined_path(box->student),
                                without_comments(script->content.data));
        list_add(&code, script->content.data);
        list_add(&names, script->name);
    }
    blame_complaint(student_confined_path(box->student), list_join(code, "\n"), names, printed);
}

struct ending box_run(struct box *box, const char *command, struct run run)
{
    run.argv = LIST("bash", "-c", command);
    run.input = -1;
    if (box->container.engine)
        return engine_run(&box->container, run);
    /* Tools are checked first, since in a pipeline a missing one need not fail the command. */
    blame_missing_tools(student_confined_path(box->student), command);
    return student_run(box->student, run);
}
