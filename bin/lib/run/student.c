#include "run/student.h"
#include "run/blame.h"

static const char *bats_search_path(const char *temporary, const char *search)
{
    const char *folder = format("%s/.for-bats-%d", temporary, (int)getpid()),
               *ln = path_join(folder, "ln");
    folder_remove(folder);
    file_create(ln,
                text_of("#!/bin/sh\ncase $* in *.source_file) ;; *) exec /bin/ln \"$@\" ;; esac\n"),
                true);
    return format("%s:%s", folder, search);
}

static bool bats_is_named(struct list argv)
{
    FOR_EACH (char, word, argv)
        if (strstr(word, "bats ") || ends_with(word, "bats"))
            return true;
    return false;
}

enum { CALL_SECONDS = 10, LONG_RUN_SECONDS = 60 };
enum { MEMORY_MIB = 512, OUTPUT_MIB = 64, DISK_MIB = 256, MOST_TASKS = 256 };

struct student *student_new(void)
{
    struct student *student = allocate(sizeof *student);
    const struct step_facts *step = step_facts();
    student->work = path_absolute(step->work ? step->work : ".");
    student->limits = (struct limits){
        .seconds = CALL_SECONDS,
        .memory_mib = step->memory > 0 ? step->memory : MEMORY_MIB,
        .output_mib = OUTPUT_MIB,
        .tasks = MOST_TASKS,
    };
    student->confined = step->confined;
    student->secret = step->secret;
    student->work_is_secret = step->secret_work;
    student->sandbox.network = step->network;
    list_extend(&student->sandbox.reads, step->reads);
    student->sandbox.guest = step->guest;
    return student;
}

bool is_in_steps_work(const char *path)
{
    const char *work = step_facts()->work;
    return work && !same(path, "-") && path_within(path_absolute(path), path_absolute(work));
}

double long_run_seconds(void)
{
    return step_facts()->seconds > 0 ? step_facts()->seconds / 2 : LONG_RUN_SECONDS;
}

