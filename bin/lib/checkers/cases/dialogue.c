#include "checkers/cases/dialogue.h"
#include "checkers/cases/transcript.h"

/* A file's end is met by every read and a terminal's by one, but some libraries look twice. */
enum { REPEATED_ENDS = 3 };

struct dialogue {
    const struct judge *judge;
    struct outcome *outcome;
    struct terminal terminal;
    struct list script, heard; /* turns */
    bool recording;
    int repeated_ends;
};

static const struct turn *next_turn(const struct dialogue *dialogue)
{
    return dialogue->script.items[dialogue->heard.count];
}

static size_t lines_to_type(const struct dialogue *dialogue)
{
    return dialogue->script.count - 1 - dialogue->heard.count;
}

static bool input_has_ended(const struct dialogue *dialogue)
{
    size_t done = dialogue->heard.count;
    return done && !((const struct turn *)dialogue->heard.items[done - 1])->typed;
}

static bool is_blank(const char *start, size_t size)
{
    return strspn(start, " \t\r\n") >= size;
}

static size_t start_of_last_line(struct text text)
{
    while (text.size && text.data[text.size - 1] != '\n')
        text.size--;
    return text.size;
}

static bool ends_in_prompt(struct text text)
{
    size_t start = start_of_last_line(text);
    return !is_blank(text.data + start, text.size - start);
}

static struct text after_line_ends(struct text text)
{
    size_t size = strspn(text.data, "\r\n");
    return (struct text){text.data + size, text.size - size};
}

/* After an empty line for each line of the conversation so far, by which lines are numbered. */
static struct text in_place(const struct dialogue *dialogue, struct text part)
{
    struct text said = dialogue->outcome->output, placed = text_of("");
    for (size_t i = 0; i < said.size; i++)
        if (said.data[i] == '\n')
            text_put(&placed, "\n");
    text_add(&placed, part.data, part.size);
    return placed;
}

static const char *difference_of(const struct comparison *how, struct text expected,
                                 struct text actual)
{
    return compare(how, (struct source){.content = expected}, (struct source){.content = actual})
        .difference;
}

static const char *find_difference(const struct dialogue *dialogue, struct text expected,
                                   struct text actual)
{
    const struct comparison *how = &dialogue->judge->how;
    /* The end of input takes a line in a transcript, and none on the screen. */
    if (input_has_ended(dialogue)) {
        expected = after_line_ends(expected);
        actual = after_line_ends(actual);
    }
    const char *difference = difference_of(how, expected, actual);
    if (!difference)
        return NULL;
    expected = in_place(dialogue, expected);
    actual = in_place(dialogue, actual);
    const char *numbered = difference_of(how, expected, actual);
    text_free(&expected);
    text_free(&actual);
    return numbered ? numbered : difference;
}

struct mistake {
    const char *kind;    /* tells nothing of a hidden case; NULL if there is no mistake */
    const char *details; /* may be "" */
};

static struct mistake check_printed(const struct dialogue *dialogue, struct text expected,
                                    struct text actual)
{
    const char *difference = find_difference(dialogue, expected, actual);
    return (struct mistake){difference ? "the program printed something else" : NULL, difference};
}

static const char *expectation(const char *label, struct text printed)
{
    const char *shown = excerpt_of(printed.data, printed.size, SHOWN_INPUT);
    return *shown ? format("%-9s %s", label, replaced(shown, "\n", "\n          ")) : "";
}

static struct mistake check_question(const struct dialogue *dialogue)
{
    struct text expected = next_turn(dialogue)->printed, actual = dialogue->terminal.shown;
    bool is_silent = is_blank(actual.data, actual.size), must_ask = ends_in_prompt(expected);
    if (dialogue->judge->any_prompt) {
        /* A question may have a line to itself. */
        while (must_ask && actual.size && is_blank(actual.data + actual.size - 1, 1))
            actual.size--;
        actual.size = start_of_last_line(actual);
        expected.size = start_of_last_line(expected);
    }
    struct mistake mistake = check_printed(dialogue, expected, actual);
    if (is_silent && (mistake.kind || (must_ask && dialogue->judge->any_prompt)))
        return (struct mistake){must_ask ? "the program waited for input without asking for it"
                                         : "the program waited for input instead of printing",
                                expectation("expected:", next_turn(dialogue)->printed)};
    return mistake;
}

