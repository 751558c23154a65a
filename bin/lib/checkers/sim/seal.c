#include "checkers/sim/seal.h"
#include "base/pattern.h"

#include <sys/random.h>

/* A delay, in the top module's time unit, that outlasts any testbench and fits in 64 bits. */
#define AFTER_EVERYTHING "(64'd1000000000000)"

/* Comments and strings are matched only so that nothing within them is. */
#define TOKENS                                                                                     \
    "//[^\\n]*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\\n]|\\\\(?s:.))*+\"|"                                \
    "(?<![\\w$])(?:\\$finish(?![\\w$])(?:\\s*\\([^()]*\\))?|endmodule\\b|wait(?![\\w$])|"          \
    "module\\s+(?:automatic\\s+|static\\s+)?\\Q%s\\E(?![\\w$]))|@"

struct seal seal_new(void)
{
    unsigned long long number;
    if (getentropy(&number, sizeof number) != 0)
        die_errno("cannot get a random number");
    return (struct seal){.finished = format("<%016llx>", number),
                         .idle = format("[%016llx]", number)};
}

/* A pattern cannot match across a byte that is not UTF-8, as in a comment in Latin-1. */
static struct text as_ascii(struct text source)
{
    struct text copy = {0};
    for (size_t i = 0; i < source.size; i++)
        text_add(&copy, source.data[i] & 0x80 ? "?" : source.data + i, 1);
    return copy;
}

struct text seal_testbench(struct seal *seal, struct text source, const char *top)
{
    pcre2_code *tokens = pattern_compile(text_of(format(TOKENS, top)), 0, "--top");
    struct text sealed = text_of(""), ascii = as_ascii(source);
    bool in_top = false;
    size_t done = 0;
    for (size_t start = 0, end; pattern_find(tokens, ascii, &start, &end); start = done = end) {
        const char *token = substring(source.data + start, end - start);
        text_add(&sealed, source.data + done, start - done);
        if (starts_with(token, "$finish")) {
            token = format("do begin $write(\"%s\"); %s; end while (0)", seal->finished, token);
            seal->can_finish = true;
        } else if (same(token, "@") || same(token, "wait")) {
            seal->can_wait = true;
        } else if (starts_with(token, "module")) {
            in_top = true;
        } else if (in_top && same(token, "endmodule")) {
            token = format("initial #" AFTER_EVERYTHING " $write(\"%s\"); endmodule", seal->idle);
            in_top = false;
            seal->required = true;
        }
        text_put(&sealed, token);
    }
    text_add(&sealed, text_string(&source) + done, source.size - done);
    return sealed;
}

static bool take(const char *word, struct text *printed)
{
    size_t size = strlen(word);
    bool found = false;
    for (char *at; (at = memmem(printed->data, printed->size, word, size)); found = true) {
        printed->size -= size;
        memmove(at, at + size, printed->size - (size_t)(at - printed->data) + 1);
    }
    return found;
}

const char *seal_take(const struct seal *seal, struct text *printed)
{
    bool finished = take(seal->finished, printed), idle = take(seal->idle, printed);
    if (finished || !seal->required || (idle && !seal->can_wait))
        return NULL;
    return idle ? "the simulation stalled: the testbench was still waiting for a signal"
                : "the simulation was ended by the design. Leave $finish to the testbench";
}
