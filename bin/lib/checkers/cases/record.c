#include "checkers/cases/record.h"
#include "checkers/cases/dialogue.h"
#include "checkers/cases/explain.h"
#include "checkers/cases/transcript.h"
#include "checkers/cases/validator.h"
#include "checkers/cases/written.h"
#include "run/proposal.h"

struct recording {
    struct judge *judge;
    struct test_case test;
    struct outcome outcome;
    struct proposal *proposal;
};

static const char *part_path(const struct recording *recording, const char *ending)
{
    return format("%s%s", recording->proposal->name, ending);
}

static void note_sources(struct recording *recording)
{
    struct list paths = {0};
    FOR_EACH (char, ending, list_words(".in .out .ans .talk .err .args .status .files .writes")) {
        const char *path = part_path(recording, ending);
        if (is_file(path))
            list_add(&paths, path);
        FOR_EACH (char, name, is_folder(path) ? folder_files(path) : (struct list){0})
            list_add(&paths, path_join(path, name));
    }
    FOR_EACH (char, path, paths)
        list_add(&recording->proposal->sources, entry_new(path, text_of(digest_file(path)), false));
}

/* A copy of PRINTED that the comparison takes to mean just that. */
static struct text as_expected(const struct comparison *how, struct text printed)
{
    struct text expected = text_of("");
    for (size_t i = 0; i < printed.size; i++) {
        if (how->regex && printed.data[i] && strchr("\\^$.|?*+()[]{}", printed.data[i]))
            text_put(&expected, "\\");
        text_add(&expected, printed.data + i, 1);
    }
    return expected;
}

static void propose(struct recording *recording, const char *path, struct text content)
{
    list_add(&recording->proposal->files, entry_new(path, content, false));
}

/* For what someone wrote, and the solution does not match. A pattern or a choice of lines says more
 * than any one output, so no recording can stand in for it. */
static void propose_instead(struct recording *recording, const char *path, struct text content,
                            const char *difference)
{
    const struct comparison *how = &recording->judge->how;
    if ((how->regex || how->contains) && !file_holds(path, text_of("")))
        recording->proposal->problem = format(
            "%s is never overwritten under %s. Mend it, or %s to record it afresh\n%s", path,
            how->regex ? "--regex" : "--contains",
            recording->test.turns.count ? "keep only what is typed" : "empty it", difference);
    if (!recording->proposal->doubt)
        recording->proposal->doubt = "the solution does not do what the case says";
    propose(recording, path, content);
}

static void refuse(struct recording *recording, const char *difference)
{
    recording->test.hint = "";
    recording->proposal->problem =
        explain_case(recording->judge, &recording->test, &recording->outcome, difference);
}

/* A failure status is also how an uncaught exception ends, so the instructor must agree to it. */
static bool record_ending(struct recording *recording)
{
    struct ending ending = recording->outcome.ending;
    if (ending.kind == EXITED && ending.status == recording->test.status)
        return true;
    if (ending.kind != EXITED || ending.crashed || ending.signalled) {
        refuse(recording, NULL);
        return false;
    }
    recording->proposal->doubt =
        format("the solution exits with status %d, not %d", ending.status, recording->test.status);
    propose(recording, part_path(recording, ".status"), text_of(format("%d\n", ending.status)));
    return true;
}

/* What a new case's run wrote. Programs and other binary files are taken for by-products. */
static bool record_new_file(const char *name, const char *path, const struct stat *about,
                            void *context)
{
    struct recording *recording = context;
    const char *data = recording->test.files ? path_join(recording->test.files, name) : NULL;
    const char *before =
        data && exists(data) ? data : path_join(recording->judge->student->mirror.original, name);
    if (is_litter(path_base(name)))
        return false;
    if (!S_ISREG(about->st_mode) || is_executable(path))
        return true;
    struct text content = file_read(path);
    if (strlen(content.data) == content.size && !file_holds(before, content))
        propose(recording, path_join(part_path(recording, ".writes"), name),
                as_expected(&recording->judge->how, content));
    text_free(&content);
    return true;
}

static void record_files(struct recording *recording, bool is_new)
{
    const struct comparison *how = &recording->judge->how;
    const char *work = recording->judge->student->work, *writes = recording->test.writes;
    if (is_new && !writes)
        folder_walk(work, record_new_file, recording);
    FOR_EACH (char, name, writes ? folder_files(writes) : (struct list){0}) {
        const char *difference = written_compare(how, writes, work, name).difference;
        const char *path = path_join(work, name);
        if (difference && is_file(path) && path_within(path_absolute(path), path_absolute(work)))
            propose_instead(recording, path_join(writes, name), as_expected(how, file_read(path)),
                            difference);
        else if (difference)
            recording->proposal->problem = difference;
    }
}