static void hear(struct dialogue *dialogue, const char *typed)
{
    struct turn *turn = NEW(struct turn, .typed = typed ? format("%s", typed) : NULL);
    text_add(&turn->printed, dialogue->terminal.shown.data, dialogue->terminal.shown.size);
    text_add(&dialogue->outcome->output, turn->printed.data, turn->printed.size);
    list_add(&dialogue->heard, turn);
}

static void note_mistake(struct dialogue *dialogue, struct mistake mistake)
{
    dialogue->outcome->headline = mistake.kind;
    dialogue->outcome->verdict =
        mistake.kind ? (struct verdict){mistake.details, 0} : (struct verdict){NULL, 1};
}

static struct mistake asked_too_often(const struct dialogue *dialogue)
{
    const char *rest = expectation("expected:", next_turn(dialogue)->printed);
    return (struct mistake){"the program asked for input once too often",
                            format("%s%-9s the program ends", *rest ? format("%s\n", rest) : "",
                                   *rest ? "and then:" : "expected:")};
}

static bool on_wait(void *context, bool certain)
{
    struct dialogue *dialogue = context;
    if (!certain && (dialogue->recording || !lines_to_type(dialogue)))
        return true;
    if (!lines_to_type(dialogue) && input_has_ended(dialogue) && !dialogue->terminal.shown.size &&
        dialogue->repeated_ends++ < REPEATED_ENDS) {
        terminal_type(&dialogue->terminal, NULL);
        return true;
    }
    struct mistake mistake = !lines_to_type(dialogue) ? asked_too_often(dialogue)
                             : dialogue->recording    ? (struct mistake){0}
                                                      : check_question(dialogue);
    if (mistake.kind && certain)
        note_mistake(dialogue, mistake);
    if (mistake.kind)
        return !certain;
    const char *typed = next_turn(dialogue)->typed;
    hear(dialogue, typed);
    text_printf(&dialogue->outcome->output, "<<%s>>\n", typed ? typed : END_OF_INPUT);
    terminal_type(&dialogue->terminal, typed);
    return true;
}

static struct mistake ended_too_soon(const struct dialogue *dialogue)
{
    return (struct mistake){dialogue->heard.count ? "the program ended instead of asking again"
                                                  : "the program ended without asking for input",
                            expectation("expected:", next_turn(dialogue)->printed)};
}

/* A program that knows when it has read enough need not look for an end that nothing asks for. */
static struct mistake check_ending(const struct dialogue *dialogue)
{
    const struct turn *turn = next_turn(dialogue);
    bool only_end_is_left =
        lines_to_type(dialogue) == 1 && !turn->typed && !ends_in_prompt(turn->printed);
    if (dialogue->terminal.unread && !input_has_ended(dialogue))
        return (struct mistake){"the program ended without reading what was typed", ""};
    if (lines_to_type(dialogue) && (dialogue->recording || !only_end_is_left))
        return ended_too_soon(dialogue);
    if (dialogue->recording)
        return (struct mistake){0};
    struct text rest = text_of("");
    for (size_t i = dialogue->heard.count; i < dialogue->script.count; i++) {
        turn = dialogue->script.items[i];
        text_add(&rest, turn->printed.data, turn->printed.size);
    }
    struct mistake mistake = check_printed(dialogue, rest, dialogue->terminal.shown);
    text_free(&rest);
    return mistake;
}

static struct list converse(struct judge *judge, const struct test_case *test,
                            struct outcome *outcome, bool recording)
{
    struct dialogue dialogue = {judge, outcome, {on_wait, &dialogue}, test->turns, {0}, recording};
    outcome->judged = true;
    trial_run(judge, test, (struct run){.terminal = &dialogue.terminal}, outcome);
    /* A crash or a limit says more than what is then missing. */
    struct ending ending = outcome->ending;
    if (ending.kind == EXITED &&
        (ending.status == test->status || !(ending.crashed || ending.signalled)))
        note_mistake(&dialogue, check_ending(&dialogue));
    if (ending.kind != CUT_SHORT)
        judge->seconds_slept += dialogue.terminal.doubted;
    hear(&dialogue, NULL);
    text_free(&dialogue.terminal.shown);
    return dialogue.heard;
}

void dialogue_follow(struct judge *judge, const struct test_case *test, struct outcome *outcome)
{
    struct list heard = converse(judge, test, outcome, false);
    transcript_free(&heard);
}

struct list dialogue_record(struct judge *judge, const struct test_case *test,
                            struct outcome *outcome)
{
    return converse(judge, test, outcome, true);
}
