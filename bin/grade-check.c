#include "base/scratch.h"
#include "run/advice.h"
#include "run/live.h"
#include "run/run.h"
#include "run/step.h"
#include "run/trouble.h"
#include "score/tally.h"

enum { LOG_SIZE = 64 * 1024 };

static const char help[] =
    "usage: grade-check --step NAME --points N [OPTION]... [-- COMMAND]\n"
    "\n"
    "Folds check lines, from standard input or COMMAND, into one record on standard output.\n"
    "\n"
    "  --step NAME    the step's name\n"
    "  --points N     what the checks must total\n"
    "  --title TEXT   the name that people see (default: the step's)\n"
    "  --extra N      extra credit that the checks total beyond the points\n"
    "  --input FILE   a file or folder whose digests the record names; may be repeated\n"
    "  --timeout S    seconds of CPU for COMMAND (default 120)\n"
    "  --log FILE     where the checker's log goes, if it has one (default: standard error)\n"
    "\n"
    "Exits 0 with any score, and 2 with an error record if the checker failed or its checks\n"
    "do not add up.\n";

/* Making a folder is slow, so inside a step we use the one that already holds its facts. */
static const char *private_file(void)
{
    const char *inherited = variable_or("GRADE_STEP", NULL);
    if (inherited)
        return format("%s.%d", path_absolute(inherited), (int)getpid());
    scratch_sweep();
    char *folder = scratch_make(path_absolute(folder_temporary()));
    folder_remove_at_end(folder);
    return path_join(folder, "step");
}

static struct list events_in(const char *path)
{
    struct list each = {0};
    struct text events = is_file(path) ? file_read(path) : text_of("");
    for (char *event = events.data; event < events.data + events.size; event += strlen(event) + 1)
        list_add(&each, event);
    return each;
}

/* What waits until the score is known. */
struct heard {
    const char *fault; /* the first */
    struct list advice;
    bool killed;
};

static struct heard take_events(const char *path, struct tally *tally)
{
    struct heard heard = {0};
    if (!is_file(path))
        return (struct heard){
            "one of makegrade's programs could not report back; is the disk full?"};
    FOR_EACH (char, event, events_in(path)) {
        if (*event == EVENT_NOTE)
            tally_note(tally, event + 1);
        if (*event == EVENT_ADVICE)
            list_add_new(&heard.advice, event + 1);
        if (*event == EVENT_FAULT && !heard.fault)
            heard.fault = excerpt_of(event + 1, strlen(event + 1), NOTE_SIZE);
        heard.killed |= *event == EVENT_KILLED;
        tally->record->cut_short |= *event == EVENT_CUT_SHORT;
    }
    return heard;
}

/* For what a killed checker leaves outside its process tree, such as a container's record. */
static void clean_up_after_checker(void *path)
{
    FOR_EACH (char, event, events_in(path))
        if (*event == EVENT_CLEAN_UP)
            spawn_wait(list_words(event + 1), NULL);
}

/* The shell's status for a program that is not there, and the kernel's kill, speak of the machine.
 */
static bool is_checkers_own(struct ending ending)
{
    return ending.kind == EXITED && ending.status != 127 && ending.status != 128 + SIGKILL;
}

static void conclude(struct tally *tally, struct ending ending)
{
    struct record *record = tally->record;
    if (ending.kind == OUT_OF_TIME || ending.kind == CUT_SHORT) {
        record->cut_short |= ending.kind == CUT_SHORT;
        tally_cut(tally, format("timed out: the step %s", ending.words));
    } else if (ending.kind != EXITED) {
        record_void(record, BROKEN, ending.words);
    } else if (ending.status > 1) {
        record_void(record, BROKEN, format("the checker %s", ending.words));
    } else {
        tally_finish(tally);
        /* With no points to miss, its status is the only way for it to fail. */
        if (ending.status == 1 && record->status == GRADED && !record->checks.count)
            record_add(record, check_new(record->title, 0, 0, "it failed"));
    }
    record->checker_failed = record->status == BROKEN && is_checkers_own(ending);
}

static void explain_loss(struct tally *tally, struct ending ending, struct heard heard)
{
    struct record *record = tally->record;
    const char *fault = trouble_fault(heard.killed);
    if (fault)
        record_void(record, BROKEN,
                    record->status == BROKEN ? format("%s; and %s", record->reason, fault) : fault);
    if (record->status == BROKEN)
        return;
    const char *doubt = trouble_doubt(ending), *encoding = advice_on_encoding();
    if (encoding)
        tally_note(tally, encoding);
    FOR_EACH (char, advice, heard.advice)
        tally_note(tally, advice);
    if (doubt)
        tally_note(tally, doubt);
    record->cut_short |= doubt != NULL;
}

