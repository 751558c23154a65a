#include "checkers/mutants/bench.h"
#include "checkers/cases/kattis.h"
#include "score/check.h"

void bench_open(struct bench *bench)
{
    bench->closed = student_closed_folder(bench->student);
    const char *unique =
        folder_make_unique(path_join(student_readable_folder(bench->student), "p"));
    chmod(unique, 0711);
    bench->place = path_join(unique, "program");
}

/* The programs start in an empty folder, so a test's data files cannot replace a part of one. */
static int run_cases(const struct bench *bench, const char *tests, struct list command)
{
    const struct student *student = bench->student;
    struct step_facts facts = *step_facts();
    const char *empty = path_join(student->own_folder, "empty");
    folder_make(empty);
    facts.work = facts.work ? empty : NULL;
    facts.reads = student->sandbox.reads;
    facts.seconds = bench->seconds;
    facts.secret = false;
    facts.live = facts.proposals = NULL;
    struct spawn spawn = {.program = "/bin/sh",
                          .argv = LIST("sh", "-c",
                                       format("exec \"$0\" --points 0 --show-hidden %s %s \"$@\"",
                                              student->confined ? "--confine" : "", bench->options),
                                       path_join(home_programs(), "grade-cases"), tests, "--"),
                          .environment = environment_without_make(),
                          .folder = empty,
                          .streams = {file_open("/dev/null")}};
    list_extend(&spawn.argv, command);
    step_facts_give(&facts, path_join(bench->closed, "step"), &spawn.environment);
    for (int i = 1; i <= 2; i++)
        spawn.streams[i] = open(path_join(bench->closed, i == 1 ? "checks" : "errors"),
                                O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int status;
    pid_t child = spawn_start(&spawn);
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die_errno("cannot run grade-cases");
    for (int i = 0; i <= 2; i++)
        close(spawn.streams[i]);
    return spawn_status(status);
}

static const char *complaint(const struct bench *bench)
{
    struct text errors = file_read(path_join(bench->closed, "errors"));
    return replaced(excerpt_of(errors.data, errors.size, NOTE_SIZE), "grade-cases: ", "");
}

/* The tests are to blame only if a case of our own can be run in their place. */
static const char *blame(const struct bench *bench, struct list command, int status)
{
    const char *problem = complaint(bench), *control = path_join(bench->closed, "control");
    file_replace(path_join(control, "empty.out"), text_of(""), false);
    if (status != 2 || run_cases(bench, control, command) != 0)
        die("grade-cases failed: %s", complaint(bench));
    return replaced(problem, format("%s/", bench->student->work), "");
}

const char *bench_run(const struct bench *bench, const struct program *program, struct list *failed)
{
    /* A problem brings its own validator, which is code, and would run as the checker. */
    if (kattis_is_problem(bench->tests))
        return "the tests are laid out as a Kattis problem. Write them as plain cases";
    struct list command = program_command(program, bench->command, bench->place);
    program_install(program, bench->place);
    int status = run_cases(bench, bench->tests, command);
    if (status != 0)
        return blame(bench, command, status);
    jv lines = json_load_all(path_join(bench->closed, "checks"));
    JSON_EACH (line, lines) {
        const struct check *check =
            json_has(line, "name") ? check_from_json(line, "grade-cases") : NULL;
        if (check && !check->passed)
            list_add(failed, check);
    }
    return NULL;
}