static void record_errors(struct recording *recording, bool is_new)
{
    const struct comparison *how = &recording->judge->how;
    const char *path = recording->test.errors;
    struct text errors = recording->outcome.all_errors;
    if (is_file(path)) {
        const char *difference =
            compare(how, (struct source){path}, (struct source){.content = errors}).difference;
        if (difference)
            propose_instead(recording, path, as_expected(how, errors), difference);
    } else if (is_new && errors.size) {
        propose(recording, path, as_expected(how, errors));
    }
}

static void record_streams(struct recording *recording)
{
    struct judge *judge = recording->judge;
    struct test_case *test = &recording->test;
    bool is_new = !exists(test->answer);
    test->errors = part_path(recording, ".err"); /* so that all of them are kept */
    trial_feed(judge, test, &recording->outcome);
    if (!record_ending(recording))
        return;
    const char *difference =
        is_new ? NULL : judge_output(judge, test, &recording->outcome).difference;
    if (is_new)
        propose(recording, test->answer, as_expected(&judge->how, recording->outcome.output));
    else if (difference)
        propose_instead(recording, test->answer,
                        as_expected(&judge->how, recording->outcome.output), difference);
    record_errors(recording, is_new);
    record_files(recording, is_new);
}

static bool is_only_typed(struct list turns)
{
    FOR_EACH (struct turn, turn, turns)
        if (strspn(turn->printed.data, " \t\n") < turn->printed.size)
            return false;
    return true;
}

/* Returns whether the solution ended in a way that can be recorded. */
static bool record_transcript(struct recording *recording, const char *difference)
{
    const struct test_case *test = &recording->test;
    struct outcome *outcome = &recording->outcome;
    struct list turns = dialogue_record(recording->judge, test, outcome);
    if (outcome->verdict.difference) {
        refuse(recording, outcome->verdict.difference);
        return false;
    }
    FOR_EACH (struct turn, turn, turns)
        turn->printed = as_expected(&recording->judge->how, text_plain(turn->printed));
    struct text transcript = transcript_format(turns);
    if (strlen(transcript.data) != transcript.size)
        recording->proposal->problem = "the solution prints a NUL byte, which no transcript holds";
    else if (difference)
        propose_instead(recording, test->answer, transcript, difference);
    else if (!text_equal(transcript, file_read_typed(test->answer)))
        propose(recording, test->answer, transcript);
    return record_ending(recording);
}

static void record_dialogue(struct recording *recording)
{
    bool is_new = is_only_typed(recording->test.turns);
    const char *difference = NULL;
    if (!is_new) {
        dialogue_follow(recording->judge, &recording->test, &recording->outcome);
        struct outcome followed = recording->outcome;
        if (followed.verdict.difference)
            difference = format("%s\n%s", followed.headline, followed.verdict.difference);
    }
    if (difference) {
        outcome_free(&recording->outcome);
        recording->outcome = (struct outcome){0};
        recording->judge->cases_left++;
    }
    if (is_new || difference ? record_transcript(recording, difference) : record_ending(recording))
        record_files(recording, is_new);
}

static struct proposal *record_case(struct judge *judge, const struct test_case *test)
{
    const char *stem = substring(test->answer, (size_t)(strrchr(test->answer, '.') - test->answer));
    struct recording recording = {judge, *test, {{0}}, NEW(struct proposal, .name = stem)};
    note_sources(&recording);
    if (test->turns.count)
        record_dialogue(&recording);
    else if ((judge->interactive || test->interactive) && !exists(test->answer))
        propose(&recording, test->answer, text_of(""));
    /* What a validator finds in an answer need not be any program's output. */
    else if (!validator_of(judge, test) || !exists(test->answer))
        record_streams(&recording);
    outcome_free(&recording.outcome);
    if (recording.proposal->problem)
        recording.proposal->files = (struct list){0};
    return recording.proposal;
}

static struct list record_groups(struct judge *judge, struct list groups)
{
    struct list proposals = {0};
    judge->show_hidden = true;
    FOR_EACH (struct group, group, groups)
        judge->cases_left = judge->cases += group->cases.count;
    FOR_EACH (struct group, group, groups)
        FOR_EACH (struct test_case, test, group->cases)
            list_add(&proposals, record_case(judge, test));
    return proposals;
}

bool record_here(struct judge *judge, struct list groups, const char *build_failure, bool overwrite)
{
    if (build_failure) {
        printf("Nothing can be recorded: %s\n", build_failure);
        return false;
    }
    return proposals_apply(record_groups(judge, groups), overwrite, "add --overwrite");
}

bool lab_is_recording(struct list folders)
{
    if (!step_facts()->proposals)
        return false;
    FOR_EACH (char, folder, folders)
        if (is_in_steps_work(folder))
            return false;
    return true;
}

void record_for_lab(struct judge *judge, struct list groups, struct split *split)
{
    const struct step_facts *step = step_facts();
    FOR_EACH (struct proposal, proposal, record_groups(judge, groups))
        proposal_store(proposal, step->proposals, path_folder(step->work));
    FOR_EACH (struct group, group, groups)
        check_print(group->name, 1, split_next(split, group->weight), "");
}
