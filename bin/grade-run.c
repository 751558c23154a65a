#include "run/advice.h"
#include "run/shown.h"

static const char help[] =
    "usage: grade-run [OPTION]... -- COMMAND\n"
    "\n"
    "Runs student code within limits, in the step's work/ or else the current folder.\n"
    "\n"
    "  --timeout S    seconds of CPU, over all its processes (default 10)\n"
    "  --memory MiB   resident memory, over all its processes (default: the step's, or 512)\n"
    "  --output MiB   what it may print (default: the step's, or 64)\n"
    "  --confine      confine it, as a step does for someone else's work\n"
    "  --read DIR     one more folder that confined code may read; may be repeated\n"
    "  --status FD    write how it ended there, instead of on standard error: JSON with status,\n"
    "                 ending, launched, exited and milliseconds\n"
    "  --control FD   read orders there: r restarts the limits, p pauses the wall clock,\n"
    "                 h hands over new files in work/ and is answered with a line on --status\n"
    "\n"
    "Exits with the command's status; 124 if it ran out of time, 137 if it passed another\n"
    "limit, 125 for any fault of ours, and 126 or 127 if it could not be started.\n";

static int descriptor_parse(const char *text, const char *what)
{
    int descriptor = (int)positive_number(text, what);
    if (descriptor < 3 || fcntl(descriptor, F_GETFD) < 0)
        die("%s must be an open descriptor above 2, not %s", what, text);
    return descriptor;
}

static int status_descriptor = -1;
static double began;

static void write_status(struct ending ending, bool launched, double elapsed)
{
    jv json = jv_object();
    json_set(&json, "status", jv_number(ending.status));
    json_set_text(&json, "ending", ending.words);
    json_set(&json, "launched", jv_bool(launched));
    json_set(&json, "exited", jv_bool(ending.kind == EXITED && !ending.signalled));
    json_set(&json, "milliseconds", jv_number(ceil(elapsed * 1000)));
    struct text line = json_line(json);
    file_write_all(status_descriptor, line.data, line.size);
}

static void report_fault(const char *message)
{
    write_status((struct ending){NOT_STARTABLE, die_status, message}, false, 0);
}

static void report(const struct student *student, const struct run *run, struct ending ending,
                   const char *printed)
{
    bool plain_exit = ending.kind == EXITED && ending.status < 128;
    const char *words = format(
        "%s%s", ending.kind == NOT_STARTABLE ? "" : format("%s ", (char *)run->argv.items[0]),
        student_ending(student, ending));
    student_note(student, printed);
    if (!run->control)
        advise_on_buffer(student, ending);
    if (status_descriptor >= 0)
        write_status(ending, true, clock_seconds() - began);
    else if (!plain_exit && !(run->err.take && event_send(EVENT_NOTE, words)))
        say("%s", words);
}

int main(int argc, char **argv)
{
    const char *timeout = NULL, *memory = NULL, *output = NULL, *status = NULL, *control = NULL;
    struct list reads = {0};
    struct excerpt printed = {0};
    bool confine = false;
    die_status = 125;
    struct list command =
        options_operands(argv, help,
                         OPTIONS({"--timeout", .value = &timeout}, {"--memory", .value = &memory},
                                 {"--output", .value = &output}, {"--confine", .flag = &confine},
                                 {"--read", .values = &reads}, {"--status", .value = &status},
                                 {"--control", .value = &control}));
    if (!command.count)
        usage_error("there is no command to run");
    if (status) {
        status_descriptor = descriptor_parse(status, "--status");
        die_hook = report_fault;
    }
    struct student *student = student_new();
    student->confined |= confine;
    FOR_EACH (char, folder, reads)
        list_add(&student->sandbox.reads, path_absolute(folder));
    if (timeout)
        student->limits.seconds = positive_number(timeout, "--timeout");
    if (memory)
        student->limits.memory_mib = positive_number(memory, "--memory");
    if (output)
        student->limits.output_mib = positive_number(output, "--output");

    struct run run = {.argv = command,
                      .out = student_sink(1, &printed),
                      .err = student_sink(2, &printed),
                      .merged = streams_meet(),
                      .control = control ? descriptor_parse(control, "--control") : 0,
                      .answers = status_descriptor};
    /* Only the controller can tell what in these streams is meant for people. */
    run.out.protocol = run.err.protocol = control != NULL;
    began = clock_seconds();
    struct ending ending = student_run(student, run);
    report(student, &run, ending, excerpt_finish(&printed));
    return ending.status;
}
