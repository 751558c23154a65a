#include "checkers/env/engine.h"
#include "run/script.h"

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

static void require(const struct container *container, struct list words)
{
    const char *failure = attempt(container->engine, words);
    if (failure)
        die("%s %s %s", container->engine, (char *)words.items[0], failure);
}

bool engine_has_image(const char *engine, const char *image)
{
    return path_find_program(engine, path_search()) &&
           !attempt(engine, LIST("image", "inspect", image));
}

/* Avoids run_command, since this may be the clean-up after a run was interrupted. */
static void remove_container(void *context)
{
    struct container *container = context;
    if (container->name)
        spawn_wait(LIST(container->engine, "rm", "--force", "--volumes", container->name), NULL);
    container->name = NULL;
}

/* Tries as the image's user, then as root, since without capabilities each has only its own
 * folders. */
static const char *attempt_as_either(const struct container *container, struct list command)
{
    struct list as_user = LIST("exec", container->name),
                as_root = LIST("exec", "--user", "0", container->name);
    list_extend(&as_user, command);
    list_extend(&as_root, command);
    return attempt(container->engine, as_user) ? attempt(container->engine, as_root) : NULL;
}

void engine_restart(struct container *container)
{
    static bool registered;
    const struct limits *limits = &container->student->limits;
    const char *memory = format("%.0fm", limits->memory_mib);
    if (!registered)
        at_end(remove_container, container);
    registered = true;
    remove_container(container);
    container->name = format("makegrade-%08x%08x", randombytes_random(), randombytes_random());
    struct list words = LIST(
        "run", "--detach", "--rm", "--pull", "never", "--name", container->name, "--memory", memory,
        "--memory-swap", memory, "--pids-limit", format("%d", limits->tasks), "--ulimit",
        format("cpu=%.0f", ceil(limits->seconds)), "--ulimit", format("fsize=%ld", FILE_MIB * MIB),
        "--cap-drop", "ALL", "--security-opt", "no-new-privileges");
    if (!container->student->sandbox.network)
        list_extend(&words, LIST("--network", "none"));
    list_extend(&words,
                LIST("--entrypoint", "sleep", container->image, format("%d", LIFETIME_SECONDS)));
    require(container, words);
    /* podman refuses --workdir for a folder that the image lacks, so we make the folder. */
    const char *failure =
        attempt_as_either(container, LIST("mkdir", "-p", "-m", "777", container->folder));
    if (failure)
        die("cannot make %s in the image %s: mkdir %s", container->folder, container->image,
            failure);
}

void engine_put(struct container *container, struct list entries)
{
    const char *folder = path_join(student_closed_folder(container->student), "files");
    mode_t mask = umask(0); /* the image's user is not known */
    entries_write(entries, folder);
    umask(mask);
    require(container, LIST("cp", format("%s/.", folder),
                            format("%s:%s", container->name, container->folder)));
}

bool engine_remove(struct container *container, const char *name)
{
    return !attempt_as_either(container, LIST("rm", "-rf", path_join(container->folder, name)));
}

/* An engine's failure looks like the command's, so test it with commands of our own. */
static void blame_engine(const struct container *container, const char *command)
{
    if (attempt(container->engine, LIST("exec", container->name, "true"))) {
        if (!engine_has_image(container->engine, container->image))
            die("%s stopped answering", container->engine);
        return;
    }
    struct list tools = script_tools(command);
    list_add(&tools, "bash");
    FOR_EACH (char, tool, tools)
        if (attempt(container->engine,
                    LIST("exec", container->name, "sh", "-c", format("command -v %s", tool))))
            die("the image %s lacks %s", container->image, tool);
}

struct ending engine_run(struct container *container, struct run run)
{
    const char *command = run.argv.items[2];
    struct list words = LIST("exec", "--workdir", container->folder);
    FOR_EACH (char, variable, run.environment)
        list_extend(&words, LIST("--env", variable));
    list_add(&words, container->name);
    list_extend(&words, run.argv);
    run.limits = (struct limits){.seconds = container->student->limits.seconds,
                                 .output_mib = container->student->limits.output_mib};
    struct ending ending = call(container->engine, words, run);
    if (ending.kind == CUT_SHORT)
        event_send(EVENT_CUT_SHORT, "");
    if (ending.kind == EXITED && ending.status != 0)
        blame_engine(container, command);
    return ending;
}
