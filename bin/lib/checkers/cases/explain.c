#include "checkers/cases/explain.h"
#include "run/advice.h"
#include "run/shown.h"

static void add_labelled(struct text *note, const char *label, const char *text)
{
    if (*text)
        text_printf(note, "\n%-9s %s", label, replaced(text, "\n", "\n          "));
}

static struct student view_of(const struct judge *judge)
{
    struct student view = *judge->student;
    view.secret = !judge->show_hidden && view.work_is_secret;
    return view;
}

const char *explain_case(const struct judge *judge, const struct test_case *test,
                         struct outcome *outcome, const char *difference)
{
    struct student view = view_of(judge);
    struct text details = text_of(difference ? difference : "");
    struct stat answer;
    if (!test->turns.count && stat(test->answer, &answer) == 0 &&
        outcome->output.size < (size_t)answer.st_size)
        advise_on_buffer(&view, outcome->ending);
    const char *headline = difference ? "" : student_ending(&view, outcome->ending);
    if (outcome->headline)
        headline = outcome->headline;
    if (!difference && outcome->ending.kind == EXITED && test->status && !view.secret)
        headline = format("%s, but %d is expected", *headline ? headline : "exited with status 0",
                          test->status);
    if (!*headline && view.secret)
        headline = difference ? "the output is wrong" : "the exit status is wrong";
    add_labelled(&details, "command:",
                 test->arguments.count ? format("%s %s", list_join(judge->command, " "),
                                                list_join(test->arguments, " "))
                                       : "");
    add_labelled(&details,
                 "input:", excerpt_of(outcome->input.data, outcome->input.size, SHOWN_INPUT));
    if (test->turns.count)
        add_labelled(&details, "so far:",
                     excerpt_of(text_string(&outcome->output), outcome->output.size, SHOWN_ERRORS));
    else if (!difference || judge->how.contains || judge->comparer || outcome->remark)
        add_labelled(&details, "output:",
                     excerpt_of(text_string(&outcome->output), outcome->output.size, SHOWN_INPUT));
    add_labelled(&details, "errors:", excerpt_finish(&outcome->errors));
    struct text note =
        text_of(student_explain(&view, headline, details.data + (details.data[0] == '\n')));
    add_labelled(&note, "hint:", test->hint);
    return note.data;
}

const char *explain_acceptance(const struct judge *judge, const struct outcome *outcome)
{
    struct student view = view_of(judge);
    const char *headline =
        outcome->verdict.fraction < 1 ? "accepted, but not with the full score" : "";
    return student_explain(&view, headline, outcome->remark);
}
