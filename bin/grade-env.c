#include "checkers/env/action.h"
#include "run/shown.h"
#include "score/check.h"

static const char help[] =
    "usage: grade-env grade ENV [--question FILE] [--points N] [OPTION]...\n"
    "       grade-env test ENV [--question FILE] [OPTION]...\n"
    "       grade-env check ENV [--question FILE]\n"
    "       grade-env list\n"
    "\n"
    "Runs an answer in an env.json environment: a folder, or an id that `list` shows.\n"
    "\n"
    "  grade   prints check lines\n"
    "  test    shows the student what their answer prints, and scores nothing\n"
    "  check   says whether the environment and the question are sound\n"
    "\n"
    "  --question FILE   MoodleCode's JSON, or a folder of plain files\n"
    "  --input ID=FILE   an input (default: the file in work/ with its output name);\n"
    "                    may be repeated\n"
    "  --points N        what the question is worth (default: GRADE_POINTS)\n"
    "  --engine NAME     insist on host, docker or podman (default: MAKEGRADE_ENGINE, or\n"
    "                    the first engine that has the image, or the host)\n"
    "  --timeout S       seconds of CPU for one command (default 10)\n"
    "  --log FILE        the staff's log (default: env.log in a step, or standard error)\n"
    "  --unconfined      do not confine the answer on the host\n";

enum { LOG_SIZE = 64 * 1024 }; /* of each case */

static struct text staff_log;

static void keep_log(const struct question_case *each, struct action_result *done)
{
    struct text *log = &done->streams.log;
    text_printf(&staff_log, "== %s\n%s\n%s\n", each->name,
                excerpt_of(text_string(log), log->size, LOG_SIZE),
                done->stopped ? done->stopped : "");
    text_free(log);
    text_free(&done->streams.output);
    text_free(&done->streams.feedback);
}

static char *paragraphs(struct list texts)
{
    struct list present = {0};
    FOR_EACH (char, text, texts)
        if (*text)
            list_add(&present, text);
    return list_join(present, "\n");
}

static double grade_case(const struct action *action, const struct question_case *each,
                         const char **note)
{
    struct action_result done = action_perform(action, each);
    struct text *feedback = &done.streams.feedback;
    struct score score = done.stopped
                             ? (struct score){0, done.stopped, done.errors}
                             : score_case(action->json, done.values, &done.streams, each->where);
    const char *printed = paragraphs(
        LIST(score.printed, excerpt_of(text_string(feedback), feedback->size, NOTE_SIZE)));
    /* Every case compiles afresh, and the student need not read the same errors each time. */
    static const char *earlier = "";
    if (score.fraction < 1 && strchr(printed, '\n') && same(printed, earlier))
        printed = "(the same messages as above)";
    else if (score.fraction < 1)
        earlier = printed;
    *note = student_explain(action->box->student, score.fraction < 1 ? score.advice : "", printed);
    text_printf(&done.streams.log, "score: %g\n", score.fraction);
    keep_log(each, &done);
    return score.fraction;
}

static void grade(const struct action *action, points whole)
{
    const struct question *question = action->question;
    bool weighted = same(question->method, "weighted"), lowest = same(question->method, "lowest");
    struct split split = {.whole = whole};
    struct list notes = {0}, remarks = {0};
    double overall = lowest;
    FOR_EACH (struct question_case, each, question->cases)
        split_count(&split, each->weight);
    FOR_EACH (struct question_case, each, question->cases) {
        const char *note;
        double fraction = grade_case(action, each, &note);
        if (weighted)
            check_print(each->name, fraction, split_next(&split, each->weight), note);
        if (fraction >= 1 && *note)
            list_add_new(&remarks, note);
        if (fraction < 1)
            list_add(&notes, question->cases.count > 1
                                 ? format("%s (%.4g%%): %s", each->name, 100 * fraction, note)
                                 : note);
        overall = lowest == (fraction < overall) ? fraction : overall;
    }
    if (!weighted)
        check_print(question->cases.count > 1
                        ? format("The %s of %zu cases", question->method, question->cases.count)
                        : action->environment->name,
                    overall, (double)whole / POINT, paragraphs(notes));
    FOR_EACH (char, remark, remarks)
        check_print_note(remark);
}