/* Student code can read our command line, and the checker's command may hold answers. */
static struct list take_from_command_line(struct list words)
{
    struct list copy = {0};
    FOR_EACH (char, word, words) {
        list_add(&copy, format("%s", word));
        memset(word, ' ', strlen(word));
    }
    return copy;
}

/* Returns an excerpt of the checker's log. */
static const char *run_checks(struct tally *tally, struct list command, double seconds)
{
    struct list argv = command, environment = environment_without_make();
    struct step_facts facts = *step_facts();
    const char *facts_file = private_file(), *events = format("%s" EVENTS_SUFFIX, facts_file);
    if (facts.work)
        tally->folders = LIST(format("%s/", facts.work), format("%s/", path_folder(facts.work)));
    tally->echo = live_add;
    folder_remove_at_end(events);
    folder_remove_at_end(facts_file);
    mode_t mask = umask(077);
    file_create(events, (struct text){0}, false);
    umask(mask);
    at_end(clean_up_after_checker, (void *)events);
    environment_set(&environment, "GRADE_POINTS", points_text(tally->expected));
    /* Gradescope's machines have half a processor. */
    facts.seconds = facts.deadline > 0 ? fmin(seconds, facts.deadline / 2) : seconds;
    /* Student code can read a command line, which may hold answers, but not an environment. */
    if (command.count == 3 && same(command.items[0], "sh") && same(command.items[1], "-c")) {
        environment_set(&environment, "GRADE_SCRIPT", command.items[2]);
        argv = LIST("/bin/sh", "-c", "eval \"unset GRADE_SCRIPT; $GRADE_SCRIPT\"");
    }
    trouble_begin(facts.disk);
    struct ending ending = run_command(&(struct run){
        .argv = argv,
        .environment = environment,
        .folder = ".",
        .input = -1,
        .out = {.take = tally_feed, .context = tally, .protocol = true},
        .err = {.take = excerpt_add, .context = tally->log},
        .limits = {.seconds = seconds, .deadline = facts.deadline},
        .meanwhile = trouble_sample,
        .trusted = true,
        .facts = &facts,
        .facts_file = facts_file,
    });
    struct heard heard = take_events(events, tally);
    conclude(tally, ending);
    char *logged = excerpt_finish(tally->log);
    if (heard.fault)
        record_void(tally->record, BROKEN, heard.fault);
    if (!record_passed(tally->record) || tally->record->score < tally->expected)
        explain_loss(tally, ending, heard);
    return logged;
}

static const char *read_checks(struct tally *tally)
{
    char buffer[65536];
    for (size_t got; (got = file_read_some(0, buffer, sizeof buffer, "-"));)
        tally_feed(tally, buffer, got);
    tally_finish(tally);
    return excerpt_finish(tally->log);
}

static void add_input(struct record *record, const char *path)
{
    if (!is_folder(path)) {
        json_set_text(&record->inputs, path, digest_file(path));
        return;
    }
    FOR_EACH (char, name, folder_files(path))
        add_input(record, path_join(path, name));
}

int main(int argc, char **argv)
{
    const char *step = NULL, *worth = NULL, *title = NULL, *extra = "0", *timeout = "120";
    const char *log_file = NULL;
    struct list inputs = {0};
    struct arguments arguments =
        options_parse(argv, help,
                      OPTIONS({"--step", .value = &step}, {"--points", .value = &worth},
                              {"--title", .value = &title}, {"--extra", .value = &extra},
                              {"--input", .values = &inputs}, {"--timeout", .value = &timeout},
                              {"--log", .value = &log_file}));
    if (!step || !*step || !worth)
        usage_error("--step and --points are required");
    if (arguments.operands.count)
        usage_error("check lines come from standard input, or from a command after --");

    struct record *record = record_new(step, title ? title : step, points_parse(worth, "--points"));
    points beyond = points_parse(extra, "--extra");
    double seconds = positive_number(timeout, "--timeout");
    FOR_EACH (char, input, inputs)
        add_input(record, input);
    struct list command = take_from_command_line(arguments.command);
    struct tally tally = {record, record->max_score + beyond,
                          command.count ? "the checker's output" : "standard input",
                          &(struct excerpt){.limit = LOG_SIZE}};
    const char *log = command.count ? run_checks(&tally, command, seconds) : read_checks(&tally);
    if (*log && log_file)
        file_replace(log_file, text_of(format("%s\n", log)), false);
    else if (*log)
        fprintf(stderr, "%s\n", log);
    fputs(json_pretty(record_to_json(record)).data, stdout);
    if (record->status == BROKEN)
        die("%s", record->reason);
    return 0;
}
