#include "run/student.h"
#include "base/scratch.h"
#include "run/exposure.h"
#include "run/guest.h"
#include "run/missing.h"

enum { CALL_SECONDS = 10, LONG_RUN_SECONDS = 60 };
enum { MEMORY_MIB = 512, OUTPUT_MIB = 64, DISK_MIB = 256, MOST_TASKS = 2000 };

double student_disk_mib(void)
{
    return step_facts()->disk > 0 ? step_facts()->disk : DISK_MIB;
}

struct student *student_new(void)
{
    struct student *student = allocate(sizeof *student);
    const struct step_facts *step = step_facts();
    student->work = step->work ? step->work : path_absolute(".");
    student->limits = (struct limits){
        .seconds = CALL_SECONDS,
        .memory_mib = step->memory > 0 ? step->memory : MEMORY_MIB,
        .output_mib = step->printed > 0 ? step->printed : OUTPUT_MIB,
        .tasks = step->processes > 0 ? (int)step->processes : MOST_TASKS,
    };
    student->confined = step->confined;
    student->secret = step->secret;
    student->work_is_secret = step->secret && !work_is_open();
    student->sandbox.network = step->network;
    list_extend(&student->sandbox.reads, step->reads);
    student->sandbox.isolation = step->isolation;
    return student;
}

bool is_in_steps_work(const char *path)
{
    const char *work = step_facts()->work;
    return work && !same(path, "-") && path_within(path_absolute(path), work);
}

double long_run_seconds(void)
{
    return step_facts()->seconds > 0 ? step_facts()->seconds / 2 : LONG_RUN_SECONDS;
}

/* A confined step was isolated before its checker started. Anywhere else we see to that. */
static void isolate(struct student *student)
{
    if (!student->confined || student->isolated || step_facts()->confined)
        return;
    if (student->sandbox.network && !step_facts()->work)
        take_turn();
    student->sandbox.isolation = isolation_begin(student->sandbox.network);
    student->isolated = true;
}

/* Our private folder lies in the step's, if any, so that it is removed even if we are killed. */
static char *own_path(struct student *student, const char *name)
{
    const char *step_work = step_facts()->work;
    if (!student->own_folder) {
        isolate(student);
        uid_t guest = student->sandbox.isolation.guest;
        bool reachable = step_work && (!guest || step_facts()->confined);
        if (!step_work)
            scratch_sweep();
        student->own_folder = guest_folder(guest, reachable ? path_folder(step_work) : NULL);
        folder_remove_at_end(student->own_folder);
    }
    return path_join(student->own_folder, name);
}

static const char *own_subfolder(struct student *student, const char *name, mode_t mode)
{
    const char *folder = own_path(student, name);
    folder_make(folder);
    chmod(folder, mode);
    return folder;
}

const char *student_closed_folder(struct student *student)
{
    return own_subfolder(student, "closed", 0700);
}

const char *student_readable_folder(struct student *student)
{
    const char *readable = own_subfolder(student, "readable", 0755);
    list_add(&student->sandbox.reads, readable);
    return readable;
}

const char *student_temporary(struct student *student)
{
    struct sandbox *sandbox = &student->sandbox;
    if (!student->confined)
        return folder_temporary();
    /* Runs that share work/ share the rest too. */
    if (!sandbox->temporary) {
        sandbox->alone = student->mirror.copy || !step_facts()->confined;
        sandbox->temporary = sandbox->alone ? own_path(student, "temporary")
                                            : path_join(path_folder(student->work), STEP_TEMPORARY);
        folder_make(path_join(sandbox->temporary, "home"));
        chmod(sandbox->temporary, 0711);
    }
    return path_join(sandbox->temporary, "home");
}

void student_use_copy(struct student *student, struct list without)
{
    student->mirror =
        mirror_open(student->work, own_path(student, "work"), without, student_disk_mib());
    /* An earlier run's guest may own work/, and without namespaces only its mode keeps this out. */
    if (step_facts()->confined && !step_facts()->isolation.namespaces &&
        (chown(student->work, 0, 0) != 0 || chmod(student->work, 0700) != 0))
        die_errno("cannot close %s", student->work);
    student->work = student->mirror.copy;
}

void student_keep_copy(struct student *student)
{
    mirror_keep(&student->mirror);
    if (student->secret)
        exposure_keep_work();
}

void student_restore_copy(struct student *student)
{
    if (student->sandbox.writable.count)
        sandbox_clear(&student->sandbox);
    mirror_restore(&student->mirror);
}

static char *readable_search_path(struct list reads)
{
    struct list folders = list_split(path_search(), ":"), kept = {0}, system = SYSTEM_FOLDERS;
    FOR_EACH (char, folder, folders)
        if (path_within_any(folder, system) ||
            (reads.count && folder[0] == '/' && path_within_any(path_absolute(folder), reads)))
            list_add_new(&kept, folder);
    list_add_new(&kept, "/usr/bin");
    list_add_new(&kept, "/bin");
    return list_join(kept, ":");
}

/* A JVM sizes its heap by the machine's memory, and every variable that could tell it otherwise
 * makes it print a line. Its own -Xmx still wins over this. */
