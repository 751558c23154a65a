#include "checkers/sim/simulation.h"
#include "base/pattern.h"
#include "checkers/sim/seal.h"
#include "run/shown.h"

enum { BUILD_SECONDS = 10, SLOW_BUILD_SECONDS = 60, SLOW_BUILD_MIB = 2048 };

#define TESTBENCH_FOLDER SIM_FOLDER "/checker"

static bool is_header(const char *name)
{
    return ends_with(name, ".svh") || ends_with(name, ".vh");
}

static bool is_verilog(const char *name)
{
    return is_header(name) || ends_with(name, ".sv") || ends_with(name, ".v");
}

/* Icarus refuses a byte-order mark. ORIGINALS gets the entries that would undo this. */
static bool make_plain(const char *name, const char *path, const struct stat *about,
                       void *originals)
{
    if (S_ISREG(about->st_mode) && is_verilog(name)) {
        struct entry *original = entry_from_file(format("%s", name), path);
        struct text plain = text_plain(original->content);
        if (!text_equal(plain, original->content)) {
            file_replace(path, plain, original->executable);
            list_add(originals, original);
        }
    }
    return true;
}

/* Icarus looks in the current folder first, where a student's header would stand in for ours. */
static void shadow(const char *work, const char *name, struct text content, struct list *originals)
{
    const char *path = path_join(work, name);
    if (!is_file(path))
        return;
    list_add(originals, entry_from_file(name, path));
    file_replace(path, content, false);
}

static void add_testbench(struct design *design, const char *path, const char *work,
                          struct seal *seal, struct list *originals)
{
    const char *name = path_join(TESTBENCH_FOLDER, path_base(path));
    struct text content = seal_testbench(seal, file_read_typed(path), design->top);
    if (!file_create(path_join(work, name), content, false))
        die("two testbench files are named %s. Rename one", path_base(path));
    if (is_header(name))
        shadow(work, path_base(path), content, originals);
    else
        list_add(&design->sources, name);
}

static struct list include_folders(struct list sources, bool has_testbench)
{
    struct list folders = has_testbench ? LIST(TESTBENCH_FOLDER, ".") : LIST(".");
    FOR_EACH (char, source, sources)
        list_add_new(&folders, path_folder(source));
    return folders;
}

static struct ending run_into(struct student *student, struct list argv, struct text *printed)
{
    return student_run(student, (struct run){.argv = argv,
                                             .input = -1,
                                             .out = {.take = sink_to_text, .context = printed},
                                             .merged = true});
}

static const char *build(struct student *student, struct commands commands, struct text *printed)
{
    struct ending ending = run_into(student, commands.compile, printed);
    if (ending.status == 0 && commands.link.count) {
        struct text chatter = text_of("");
        ending = run_into(student, commands.link, &chatter);
        if (ending.status != 0)
            text_add(printed, chatter.data, chatter.size);
    }
    if (ending.status == 0)
        return NULL;
    return ending.kind == EXITED
               ? "the design does not compile"
               : format("the design does not compile: the compiler %s", ending.words);
}

static bool find(const char *pattern, struct text subject, size_t *start, size_t *end)
{
    *start = 0;
    return pattern &&
           pattern_find(pattern_compile(text_of(pattern), 0, pattern), subject, start, end);
}

static const char *simulate(struct student *student, const struct simulator *simulator,
                            struct list argv, const struct seal *seal, struct text *printed)
{
    struct ending ending = run_into(student, argv, printed);
    const char *unfinished = seal_take(seal, printed);
    size_t start, end;
    if (find(simulator->epilogue, *printed, &start, &end)) {
        memmove(printed->data + start, printed->data + end, printed->size - end + 1);
        printed->size -= end - start;
    }
    if (ending.kind == OUT_OF_TIME || ending.kind == CUT_SHORT)
        return format("the simulation %s. Does it reach $finish?", ending.words);
    /* Icarus and xsim exit 0 after $error, and Verilator aborts as if it had crashed. */
    if (ending.kind == EXITED && find(simulator->failure, *printed, &start, &end))
        return "the simulation reported an error";
    if (ending.status == 1) /* Icarus reports a $stop by this status alone */
        return "the simulation stopped early. End it with $finish, not $stop";
    if (ending.status)
        return format("the simulation %s", student_ending(student, ending));
    return unfinished;
}

static struct limits build_limits(struct limits limits, const struct simulator *simulator)
{
    limits.seconds = fmax(limits.seconds, BUILD_SECONDS);
    if (simulator->builds_slowly) {
        limits.seconds = fmax(limits.seconds, fmax(long_run_seconds(), SLOW_BUILD_SECONDS));
        limits.memory_mib = fmax(limits.memory_mib, SLOW_BUILD_MIB);
    }
    return limits;
}

struct simulation simulation_run(struct student *student, const struct simulator *simulator,
                                 struct design design, struct list testbenches)
{
    struct simulation result = {.compiled = text_of(""), .simulated = text_of("")};
    struct list litter = list_words(format("%s %s", SIM_FOLDER, simulator->litter));
    struct list originals = {0}, omitted = {0};
    struct limits own = student->limits;
    struct seal seal = seal_new();

    /* The copy omits an earlier run's build files, so that they are neither reused nor replaced. */
    FOR_EACH (char, name, litter)
        list_add(&omitted, path_join(student->work, name));
    student_use_copy(student, omitted);
    FOR_EACH (char, path, testbenches)
        add_testbench(&design, path, student->work, &seal, &originals);
    if (seal.required && seal.can_wait && !seal.can_finish)
        die("the testbench waits for signals and has no $finish, so a design that stalls it would "
            "pass. End it with $finish");
    folder_walk(student->work, make_plain, &originals);
    design.include_folders = include_folders(design.sources, testbenches.count);
    student->limits = build_limits(own, simulator);
    struct commands commands = simulator->prepare(student, &design);
    result.failure = build(student, commands, &result.compiled);
    if (result.failure)
        return result;

    folder_remove(path_join(student->work, TESTBENCH_FOLDER));
    FOR_EACH (struct entry, original, originals)
        entry_write(original, student->work);
    student->limits.seconds = own.seconds;
    student->limits.memory_mib = own.memory_mib;
    result.failure = simulate(student, simulator, commands.simulate, &seal, &result.simulated);
    FOR_EACH (char, name, litter)
        folder_remove(path_join(student->work, name));
    student_keep_copy(student);
    return result;
}

const struct simulator *simulator_find(const char *name)
{
    const struct simulator *all[] = {&icarus, &verilator, &xsim, NULL};
    struct list names = {0};
    for (const struct simulator **each = all; *each; each++) {
        list_add(&names, (*each)->name);
        if (!same((*each)->name, name))
            continue;
        FOR_EACH (char, tool, list_words((*each)->tools))
            if (!path_find_program(tool, path_search()))
                die("SIM=%s needs %s, which is not installed, or is not on PATH. %s", name, tool,
                    (*each)->how_to_install);
        return *each;
    }
    die("there is no simulator named \"%s\". Set SIM to one of: %s", name, list_join(names, ", "));
}
