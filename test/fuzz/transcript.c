/* The input is a transcript, and then what a program printed. */
#include "checkers/cases/transcript.h"
#include "fuzz.h"

struct parsing {
    struct text content;
    struct list turns;
};

static void parse(void *context)
{
    struct parsing *parsing = context;
    parsing->turns = transcript_parse(parsing->content, "a.talk");
}

static void assert_reads_as(struct text content, struct list turns)
{
    struct list again = transcript_parse(content, "a.talk");
    assert(again.count == turns.count);
    for (size_t i = 0; i < turns.count; i++) {
        const struct turn *ours = turns.items[i], *theirs = again.items[i];
        assert(text_equal(ours->printed, theirs->printed));
        assert(ours->typed ? theirs->typed && same(ours->typed, theirs->typed) : !theirs->typed);
    }
    transcript_free(&again);
}

/* Whatever a program prints, a recording of it must not read as something typed. */
static void assert_can_be_recorded(struct text input)
{
    struct text printed = text_of(format("> %s", text_plain(input).data));
    struct list turns = {0};
    list_add(&turns, NEW(struct turn, printed, "<typed>"));
    list_add(&turns, NEW(struct turn, printed));
    assert_reads_as(transcript_format(turns), turns);
}

void examine(struct text input)
{
    struct parsing parsing = {text_of("\n")}; /* so that no byte-order mark comes first */
    struct text plain = text_plain(input);
    assert_can_be_recorded(input);
    if (refuses(parse, &(struct parsing){input}))
        return;
    text_add(&parsing.content, plain.data, plain.size);
    parse(&parsing);
    assert_reads_as(as_on_windows(parsing.content), parsing.turns);
    assert_reads_as(transcript_format(parsing.turns), parsing.turns);
}
