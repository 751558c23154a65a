#include "base/region.h"
#include "base/list.h"

#define BLANKS " \t"
#define COMMENT_LETTERS "#/*-%;!<({'="

enum kind { PLAIN, BEGIN, END, STUB };

struct line {
    const char *text, *ending;
    const char *opener; /* the indentation and the comment's start */
    const char *closer; /* of a block comment, with the space before it; or "" */
    const char *words;  /* between them */
};

static struct line split_comment(const char *text, const char *ending)
{
    static const char *const closers[] = {"*/", "-->", "*)", "-}"};
    size_t indent = strspn(text, BLANKS), marks = strspn(text + indent, COMMENT_LETTERS);
    struct line line = {text, ending, substring(text, indent + marks), "", ""};
    if (!marks)
        return line;
    char *words = trimmed(text + indent + marks);
    bool is_block = strpbrk(line.opener, "*<{") != NULL;
    for (size_t i = 0; i < sizeof closers / sizeof *closers && is_block && !*line.closer; i++) {
        if (ends_with(words, closers[i])) {
            words[strlen(words) - strlen(closers[i])] = '\0';
            line.closer = format(" %s", closers[i]);
        }
    }
    line.words = trimmed(words);
    return line;
}

const char *comment_words(const char *line)
{
    return split_comment(line, "").words;
}

/* What follows PHRASE at the start of TEXT, whatever its case and separators; or NULL. */
static const char *past(const char *text, const char *phrase)
{
    for (; *phrase; phrase++) {
        if (*phrase == ' ')
            text += strspn(text, BLANKS "_-");
        else if (toupper((unsigned char)*text++) != *phrase)
            return NULL;
    }
    return text;
}

/* Generous, since a marker that is missed gives an answer away. Only capitals may run on into
 * other words: "# end solution search here" is prose. */
static bool is_marker(const char *words, const char *verb, struct region_kind region)
{
    const char *noun = past(words, verb), *rest = noun ? past(noun, region.noun) : NULL;
    if (!rest)
        return false;
    rest += region.in_cell && toupper((unsigned char)*rest) == 'S';
    bool in_capitals = true;
    for (const char *at = words; at < rest; at++)
        in_capitals &= !islower((unsigned char)*at);
    return in_capitals ? !isalnum((unsigned char)*rest)
                       : !rest[strspn(rest, BLANKS COMMENT_LETTERS ">:.")];
}

static enum kind kind_of(struct line line, struct region_kind region)
{
    const char *words =
        !*line.words && region.in_cell ? line.text + strlen(line.opener) : line.words;
    if (region.is_answer && starts_with(line.words, "STUB:"))
        return STUB;
    return is_marker(words, "BEGIN ", region) ? BEGIN
           : is_marker(words, "END ", region) ? END
                                              : PLAIN;
}

static bool closes_a_string(const char *rest)
{
    for (const char *quote = "\"'`"; *quote; quote++) {
        bool odd = false;
        for (const char *at = rest; *at; at++)
            odd ^= *at == *quote;
        if (odd)
            return true;
    }
    return false;
}

/* After code, or in a comment style that we do not know. To pass over it would leave the answer. */
static bool has_stray_marker(const char *text, struct region_kind region)
{
    bool opens_comment = false;
    for (const char *at = text; *at; at++) {
        bool marker =
            (starts_with(at, "BEGIN ") && starts_with(at + strlen("BEGIN "), region.noun)) ||
            (starts_with(at, "END ") && starts_with(at + strlen("END "), region.noun)) ||
            (opens_comment && (is_marker(at, "BEGIN ", region) || is_marker(at, "END ", region)));
        if (marker && (at == text || !isalnum((unsigned char)at[-1])) && !closes_a_string(at))
            return true;
        if (!strchr(BLANKS, *at))
            opens_comment = strchr("#/*-%", *at) != NULL;
    }
    return false;
}

struct state {
    struct redaction made;
    struct region_kind region;
    const char *label;
    long number, begun_at; /* 0 outside a block */
    struct line begin;
    bool stubbed;
};

static void add_stub(struct state *state, struct line line)
{
    const char *code = line.words + strlen("STUB:");
    if (!state->begun_at)
        die("%s, line %ld: STUB: must stand between BEGIN SOLUTION and END SOLUTION", state->label,
            state->number);
    text_printf(&state->made.template, "%.*s%s%s", *code ? (int)strspn(line.text, BLANKS) : 0,
                line.text, code + (*code == ' '), line.ending);
    state->stubbed = true;
}

static void begin_block(struct state *state, struct line line)
{
    if (state->begun_at)
        die("%s, line %ld: BEGIN %s inside the block that began at line %ld. End that first",
            state->label, state->number, state->region.noun, state->begun_at);
    state->begun_at = state->number;
    state->begin = line;
    state->stubbed = false;
}

static void add_usual_stub(struct state *state, const char *ending)
{
    struct line begin = state->begin;
    if (!state->region.stub) {
        text_printf(&state->made.template, "%s TODO: your code goes here%s%s", begin.opener,
                    begin.closer, ending);
        return;
    }
    const char *indent = substring(begin.text, strspn(begin.text, BLANKS));
    text_printf(&state->made.template, "%s%s%s", indent,
                replaced(state->region.stub, "\n", format("\n%s", indent)), ending);
}

static void end_block(struct state *state, struct line line)
{
    if (!state->begun_at)
        die("%s, line %ld: END %s has no BEGIN %s above it", state->label, state->number,
            state->region.noun, state->region.noun);
    if (state->region.is_answer && !state->stubbed)
        add_usual_stub(state, line.ending);
    state->begun_at = 0;
    state->made.blocks++;
}

static void take_line(struct state *state, struct line line)
{
    enum kind kind = kind_of(line, state->region);
    if (kind == PLAIN && has_stray_marker(line.text, state->region))
        die("%s, line %ld: a %s marker must be a comment on a line of its own", state->label,
            state->number, folded(state->region.noun));
    if (kind != PLAIN && !*line.closer &&
        (strstr(line.opener, "/*") || strstr(line.opener, "<!--")) && !strstr(line.opener, "//") &&
        !strstr(line.text, "*/"))
        die("%s, line %ld: close a marker's comment on the same line", state->label, state->number);
    text_printf(&state->made.removed, "%s\n", kind == PLAIN && state->begun_at ? line.text : "");
    if (kind == BEGIN)
        begin_block(state, line);
    else if (kind == END)
        end_block(state, line);
    else if (kind == STUB)
        add_stub(state, line);
    else if (!state->begun_at)
        text_printf(&state->made.template, "%s%s", line.text, line.ending);
}

struct redaction redact(struct text source, struct region_kind kind, const char *label)
{
    const char *at = text_string(&source);
    struct state state = {.region = kind, .label = label};
    if (strlen(at) != source.size || !strcasestr(at, list_words(kind.noun).items[0]))
        return (struct redaction){.template = source};
    text_put(&state.made.template, starts_with(at, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "");
    for (at += state.made.template.size; *at;) {
        size_t size = strcspn(at, "\r\n");
        size_t ending = starts_with(at + size, "\r\n") ? 2 : at[size] != '\0';
        state.number++;
        take_line(&state, split_comment(substring(at, size), substring(at + size, ending)));
        at += size + ending;
    }
    if (state.begun_at)
        die("%s, line %ld: BEGIN %s has no END %s below it", label, state.begun_at, kind.noun,
            kind.noun);
    return state.made;
}