static void try_out(const struct action *action)
{
    struct action_result done = action_perform(action, &action->question->shared);
    struct text *shown = done.streams.feedback.size ? &done.streams.feedback : &done.streams.output;
    const char *text = paragraphs(LIST(excerpt_of(text_string(shown), shown->size, LOG_SIZE),
                                       done.errors, done.stopped ? done.stopped : ""));
    if (is_checkers_stream(1))
        student_note(action->box->student, text);
    else if (*text)
        puts(replaced(text, format("%s/", action->box->student->work), ""));
    keep_log(&action->question->shared, &done);
}

static void list_environments(void)
{
    struct list seen = {0};
    FOR_EACH (char, folder, environment_search_path()) {
        FOR_EACH (char, id, folder_names(folder)) {
            const char *path = format("%s/%s/env.json", folder, id), *error;
            jv json;
            if (!is_file(path) || list_has(seen, id))
                continue;
            struct text text = file_read(path);
            list_add(&seen, id);
            printf("%-16s %s\n", id,
                   json_parse(text.data, text.size, &json, &error)
                       ? excerpt_line(json_get_text(json, "name", id))
                       : "(not valid JSON)");
        }
    }
}

/* `make try-STEP` runs in work/, so a file of the lab is looked for in the folder above first. */
static const char *labs_path(const char *path)
{
    const char *work = step_facts()->work,
               *above = work && path ? path_join(path_folder(work), path) : NULL;
    return above && exists(above) ? above : path;
}

static void write_log(const char *path, bool grading)
{
    if (path || (grading && step_facts()->work))
        file_replace(path ? path : "env.log", staff_log, false);
    else if (grading)
        fputs(staff_log.data, stderr);
}

int main(int argc, char **argv)
{
    const char *path = NULL, *worth = NULL, *timeout = NULL, *log = NULL,
               *engine = variable_or("MAKEGRADE_ENGINE", "");
    struct list inputs = {0};
    bool unconfined = false;
    struct list operands =
        options_operands(argv, help,
                         OPTIONS({"--question", .value = &path}, {"--input", .values = &inputs},
                                 {"--points", .value = &worth}, {"--engine", .value = &engine},
                                 {"--timeout", .value = &timeout}, {"--log", .value = &log},
                                 {"--unconfined", .flag = &unconfined}));
    const char *verb = operands.count ? operands.items[0] : "";
    if (same(verb, "list") && operands.count == 1) {
        list_environments();
        return 0;
    }
    if (operands.count != 2 || !list_has(LIST("grade", "test", "check"), verb))
        usage_error("say what to do, and with which environment");
    struct environment environment = environment_load(labs_path(operands.items[1]));
    struct question question = question_load(&environment, labs_path(path), !same(verb, "test"));
    if (same(verb, "check")) {
        printf("%s is sound%s\n", environment.label,
               path ? format(", and so is %s, with %zu case(s)", path, question.cases.count) : "");
        return 0;
    }

    struct action action = {&environment, &question, .json = environment_action(&environment, verb),
                            .grading = same(verb, "grade")};
    points whole = action.grading ? points_to_share(worth) : 0;
    if (json_is(action.json, JV_KIND_NULL))
        die("%s: action.test is missing", environment.label);
    if (action.grading && !path)
        score_check_model(action.json, question.shared.values, "without --question");
    action.answer = answer_read(&environment, question.shared.values, inputs, student_new()->work);
    if (action.answer.sought.count && !action.answer.found)
        say("warning: there is no %s, so the environment's default answer is used",
            list_join(action.answer.sought, " or "));
    action.box = box_choose(*engine ? engine : NULL, json_get_text(action.json, "image", NULL),
                            json_get_text(action.json, "copyTo", "/"), unconfined);
    if (timeout)
        action.box->student->limits.seconds = positive_number(timeout, "--timeout");
    text_printf(&staff_log, "%s runs on %s\n", environment.name, action.box->description);
    if (action.grading)
        grade(&action, whole);
    else
        try_out(&action);
    write_log(log, action.grading);
    return 0;
}
