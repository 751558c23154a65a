#include "checkers/sim/simulation.h"
#include "run/shown.h"

static const char help[] =
    "usage: grade-sim --top MODULE [OPTION]... SOURCE... [+PLUSARG]...\n"
    "\n"
    "Compiles and simulates SystemVerilog as student code. Each SOURCE lies in the step's work/,\n"
    "or else the current folder. The simulation's words go to standard output; the verdict, and\n"
    "then the compiler's words, to standard error.\n"
    "\n"
    "  --top MODULE      the testbench's module\n"
    "  --testbench FILE  a file of the checker's own, compiled last; may be repeated\n"
    "  --define NAME[=VALUE]  a macro; may be repeated\n"
    "  --timeout S       seconds of CPU for the simulation, compiling aside (default 10)\n"
    "  --sim NAME        icarus, verilator or xsim (default: SIM, or icarus)\n"
    "  --confine         confine it, as a step does for someone else's work\n"
    "\n"
    "Exits 0 after a clean run, and 1 after a compile error, $error, $fatal, $stop or a limit.\n";

static void add_operand(struct design *design, const char *word)
{
    const char *source = path_inside(word);
    if (word[0] == '+')
        list_add(&design->plusargs, word);
    else if (!source)
        die("%s is not a path within work/. Name a file of the checker's with --testbench", word);
    else /* so that no tool takes it for an option */
        list_add(&design->sources,
                 format(*source == '-' || *source == '+' ? "./%s" : "%s", source));
}

/* Only in a step is a missing source the student's doing. */
static const char *missing_source(const char *work, struct list sources)
{
    FOR_EACH (char, source, sources) {
        const char *path = path_join(work, source);
        if (is_file(path))
            continue;
        if (!is_in_steps_work(path))
            die("there is no file %s", source);
        return format("the design does not compile: there is no file %s", source);
    }
    return NULL;
}

static void pass_on(const struct student *student, int descriptor, struct text words)
{
    struct excerpt printed = {0};
    struct sink sink = student_sink(descriptor, &printed);
    if (!words.size)
        return;
    if (sink.take)
        sink.take(sink.context, words.data, words.size);
    else if (!file_write_all(descriptor, words.data, words.size))
        die_errno("cannot write what the simulator printed");
    student_note(student, excerpt_finish(&printed));
}

static void report(const struct student *student, struct simulation result)
{
    if (result.failure && is_checkers_stream(2))
        event_send(EVENT_NOTE, result.failure);
    else if (result.failure)
        fprintf(stderr, "%s\n", result.failure);
    pass_on(student, 2, result.compiled);
    pass_on(student, 1, result.simulated);
}

int main(int argc, char **argv)
{
    struct student *student = student_new();
    struct design design = {0};
    struct list testbenches = {0};
    const char *name = variable_or("SIM", "icarus"), *timeout = NULL;
    struct list operands = options_operands(
        argv, help,
        OPTIONS({"--top", .value = &design.top}, {"--testbench", .values = &testbenches},
                {"--define", .values = &design.defines}, {"--timeout", .value = &timeout},
                {"--sim", .value = &name}, {"--confine", .flag = &student->confined}));
    FOR_EACH (char, word, operands)
        add_operand(&design, word);
    if (!design.top || !*design.top || !(design.sources.count + testbenches.count))
        usage_error("name the top module with --top, and at least one file");
    if (timeout)
        student->limits.seconds = positive_number(timeout, "--timeout");
    const struct simulator *simulator = simulator_find(name);

    struct simulation result = {.failure = missing_source(student->work, design.sources)};
    if (!result.failure)
        result = simulation_run(student, simulator, design, testbenches);
    report(student, result);
    return result.failure != NULL;
}