static void fit_java(struct student *student)
{
    const char *search = student->confined ? student_confined_path(student) : path_search();
    const char *probes = step_facts()->probes; /* our own look is no sign that the lab needs it */
    const char *java =
        path_find_program("java", probes ? replaced(search, probes, "/dev/null") : search);
    if (!java || !(step_facts()->work || student->own_folder))
        return;
    const char *folder = own_subfolder(student, "java", 0755), *script = path_join(folder, "java");
    file_create(script,
                text_of(format("#!/bin/sh\nexec '%s' -XX:MaxRAM=%.0fm -XX:MaxRAMPercentage=70 "
                               "-XX:MinRAMPercentage=50 \"$@\"\n",
                               replaced(java, "'", "'\\''"), student->limits.memory_mib)),
                true);
    chmod(script, 0755);
    list_add(&student->sandbox.reads, folder);
    setenv("PATH", format("%s:%s", folder, path_search()), 1);
}

static struct list first_environment(struct student *student)
{
    if (student->confined)
        return LIST(
            format("PATH=%s", student_confined_path(student)),
            format("HOME=%s", student_temporary(student)),
            format("TMPDIR=%s",
                   student->sandbox.isolation.namespaces ? "/tmp" : student_temporary(student)),
            format("USER=%s", student->sandbox.user), format("LOGNAME=%s", student->sandbox.user));
    if (step_facts()->work)
        return environment_for_tools();
    struct list environment = environment_without_make();
    environment_drop(&environment, "GRADE_");
    return environment;
}

static void prepare_first_run(struct student *student)
{
    fit_java(student);
    /* Outside these cases the folder is the user's own, and may be far too large to measure. */
    if (student->confined || student->mirror.copy || step_facts()->work)
        student->limits.disk_mib = student_disk_mib();
    if (student->confined) {
        student->sandbox.work = student->work;
        student_temporary(student);
        sandbox_open(&student->sandbox);
    }
    student->environment = first_environment(student);
    /* The same answers, and the same CPU time, on every machine. */
    environment_make_usual(&student->environment);
    environment_set(&student->environment, "PYTHONHASHSEED", "0");
    environment_set(&student->environment, "PYTHONDONTWRITEBYTECODE", "1");
    environment_set(&student->environment, "MPLBACKEND", "Agg");
    environment_set(&student->environment, "OPENBLAS_NUM_THREADS", "1");
    environment_set(&student->environment, "PWD", student->work);
    if (step_facts()->probes)
        environment_set(&student->environment, "PYTHONPATH",
                        path_join(step_facts()->probes, "modules"));
}

const char *student_confined_path(const struct student *student)
{
    return student->confined ? readable_search_path(student->sandbox.reads) : NULL;
}

/* Outside a step a guest runs in a copy: it may be unable to reach the user's folder, and must not
 * become its owner. */
static bool needs_copy(struct student *student)
{
    if (step_facts()->confined && step_facts()->work)
        return false;
    own_path(student, ""); /* which claims the guest */
    return student->sandbox.isolation.guest && !path_within(student->work, student->own_folder);
}

static struct ending run_here(struct student *student, struct run run)
{
    if (!student->environment.count)
        prepare_first_run(student);
    if (student->secret && (student->work_is_secret || !student->input_is_open))
        exposure_end();
    run.folder = student->work;
    run.limits = student->limits;
    run.sandbox = student->confined ? &student->sandbox : NULL;
    if (student->mirror.copy)
        run.argv = mirror_translate(&student->mirror, run.argv);
    struct list added = run.environment;
    run.environment = (struct list){0};
    list_extend(&run.environment, added);
    list_extend(&run.environment, student->environment);
    if (run.terminal)
        terminal_describe(&run.environment);
    struct ending ending = run_command(&run);
    free(run.environment.items);
    tool_require_started(run.argv.items[0], ending, student->work, student->confined);
    if (ending.kind == CUT_SHORT)
        event_send(EVENT_CUT_SHORT, "");
    if (ending.kind == EXITED && ending.status == 128 + SIGKILL)
        event_send(EVENT_KILLED, "");
    return ending;
}

struct ending student_run(struct student *student, struct run run)
{
    if (!student->confined || !needs_copy(student))
        return run_here(student, run);
    student_use_copy(student, (struct list){0});
    struct ending ending = run_here(student, run);
    student_keep_copy(student);
    student->work = student->mirror.original;
    return ending;
}

struct ending student_run_quietly(struct student *student, struct list argv, char **output)
{
    struct excerpt printed = {0};
    struct ending ending = student_run(
        student, (struct run){.argv = argv,
                              .input = -1,
                              .out = {.take = excerpt_add, .context = &printed, .unlimited = true},
                              .merged = true});
    *output = excerpt_finish(&printed);
    return ending;
}

void student_require_first_program(struct student *student, const char *shell, const char *script)
{
    char *printed;
    const char *program = first_program(script);
    if (program &&
        student_run_quietly(student, LIST(shell, "-c", "command -v $0", program), &printed)
                .status != 0)
        tool_is_missing(program, student->confined);
}
