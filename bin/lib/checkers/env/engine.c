#include "checkers/env/engine.h"

#include <signal.h>
#include <sodium.h>
#include <sys/resource.h>

/* Docker can keep us waiting for a minute while it saves or deletes an image. */
enum { ENGINE_SECONDS = 120, USUAL_PID_MAX = 32768 };

/* The container's first process. It runs the command $1, and gives up after $2 seconds or when its
 * input ends. We hold that input open, so the container ends even if we are killed. */
static const char supervisor[] = "exec 3>&2 2>/dev/null; trap 'exit 124' USR1\n"
                                 "{ read -t \"$2\"; kill -USR1 1; kill -KILL -1; } <&0 &\n"
                                 "bash -c \"$1\" </dev/null 2>&3 3>&-; exit";

/* Runs docker or podman. Its input stays open and empty until this returns, or we are killed. */
static struct ending run_client(struct run run)
{
    int input[2];
    spawn_pipe(input);
    run.input = input[0];
    run.environment = environment_without_make();
    run.trusted = true;
    struct ending ending = run_command(&run);
    close(input[0]);
    close(input[1]);
    return ending;
}

static bool ask(struct list argv, char **answer)
{
    struct excerpt said = {0};
    struct run run = {.argv = argv,
                      .folder = ".",
                      .out = {.take = excerpt_add, .context = &said},
                      .merged = true,
                      .limits.deadline = ENGINE_SECONDS};
    int status = run_client(run).status;
    *answer = excerpt_finish(&said);
    return status == 0;
}

bool engine_has_image(const char *engine, const char *image)
{
    return path_find_program(engine, path_search()) &&
           ask(LIST(engine, "image", "inspect", image), &(char *){0});
}

/* A run that was stopped has lost podman's monitor too, and podman fails once on finding that. */
static void remove_container(void *context)
{
    struct container *container = context;
    struct list words = LIST(container->engine, "rm", "--force", "--volumes", container->name);
    if (container->name && spawn_wait(words, NULL) != 0)
        spawn_wait(words, NULL);
    container->name = NULL;
}

/* The user in the container who is us on the host, so that each can change the other's files. */
static const char *user_for(const char *engine)
{
    char *security;
    if (getuid() == 0 || same(engine, "podman"))
        return "0:0";
    ask(LIST(engine, "info", "--format", "{{.SecurityOptions}}"), &security);
    return strstr(security, "rootless") ? "0:0" : format("%u:%u", getuid(), getgid());
}

/* Unlike --volume, --mount fails where the engine cannot see our folder. Its fields are CSV. */
static const char *mount_option(const struct container *container, const char *from, const char *to)
{
    return format("--mount=type=bind,\"source=%s\",\"target=%s\"%s", replaced(from, "\"", "\"\""),
                  replaced(to, "\"", "\"\""),
                  same(container->engine, "podman") ? ",relabel=private" : "");
}

static void add_limits(struct list *options, const struct limits *limits)
{
    list_extend(options, list_words(format("--memory=%.0fm --memory-swap=%.0fm --pids-limit=%d "
                                           "--ulimit=cpu=%.0f:%.0f --ulimit=fsize=%.0f "
                                           "--ulimit=nofile=1024:4000 --ulimit=core=0",
                                           limits->memory_mib, limits->memory_mib, limits->tasks,
                                           ceil(limits->seconds), ceil(limits->seconds) + 1,
                                           student_disk_mib() * MIB)));
}

/* The end of a step kills us and podman's monitor at once, so grade-check must clear up. podman may
 * fail the first time, on finding its monitor dead. */
static const char *label_for_clean_up(void)
{
    const char *label = format("makegrade=%08x%08x", randombytes_random(), randombytes_random());
    for (int i = 0; i < 2; i++)
        event_send(EVENT_CLEAN_UP, format("podman rm --force --volumes --filter label=%s", label));
    return format("--label=%s", label);
}

void engine_prepare(struct container *container)
{
    struct list *options = &container->options;
    struct rlimit processes;
    *options = list_words("run --rm --interactive --pull=never --log-driver=none --stop-timeout=0 "
                          "--cap-drop=ALL --security-opt=no-new-privileges --entrypoint=bash");
    list_extend(options, LIST("--user", user_for(container->engine), "--workdir", container->folder,
                              mount_option(container, container->work, container->folder)));
    if (!same(container->folder, "/tmp"))
        list_add(options, mount_option(container, container->temporary, "/tmp"));
    if (!container->student->sandbox.network)
        list_add(options, "--network=none");
    /* podman would pass on our proxy's password, and ask for more processes than it may have. */
    if (same(container->engine, "podman") && getrlimit(RLIMIT_NPROC, &processes) == 0)
        list_extend(options, LIST("--http-proxy=false",
                                  format("--ulimit=nproc=%.0f",
                                         fmin((double)processes.rlim_max, USUAL_PID_MAX))));
    if (same(container->engine, "podman"))
        list_add(options, label_for_clean_up());
    at_end(remove_container, container);
}

static double wall_seconds(struct limits limits)
{
    return 2 * limits.seconds + 1;
}

/* The engine's command line for a new container that runs COMMAND. */
static struct list command_line(struct container *container, const char *command,
                                struct limits limits, struct list variables)
{
    struct list words = LIST(container->engine);
    container->name = format("makegrade-%08x%08x", randombytes_random(), randombytes_random());
    list_extend(&words, container->options);
    add_limits(&words, &limits);
    FOR_EACH (char, variable, variables)
        list_extend(&words, LIST("--env", variable));
    list_extend(&words, LIST("--name", container->name, container->image, "-c", supervisor, "bash",
                             command, format("%.3f", wall_seconds(limits))));
    return words;
}

struct ending engine_run(struct container *container, const char *command, struct run run)
{
    struct limits limits = container->student->limits;
    run.argv = command_line(container, command, limits, run.environment);
    run.folder = path_folder(container->work);
    run.limits = (struct limits){.deadline = wall_seconds(limits) + ENGINE_SECONDS,
                                 .output_mib = limits.output_mib,
                                 .disk_mib = student_disk_mib()};
    struct ending ending = run_client(run);
    if (ending.kind != EXITED || ending.signalled)
        remove_container(container);
    container->name = NULL;
    if (ending.kind == CUT_SHORT) {
        event_send(EVENT_CUT_SHORT, "");
        ending.words = "ran out of time";
    }
    if (ending.kind == EXITED && ending.status == 128 + SIGXCPU)
        ending.words = format("ran for more than %g s of CPU time", limits.seconds);
    if (ending.kind == EXITED && ending.status == 128 + SIGKILL)
        ending.words = format("was killed, most likely for using more than %g MiB of memory",
                              limits.memory_mib);
    return ending;
}

void engine_require_working(struct container *container, const char *program)
{
    char *said;
    struct limits limits = container->student->limits;
    const char *probe =
        program ? format("command -v %s || { echo it lacks %s; exit 1; }", program, program)
                : "true";
    limits.seconds = ENGINE_SECONDS;
    if (!ask(command_line(container, probe, limits, (struct list){0}), &said))
        die("%s cannot run the environment in the image %s: %s", container->engine,
            container->image, said);
    container->name = NULL;
}
