#include "checkers/env/box.h"
#include "run/guest.h"
#include "run/missing.h"

static const char *python_program(void)
{
    const char *chosen = python_interpreter();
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

static void prepare_container(struct box *box)
{
    const char *folder = student_closed_folder(box->student);
    box->container.work = box->work = path_absolute(path_join(folder, "work"));
    box->container.temporary = path_absolute(path_join(folder, "tmp"));
    box->container.folder = same(box->copy_to, "/") ? "/makegrade" : box->copy_to;
    engine_prepare(&box->container);
}

struct box *box_choose(const char *requested, const char *image, const char *copy_to,
                       bool unconfined)
{
    struct box *box = NEW(struct box, .student = student_new());
    box->copy_to = format("/%s", list_join(list_split(copy_to, "/"), "/"));
    box->container = (struct container){box->student, NULL, image};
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
        prepare_container(box);
        return box;
    }
    prepare_host(box->student, unconfined);
    box->description = box->student->confined ? "the confined host" : "the host, unconfined";
    box->work = box->student->work;
    box->home = same(box->copy_to, "/") ? NULL : box->work;
    return box;
}

void box_empty(struct box *box)
{
    if (!box->container.engine) {
        student_restore_copy(box->student);
        return;
    }
    FOR_EACH (char, folder, LIST(box->work, box->container.temporary)) {
        folder_remove(folder);
        folder_make(folder);
    }
}

/* Makes ROOT/NAME a real folder that we can write, from the top down. */
static void reclaim_folder(const char *root, const char *name)
{
    const char *path = same(name, ".") ? root : path_join(root, name);
    struct stat about;
    if (path != root)
        reclaim_folder(root, path_folder(name));
    if (lstat(path, &about) == 0 && S_ISDIR(about.st_mode)) {
        chmod(path, about.st_mode | S_IRWXU);
        return;
    }
    file_remove(path);
    folder_make(path);
}

void box_remove(const struct box *box, const char *name)
{
    reclaim_folder(box->work, path_folder(name));
    folder_remove(path_join(box->work, name));
}

/* A file that is still right keeps its date, or make would build again what depends on it. */
void box_put(const struct box *box, struct list entries)
{
    FOR_EACH (struct entry, entry, entries) {
        char *path = path_join(box->work, entry->name);
        struct stat about;
        reclaim_folder(box->work, path_folder(entry->name));
        if (lstat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_nlink > 1 ||
            !(about.st_mode & S_IRUSR))
            folder_remove(path);
        entry_write(entry, box->work);
        free(path);
    }
}

/* With no ENTRIES, any link. */
static bool remove_link(const char *name, const char *path, const struct stat *about, void *entries)
{
    char target[PATH_MAX] = "";
    bool unwanted = !entries;
    if (S_ISDIR(about->st_mode))
        chmod(path, about->st_mode | S_IRWXU);
    if (readlink(path, target, sizeof target - 1) < 0)
        return S_ISDIR(about->st_mode);
    FOR_EACH (struct entry, entry, entries ? *(struct list *)entries : (struct list){0})
        unwanted |= same(path_base(target), path_base(entry->name));
    if (unwanted)
        file_remove(path);
    return false;
}

struct list box_writable_places(const struct box *box)
{
    const struct sandbox *sandbox = &box->student->sandbox;
    struct list places = {0};
    if (!sandbox->writable.count)
        return box->container.engine ? LIST(box->work, box->container.temporary) : LIST(box->work);
    if (!sandbox->isolation.namespaces)
        places = guest_strays(sandbox->isolation.guest);
    list_extend(&places, sandbox->writable);
    return places;
}

void box_remove_links(const struct box *box, struct list entries, bool all)
{
    struct stat about;
    void *named = all ? NULL : &entries;
    if (!all && !entries.count)
        return;
    FOR_EACH (char, path, box_writable_places(box))
        if (lstat(path, &about) == 0 && remove_link(".", path, &about, named))
            folder_walk(path, remove_link, named);
}

/* Student code has had both folders, and copyTo may lie within /tmp. */
static struct container *ready_container(struct box *box)
{
    const char *folder = box->container.folder,
               *inside =
                   starts_with(folder, "/tmp/") ? path_inside(folder + strlen("/tmp/")) : NULL;
    reclaim_folder(box->work, ".");
    reclaim_folder(box->container.temporary, inside ? inside : ".");
    return &box->container;
}

static void require_interpreter(const struct student *student, const struct entry *script)
{
    const char *text = script->content.data, *search = student_confined_path(student);
    struct list words =
        list_words(starts_with(text, "#!") ? substring(text + 2, strcspn(text + 2, "\n")) : "");
    if (words.count && !exists(words.items[0]))
        die("%s needs %s, which is not installed", script->name, (char *)words.items[0]);
    if (words.count == 2 && same(path_base(words.items[0]), "env") &&
        !path_find_program(words.items[1], search ? search : path_search()))
        die("%s needs %s, which is not installed", script->name, (char *)words.items[1]);
}

void box_require_working(struct box *box, const char *command, struct list scripts)
{
    if (box->container.engine) {
        engine_require_working(ready_container(box), first_program(command));
        return;
    }
    student_require_first_program(box->student, "bash", command);
    FOR_EACH (struct entry, script, scripts)
        require_interpreter(box->student, script);
}

struct ending box_run(struct box *box, const char *command, struct run run)
{
    if (box->container.engine)
        return engine_run(ready_container(box), command, run);
    run.argv = LIST("bash", "-c", command);
    run.input = -1;
    return student_run(box->student, run);
}
