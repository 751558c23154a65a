#include "checkers/command/checker.h"
#include "base/event.h"
#include "base/spawn.h"
#include "run/run.h"
#include "run/script.h"
#include "score/tally.h"

#include <sys/statvfs.h>

enum { LOG_SIZE = 64 * 1024 };

/* Returns the first fault. */
static const char *take_events(const char *path, struct tally *tally)
{
    const char *fault = NULL;
    if (!is_file(path))
        return "one of makegrade's programs could not report back; is the disk full?";
    struct text events = file_read(path);
    for (char *event = events.data; event < events.data + events.size; event += strlen(event) + 1) {
        if (*event == EVENT_NOTE)
            tally_note(tally, event + 1);
        if (*event == EVENT_FAULT && !fault)
            fault = excerpt_of(event + 1, strlen(event + 1), NOTE_SIZE);
        tally->record->cut_short |= *event == EVENT_CUT_SHORT;
    }
    return fault;
}

static const char *machine_fault(struct list command, const char *folder, const char *log)
{
    struct statvfs disk;
    const char *tool = script_missing_tool(log, command, folder);
    if (tool)
        return format("%s is not installed, or is not on PATH", tool);
    if (statvfs(folder, &disk) == 0 && disk.f_blocks && disk.f_bavail * disk.f_frsize < 64 * 1024)
        return "the disk is full";
    return NULL;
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
}

char *checker_run(struct checker checker, struct record *record)
{
    struct excerpt log = {.limit = LOG_SIZE};
    struct tally tally = {record, record->max_score + checker.extra, "the checker's output", &log};
    const char *work = checker.facts.work;
    if (work)
        tally.folders = LIST(format("%s/", work), format("%s/", path_folder(work)));
    char *events = format("%s" EVENTS_SUFFIX, checker.facts_file);
    folder_remove_at_end(events);
    folder_remove_at_end(checker.facts_file);
    mode_t mask = umask(077);
    file_create(events, (struct text){0}, false);
    umask(mask);
    environment_set(&checker.environment, "GRADE_POINTS", points_text(tally.expected));
    /* Gradescope's machines have half a processor. */
    double deadline = checker.facts.deadline;
    checker.facts.seconds = deadline > 0 ? fmin(checker.seconds, deadline / 2) : checker.seconds;
    /* Student code can read a command line, which may hold answers, but not an environment. */
    struct list command = checker.argv;
    if (command.count == 3 && same(command.items[0], "sh") && same(command.items[1], "-c")) {
        command = LIST(command.items[2]);
        environment_set(&checker.environment, "GRADE_SCRIPT", command.items[0]);
        checker.argv = LIST("/bin/sh", "-c", "eval \"unset GRADE_SCRIPT; $GRADE_SCRIPT\"");
    }
    struct ending ending = run_command(&(struct run){
        .argv = checker.argv,
        .environment = checker.environment,
        .folder = checker.folder,
        .input = -1,
        .out = {.take = tally_feed, .context = &tally},
        .err = {.take = excerpt_add, .context = &log},
        .limits = {.seconds = checker.seconds, .deadline = deadline},
        .trusted = true,
        .facts = &checker.facts,
        .facts_file = checker.facts_file,
    });
    const char *fault = take_events(events, &tally);
    conclude(&tally, ending);
    char *logged = excerpt_finish(&log);
    if (fault || (fault = machine_fault(command, checker.folder, logged)))
        record_void(record, BROKEN, fault);
    return logged;
}
