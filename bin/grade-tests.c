#include "checkers/mutants/bench.h"
#include "score/check.h"

#include <sodium.h>

static const char help[] =
    "usage: grade-tests [OPTION]... --right PATH --faulty DIR TESTS -- COMMAND\n"
    "\n"
    "Scores TESTS, a student's folder of cases as grade-cases reads them. All must pass on the\n"
    "right program. Each faulty program that one of them then catches earns an equal share.\n"
    "\n"
    "  --right PATH     the right program: a file, or a folder\n"
    "  --faulty DIR     holds the faulty ones: files in its place, or folders laid over it\n"
    "  --build COMMAND  a shell command that builds each program first\n"
    "  --cases WORDS    options for grade-cases, such as '--any-prompt --timeout 1'\n"
    "  --points N       what the faulty programs are worth together (default: GRADE_POINTS)\n"
    "  --confine        confine the programs, as a step does for someone else's work\n";

/* A test that passes by chance earns something less than once in 300 tries, whatever the chance. */
enum { RIGHT_RUNS = 6, FAULTY_RUNS = 3 };

struct subject {
    const struct program *program;
    bool is_right, has_run;
    struct list catchers; /* the names of the tests that failed in every run so far */
};

static struct list shuffled_runs(struct list subjects)
{
    struct list runs = {0};
    FOR_EACH (struct subject, subject, subjects)
        for (int i = 0; i < (subject->is_right ? RIGHT_RUNS : FAULTY_RUNS); i++) {
            size_t other = randombytes_uniform((uint32_t)runs.count + 1);
            list_add(&runs, subject);
            runs.items[runs.count - 1] = runs.items[other];
            runs.items[other] = subject;
        }
    return runs;
}

/* What the right program printed is a part of the answer, so it goes to the log alone. */
static const char *explain_wrong_tests(struct list failed)
{
    struct list names = {0};
    FOR_EACH (struct check, check, failed) {
        list_add(&names, check->name);
        if (step_facts()->work)
            fprintf(stderr, "%s: %s\n", check->name, check->note);
    }
    return format("a right program fails %s. Until all of them pass, your tests earn nothing",
                  excerpt_line(list_join(names, ", ")));
}

/* Returns why the tests earn nothing, or NULL. */
static const char *try_tests(const struct bench *bench, struct list runs)
{
    FOR_EACH (struct subject, subject, runs) {
        struct list failed = {0}, catchers = {0};
        if (!subject->is_right && subject->has_run && !subject->catchers.count)
            continue;
        const char *problem = bench_run(bench, subject->program, &failed);
        if (problem || (subject->is_right && failed.count))
            return problem ? problem : explain_wrong_tests(failed);
        FOR_EACH (struct check, check, failed)
            if (!subject->has_run || list_has(subject->catchers, check->name))
                list_add(&catchers, check->name);
        subject->catchers = catchers;
        subject->has_run = true;
    }
    return NULL;
}

static void print_checks(struct list subjects, points worth, const char *problem)
{
    struct split split = {.whole = worth};
    int number = 0;
    check_print("Your tests pass on a right program", !problem, problem ? (double)worth / POINT : 0,
                problem ? problem : "");
    FOR_EACH (struct subject, subject, subjects)
        split_count(&split, !subject->is_right);
    FOR_EACH (struct subject, subject, subjects) {
        const char *hint = subject->program->hint;
        if (!problem && !subject->is_right)
            check_print(
                format("They catch faulty program %d", ++number), subject->catchers.count > 0,
                split_next(&split, 1),
                format("no test fails on it every time%s%s", *hint ? "\nhint: " : "", hint));
    }
}

int main(int argc, char **argv)
{
    struct bench bench = {.student = student_new(), .options = ""};
    const char *right = NULL, *faulty = NULL, *build = NULL, *points_option = NULL;
    struct arguments arguments =
        options_parse(argv, help,
                      OPTIONS({"--right", .value = &right}, {"--faulty", .value = &faulty},
                              {"--build", .value = &build}, {"--cases", .value = &bench.options},
                              {"--points", .value = &points_option},
                              {"--confine", .flag = &bench.student->confined}));
    if (!right || !faulty || arguments.operands.count != 1 || !arguments.command.count)
        usage_error("give --right, --faulty, one folder of tests, and the command after --");
    if (sodium_init() < 0)
        die("cannot start libsodium, which shuffles the runs");
    points worth = points_to_share(points_option);
    bench.tests = path_join(bench.student->work, arguments.operands.items[0]);
    bench.command = arguments.command;
    bench_open(&bench);

    struct list subjects = {0};
    const char *scratch = path_join(bench.closed, "build");
    list_add(&subjects, NEW(struct subject, program_right(right, build, scratch), true));
    FOR_EACH (struct program, program, programs_faulty(faulty, right, build, scratch))
        list_add(&subjects, NEW(struct subject, program));
    struct list runs = shuffled_runs(subjects);
    /* The same for every run, or slow tests could leave a faulty program too little time. */
    bench.seconds = 0.8 * step_facts()->seconds / (double)runs.count;
    print_checks(subjects, worth, try_tests(&bench, runs));
    return 0;
}
