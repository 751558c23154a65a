#include "base/digest.h"
#include "base/options.h"
#include "base/spawn.h"
#include "checkers/command/checker.h"
#include "score/tally.h"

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

static const char *read_checks(struct record *record, points extra)
{
    char buffer[65536];
    struct excerpt log = {.limit = 64 * 1024};
    struct tally tally = {record, record->max_score + extra, "standard input", &log};
    for (size_t got; (got = file_read_some(0, buffer, sizeof buffer, "-"));)
        tally_feed(&tally, buffer, got);
    tally_finish(&tally);
    return excerpt_finish(&log);
}

static void remove_folder(void *folder)
{
    folder_remove(folder);
}

/* Making a folder is slow, so inside a step we use the one that already holds its facts. */
static const char *private_file(void)
{
    const char *inherited = getenv("GRADE_STEP");
    if (inherited && *inherited)
        return format("%s.%d", path_absolute(inherited), (int)getpid());
    char *folder = folder_make_unique(path_join(path_absolute(folder_temporary()), ".makegrade-"));
    at_end(remove_folder, folder);
    return path_join(folder, "step");
}

static const char *run_checks(struct record *record, points extra, struct list command,
                              double seconds)
{
    /* Student code can read our command line, and the checker's command may hold answers. */
    struct list argv = {0};
    FOR_EACH (char, word, command) {
        list_add(&argv, format("%s", word));
        memset(word, ' ', strlen(word));
    }
    return checker_run((struct checker){.argv = argv,
                                        .environment = environment_without_make(),
                                        .folder = ".",
                                        .facts = *step_facts(),
                                        .facts_file = private_file(),
                                        .extra = extra,
                                        .seconds = seconds},
                       record);
}

static void add_input(struct record *record, const char *path)
{
    if (!is_folder(path)) {
        json_set_text(&record->inputs, path, digest_file(path));
        return;
    }
    struct list names = folder_files(path);
    FOR_EACH (char, name, names)
        add_input(record, path_join(path, name));
}

int main(int argc, char **argv)
{
    const char *step = NULL, *worth = NULL, *title = NULL, *extra = "0", *timeout = "120";
    const char *log_file = NULL;
    struct list inputs = {0};
    struct arguments arguments = options_parse(argv, help,
                                               (struct option[]){{"--step", .value = &step},
                                                                 {"--points", .value = &worth},
                                                                 {"--title", .value = &title},
                                                                 {"--extra", .value = &extra},
                                                                 {"--input", .values = &inputs},
                                                                 {"--timeout", .value = &timeout},
                                                                 {"--log", .value = &log_file},
                                                                 {0}});
    if (!step || !*step || !worth)
        usage_error("--step and --points are required");
    if (arguments.operands.count)
        usage_error("check lines come from standard input, or from a command after --");

    struct record *record = record_new(step, title ? title : step, points_parse(worth, "--points"));
    points beyond = points_parse(extra, "--extra");
    double seconds = positive_number(timeout, "--timeout");
    FOR_EACH (char, input, inputs)
        add_input(record, input);
    const char *log = arguments.command.count
                          ? run_checks(record, beyond, arguments.command, seconds)
                          : read_checks(record, beyond);
    if (*log && log_file)
        file_replace(log_file, text_of(format("%s\n", log)), false);
    else if (*log)
        fprintf(stderr, "%s\n", log);
    fputs(json_pretty(record_to_json(record)).data, stdout);
    if (record->status == BROKEN)
        die("%s", record->reason);
    return 0;
}