/* Our private folder lies in the step's, if any, so that it is removed even if we are killed. */
static char *own_path(struct student *student, const char *name)
{
    const char *step_work = step_facts()->work;
    if (!student->own_folder) {
        if (student->confined && !student->sandbox.guest)
            student->sandbox.guest = guest_claim();
        bool reachable = step_work && (!student->sandbox.guest || step_facts()->guest);
        student->own_folder =
            guest_folder(student->sandbox.guest, reachable ? path_folder(step_work) : NULL);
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
    if (!student->confined)
        return folder_temporary();
    /* A step's runs share one, as they share work/: making folders is slow. */
    if (!student->sandbox.temporary) {
        student->sandbox.temporary = student->own_folder
                                         ? own_path(student, "tmp")
                                         : path_join(path_folder(student->work), ".tmp");
        folder_make(student->sandbox.temporary);
    }
    return student->sandbox.temporary;
}

void student_use_copy(struct student *student, struct list without)
{
    student->mirror = mirror_open(student->work, own_path(student, "work"), without);
    /* An earlier run's guest may own work/, and without Landlock only its mode keeps this out. */
    if (step_facts()->guest && confine_relies_on_modes() &&
        (chown(student->work, 0, 0) != 0 || chmod(student->work, 0700) != 0))
        die_errno("cannot close %s", student->work);
    student->work = student->mirror.copy;
}

void student_keep_copy(struct student *student)
{
    mirror_keep(&student->mirror);
}

void student_restore_copy(struct student *student)
{
    const char *temporary = student->sandbox.temporary;
    struct list left = temporary ? folder_names(temporary) : (struct list){0};
    FOR_EACH (char, name, left)
        folder_remove(path_join(temporary, name));
    mirror_restore(&student->mirror);
}

static char *readable_search_path(struct list reads)
{
    struct list folders = list_split(path_search(), ":"), kept = {0}, system = confine_system();
    FOR_EACH (char, folder, folders)
        if (path_within_any(folder, system) ||
            (reads.count && folder[0] == '/' && path_within_any(path_absolute(folder), reads)))
            list_add_new(&kept, folder);
    list_add_new(&kept, "/usr/bin");
    list_add_new(&kept, "/bin");
    return list_join(kept, ":");
}

static struct list clean_environment(struct student *student)
{
    const char *temporary = student_temporary(student);
    return LIST(format("PATH=%s", readable_search_path(student->sandbox.reads)),
                format("HOME=%s", temporary), format("TMPDIR=%s", temporary), "LANG=C.UTF-8",
                "USER=student", "LOGNAME=student",
                "VALGRIND_OPTS=--vgdb=no"); /* or it would need named pipes */
}

static struct list users_environment(void)
{
    struct list environment = environment_without_make();
    environment_drop(&environment, "GRADE_");
    if (step_facts()->work)
        environment_drop(&environment, "PYTHONPATH=");
    return environment;
}

static void prepare_first_run(struct student *student)
{
    student->sandbox.work = student->work;
    /* Outside these cases the folder is the user's own, and may be far too large to measure. */
    if (student->confined || student->own_folder || step_facts()->work)
        student->limits.disk_mib = DISK_MIB;
    student->environment = student->confined ? clean_environment(student) : users_environment();
    /* The same answers, and the same CPU time, on every machine. */
    environment_set(&student->environment, "PYTHONHASHSEED", "0");
    environment_set(&student->environment, "PYTHONDONTWRITEBYTECODE", "1");
    environment_set(&student->environment, "MPLBACKEND", "Agg");
    environment_set(&student->environment, "OPENBLAS_NUM_THREADS", "1");
    environment_set(&student->environment, "PWD", student->work);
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
    return student->sandbox.guest && !path_within(student->work, student->own_folder);
}

static struct ending run_here(struct student *student, struct run run)
{
    if (!student->environment.count)
        prepare_first_run(student);
    run.folder = student->work;
    run.limits = student->limits;
    run.sandbox = student->confined ? &student->sandbox : NULL;
    if (student->mirror.copy)
        run.argv = mirror_translate(&student->mirror, run.argv);
    struct list added = run.environment;
    run.environment = (struct list){0};
    list_extend(&run.environment, added);
    list_extend(&run.environment, student->environment);
    if (student->confined && bats_is_named(run.argv))
        environment_set(
            &run.environment, "PATH",
            bats_search_path(student_temporary(student), student_confined_path(student)));
    struct ending ending = run_command(&run);
    free(run.environment.items);
    if (ending.status != 0)
        blame_machine(student_confined_path(student), student->work, run.argv, ending);
    if (ending.kind == CUT_SHORT)
        event_send(EVENT_CUT_SHORT, "");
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
    if (ending.status != 0 && argv.count > 2 && same(argv.items[1], "-c") &&
        ends_with(argv.items[0], "sh"))
        blame_complaint(student_confined_path(student), argv.items[2], step_facts()->consumes,
                        *output);
    return ending;
}

char *student_explain(const struct student *student, const char *headline, const char *printed)
{
    /* A private copy's path means nothing to the student, and differs from run to run. */
    printed = replaced(printed, format("%s/", student->work), "");
    if (*printed && student->secret)
        fprintf(stderr, "| %s\n", replaced(printed, "\n", "\n| "));
    if (!*printed || student->secret)
        return format("%s", headline);
    return format("%s%s%s", headline, *headline ? "\n" : "", printed);
}

struct student student_before_input(const struct student *student)
{
    struct student view = *student;
    view.secret = student->work_is_secret;
    return view;
}

void student_note(const struct student *student, const char *printed)
{
    const char *note = student_explain(student, "", printed);
    if (*note && !event_send(EVENT_NOTE, note))
        fprintf(stderr, "%s\n", note);
}

const char *student_ending(const struct student *student, struct ending ending)
{
    bool chosen = ending.kind == EXITED && ending.status && !ending.crashed;
    return student->secret && chosen ? "exited with a failure status" : ending.words;
}

struct sink student_sink(int descriptor, struct excerpt *printed)
{
    if (is_checkers_stream(descriptor))
        return (struct sink){.take = excerpt_add, .context = printed, .unlimited = true};
    return (struct sink){.descriptor = descriptor};
}
