#include "checkers/env/engine.h"
#include "base/event.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "run/script.h"

#include <math.h>
#include <sodium.h>

/* A container ends and removes itself after LIFETIME_SECONDS, even if we are killed. */
enum { ENGINE_SECONDS = 15, LIFETIME_SECONDS = 1800, FILE_MIB = 256 };

static struct ending call(const char *engine, struct list words, struct run run)
{
    run.argv = LIST(engine);
    list_extend(&run.argv, words);
    run.environment = environment_without_make();
    run.folder = ".";
    run.input = -1;
    run.trusted = true;
    return run_command(&run);
}

/* Returns what went wrong, or NULL. */
static const char *attempt(const char *engine, struct list words)
{
    struct excerpt said = {0};
    struct ending ending =
        call(engine, words,
             (struct run){.out = {.take = excerpt_add, .context = &said, .unlimited = true},
                          .merged = true,
                          .limits = {.seconds = ENGINE_SECONDS}});
    return ending.status ? format("%s\n%s", ending.words, excerpt_finish(&said)) : NULL;
}

static void require(const struct box *box, struct list words)
{
    const char *failure = attempt(box->engine, words);
    if (failure)
        die("%s %s %s", box->engine, (char *)words.items[0], failure);
}

bool engine_has_image(const char *engine, const char *image)
{
    return path_find_program(engine, path_search()) &&
           !attempt(engine, LIST("image", "inspect", image));
}

/* Not through a run, since this may be the clean-up after one was interrupted. */
static void remove_container(void *context)
{
    struct box *box = context;
    if (box->container)
        spawn_wait(LIST(box->engine, "rm", "--force", "--volumes", box->container), NULL);
    box->container = NULL;
}

/* Without capabilities root can do no more than the image's user, and each owns some folders. */
static const char *attempt_as_either(const struct box *box, struct list command)
{
    struct list as_user = LIST("exec", box->container),
                as_root = LIST("exec", "--user", "0", box->container);
    list_extend(&as_user, command);
    list_extend(&as_root, command);
    return attempt(box->engine, as_user) ? attempt(box->engine, as_root) : NULL;
}

void engine_restart(struct box *box)
{
    static bool registered;
    const struct limits *limits = &box->student->limits;
    const char *memory = format("%.0fm", limits->memory_mib);
    if (!registered)
        at_end(remove_container, box);
    registered = true;
    remove_container(box);
    box->container = format("makegrade-%08x%08x", randombytes_random(), randombytes_random());
    struct list words = LIST(
        "run", "--detach", "--rm", "--pull", "never", "--name", box->container, "--memory", memory,
        "--memory-swap", memory, "--pids-limit", format("%d", limits->tasks), "--ulimit",
        format("cpu=%.0f", ceil(limits->seconds)), "--ulimit", format("fsize=%ld", FILE_MIB * MIB),
        "--cap-drop", "ALL", "--security-opt", "no-new-privileges");
    if (!box->student->cell.network)
        list_extend(&words, LIST("--network", "none"));
    list_extend(&words, LIST("--entrypoint", "sleep", box->image, format("%d", LIFETIME_SECONDS)));
    require(box, words);
    /* Not by --workdir, which podman refuses for a folder that the image lacks. */
    const char *failure = attempt_as_either(box, LIST("mkdir", "-p", "-m", "777", box->copy_to));
    if (failure)
        die("cannot make %s in the image %s: mkdir %s", box->copy_to, box->image, failure);
}

void engine_put(struct box *box, struct list entries)
{
    const char *folder = path_join(student_closed_folder(box->student), "files");
    mode_t mask = umask(0); /* the image's user is not known */
    entries_write(entries, folder);
    umask(mask);
    require(box, LIST("cp", format("%s/.", folder), format("%s:%s", box->container, box->copy_to)));
}

bool engine_remove(struct box *box, const char *name)
{
    return !attempt_as_either(box, LIST("rm", "-rf", path_join(box->copy_to, name)));
}

/* A failed exec looks like a failed command, so ask again with one that student code has no say in.
 */
static void blame_engine(const struct box *box, const char *command)
{
    struct list tools = script_tools(command);
    if (attempt(box->engine, LIST("exec", box->container, "true"))) {
        if (!engine_has_image(box->engine, box->image))
            die("%s stopped answering", box->engine);
        return;
    }
    list_add(&tools, "bash");
    FOR_EACH (char, tool, tools)
        if (attempt(box->engine,
                    LIST("exec", box->container, "sh", "-c", format("command -v %s", tool))))
            die("the image %s lacks %s", box->image, tool);
}

struct ending engine_run(struct box *box, struct run run)
{
    const char *command = run.argv.items[2];
    struct list words = LIST("exec", "--workdir", box->copy_to);
    FOR_EACH (char, variable, run.environment)
        list_extend(&words, LIST("--env", variable));
    list_add(&words, box->container);
    list_extend(&words, run.argv);
    run.limits = (struct limits){.seconds = box->student->limits.seconds,
                                 .output_mib = box->student->limits.output_mib};
    struct ending ending = call(box->engine, words, run);
    if (ending.kind == CUT_SHORT)
        event_send(EVENT_CUT_SHORT, "");
    if (ending.kind == EXITED && ending.status != 0)
        blame_engine(box, command);
    return ending;
}
