#include "checkers/cases/trial.h"
#include "base/sheet.h"
#include "run/meter.h"
#include "run/shown.h"

/* A run that only waits is ended after 2 * (its limit + this) seconds of wall clock. */
#define SLEEPERS_GRACE 0.5

const char *trial_build(struct student *student, const char *command)
{
    char *printed;
    student->limits.seconds = long_run_seconds();
    student->input_is_open = true;
    struct ending ending = student_run_quietly(student, LIST("/bin/sh", "-c", command), &printed);
    struct student view = student_before_input(student);
    if (ending.status == 127)
        student_require_first_program(student, "/bin/sh", command);
    if (ending.status != 0)
        return student_explain(&view, format("the build %s", student_ending(&view, ending)),
                               printed);
    student_note(&view, printed);
    student_keep_copy(student);
    return NULL;
}

/* Endless loops in early cases must not use up the step, so time is reserved for each later one. */
static double seconds_for_next(struct judge *judge)
{
    double budget = step_facts()->seconds, kept = 0.4 * budget / (double)judge->cases;
    double used = reaped_seconds() + (double)clock() / CLOCKS_PER_SEC + judge->seconds_slept;
    double each = kept + (judge->seconds_slept > 0 ? fmin(kept, SLEEPERS_GRACE) : 0);
    double spare = 0.9 * budget - used - each * (double)--judge->cases_left;
    if (!budget || spare >= judge->seconds)
        return judge->seconds;
    /* A case gets a little less than was reserved for it, since ending a run takes time too. */
    return fmin(judge->seconds, fmax(1, floor(fmax(spare, 0.75 * kept) * 10)) / 10);
}

/* An input saved on Windows must read like a clean one. */
struct text trial_read(const struct judge *judge, const char *path)
{
    struct text raw = path ? file_read(path) : text_of("");
    if (!judge->how.exact)
        sheet_refuse_utf16(raw.data, raw.size, path);
    if (judge->how.exact || strlen(raw.data) != raw.size)
        return raw;
    struct text plain = text_plain(raw);
    text_free(&raw);
    return plain;
}

/* A build may have left a folder where the file goes, or a file where its folder does. */
static void place_data(struct entry *entry, const char *work)
{
    char *path = path_join(work, entry->name);
    while (!is_folder(path_folder(path)))
        path = path_folder(path);
    folder_remove(path);
    mode_t mask = umask(USUAL_MASK);
    entry_write(entry, work);
    umask(mask);
    text_free(&entry->content);
}

static void keep_errors(void *context, const char *data, size_t size)
{
    struct outcome *outcome = context;
    excerpt_add(&outcome->errors, data, size);
    text_add(&outcome->all_errors, data, size);
}

void trial_run(struct judge *judge, const struct test_case *test, struct run run,
               struct outcome *outcome)
{
    struct list data = test->files ? entries_from_folder(test->files) : (struct list){0};
    student_restore_copy(judge->student);
    FOR_EACH (struct entry, entry, data)
        place_data(entry, judge->student->work);
    list_extend(&run.argv, judge->command);
    list_extend(&run.argv, test->arguments);
    outcome->errors.limit = SHOWN_ERRORS;
    run.err = (struct sink){.take = excerpt_add, .context = &outcome->errors};
    if (test->errors)
        run.err = (struct sink){.take = keep_errors, .context = outcome};
    judge->student->limits.seconds = seconds_for_next(judge);
    judge->student->input_is_open = !test->hidden;
    judge->student->work_is_secret |= test->hidden;
    outcome->ending = student_run(judge->student, run);
    if (outcome->ending.kind == CUT_SHORT)
        judge->seconds_slept += judge->student->limits.seconds + SLEEPERS_GRACE;
}

static void require_printable(const struct judge *judge, const char *expected)
{
    struct stat about;
    double most_mib = judge->student->limits.output_mib;
    if (expected && stat(expected, &about) == 0 && (double)about.st_size > most_mib * MIB)
        die("%s is larger than the %g MiB that student code may print. Raise the step's `printed`",
            expected, most_mib);
}

void trial_feed(struct judge *judge, const struct test_case *test, struct outcome *outcome)
{
    require_printable(judge, test->answer);
    require_printable(judge, test->errors);
    outcome->input = trial_read(judge, test->input);
    trial_run(judge, test,
              (struct run){.feed = &outcome->input,
                           .out = {.take = sink_to_text, .context = &outcome->output}},
              outcome);
}

bool trial_ended_well(const struct test_case *test, const struct outcome *outcome)
{
    return outcome->ending.kind == EXITED && outcome->ending.status == test->status;
}

void outcome_free(struct outcome *outcome)
{
    text_free(&outcome->input);
    text_free(&outcome->output);
    text_free(&outcome->all_errors);
    text_free(&outcome->errors.head);
    text_free(&outcome->errors.tail);
}
