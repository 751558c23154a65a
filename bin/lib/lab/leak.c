#include "lab/leak.h"

/* In characters other than blanks. Anything shorter turns up by chance. */
enum { RUN_LINES = 3, RUN_SIZE = 40, LONG_RUN_SIZE = 100, BLOCK_SIZE = 20 };
enum { SHORT_FILE_SIZE = 8, LONG_FILE_SIZE = 24 };

struct line {
    const char *squashed; /* no blanks, no leading comment marks; "" if it says nothing */
    long number;
    bool comment;
};

/* Lines, and their text run together. */
struct haystack {
    struct text text;
    struct list lines;
};

struct indexed {
    const struct entry *entry;
    struct text plain;
    struct haystack code, everything, exact;
};

static bool is_boilerplate(const char *line, const char *squashed)
{
    static const char *const starts[] = {"import ", "from ",   "#include", "using ",    "package ",
                                         "#pragma", "#ifndef", "#endif",   "`timescale"};
    static const char *const whole[] = {
        "return0", "intmain", "if__name__", "publicstaticvoidmain", "@Override", "endmodule"};
    size_t letters = 0;
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (starts_with(line, starts[i]))
            return true;
    for (size_t i = 0; i < sizeof whole / sizeof *whole; i++)
        if (starts_with(squashed, whole[i]))
            return true;
    for (const char *at = squashed; *at; at++)
        letters += isalnum((unsigned char)*at) != 0;
    return letters == 0 || list_has(LIST("else", "else:", "}else{", "end", "break;"), squashed);
}

static char *without_blanks(const char *text)
{
    char *squashed = format("%s", text), *out = squashed;
    for (; *text; text++)
        if (!isspace((unsigned char)*text))
            *out++ = *text;
    *out = '\0';
    return squashed;
}

static struct list lines_of(struct text content, bool exact)
{
    struct list lines = {0};
    struct text plain = text_plain(content);
    long number = 0;
    for (char *rest = plain.data, *text; (text = strsep(&rest, "\n"));) {
        struct line *line = allocate(sizeof *line);
        text += strspn(text, " \t");
        const char *bare = text + strspn(text, "#/*-%;> \t");
        line->number = ++number;
        line->comment = starts_with(text, "//") || starts_with(text, "/*") ||
                        (bare > text && strchr(" \t", bare[-1]));
        line->squashed = without_blanks(exact ? text : bare);
        if (*line->squashed && (exact || !(is_boilerplate(text, line->squashed) ||
                                           is_boilerplate(bare, line->squashed))))
            list_add(&lines, line);
    }
    text_free(&plain);
    return lines;
}

static struct haystack haystack_of(struct list lines, bool with_comments)
{
    struct haystack haystack = {.text = text_of("")};
    FOR_EACH (struct line, line, lines) {
        if (with_comments || !line->comment) {
            text_put(&haystack.text, line->squashed);
            list_add(&haystack.lines, line);
        }
    }
    return haystack;
}

/* The line at which NEEDLE starts, or 0. */
static long find_in(const struct haystack *haystack, const char *needle)
{
    const char *found = strstr(haystack->text.data, needle);
    size_t passed = 0;
    FOR_EACH (struct line, line, haystack->lines)
        if (!found || haystack->text.data + (passed += strlen(line->squashed)) > found)
            return found ? line->number : 0;
    return 0;
}

struct list leak_index(struct list handout)
{
    struct list index = {0};
    FOR_EACH (struct entry, entry, handout) {
        struct indexed *file = allocate(sizeof *file);
        struct list lines = lines_of(entry->content, false);
        *file = (struct indexed){entry, text_plain(entry->content), haystack_of(lines, false),
                                 haystack_of(lines, true),
                                 haystack_of(lines_of(entry->content, true), true)};
        list_add(&index, file);
    }
    return index;
}

/* The solution's own lines, in blocks that the template's lines divide. */
static struct list blocks_of(struct text secret, struct text template)
{
    struct list lines = lines_of(secret, false), given = lines_of(template, false), blocks = {0};
    struct list *block = NULL;
    jv known = jv_object();
    FOR_EACH (struct line, line, given)
        if (!line->comment)
            json_set(&known, line->squashed, jv_true());
    FOR_EACH (struct line, line, lines) {
        if (line->comment)
            continue;
        if (json_has(known, line->squashed)) {
            block = NULL;
            continue;
        }
        if (!block)
            list_add(&blocks, block = allocate(sizeof *block));
        list_add(block, line);
    }
    return blocks;
}

/* The shortest run from the line at FIRST that is no coincidence; or NULL. */
static char *telling_run(struct list block, size_t first)
{
    struct text run = {0};
    for (size_t i = first; i < block.count; i++) {
        text_put(&run, ((struct line *)block.items[i])->squashed);
        if (run.size >= LONG_RUN_SIZE || (i - first + 1 >= RUN_LINES && run.size >= RUN_SIZE))
            return run.data;
    }
    return first == 0 && run.size >= BLOCK_SIZE ? run.data : NULL;
}

static const char *find_block(const struct indexed *file, struct list block, const char *source)
{
    for (size_t i = 0; i < block.count; i++) {
        char *run = telling_run(block, i);
        long line = run ? find_in(&file->code, run) : 0;
        if (run && !line)
            line = find_in(&file->everything, run);
        free(run);
        if (line)
            return format("%s, line %ld, gives away %s, line %ld", file->entry->name, line, source,
                          ((struct line *)block.items[i])->number);
    }
    return NULL;
}

void leak_find_lines(struct list index, const struct entry *secret, struct text template,
                     struct list *findings)
{
    struct list blocks = blocks_of(secret->content, template);
    FOR_EACH (struct indexed, file, index) {
        const char *finding = NULL;
        for (size_t i = 0; i < blocks.count && !finding; i++)
            finding = find_block(file, *(struct list *)blocks.items[i], secret->name);
        if (finding)
            list_add(findings, finding);
    }
}

void leak_find_copy(struct list index, const struct entry *answer, struct list *findings)
{
    struct text plain = text_plain(answer->content);
    FOR_EACH (struct indexed, file, index)
        if (plain.size >= SHORT_FILE_SIZE && !path_within(file->entry->name, "partial") &&
            text_equal(file->plain, plain))
            list_add(findings, format("%s is a copy of %s", file->entry->name, answer->name));
    text_free(&plain);
}

/* Indentation and a list's bullets stay, since either may be the answer. */
static char *code_of(struct text content)
{
    struct text code = text_of("");
    FOR_EACH (char, line, list_split(text_plain(content).data, "\n")) {
        const char *words = trimmed(line);
        if (*words && !starts_with(words, "//") && !starts_with(words, "# ") &&
            !starts_with(words, "-- ") && !starts_with(words, "% ") &&
            !(starts_with(words, "/*") && ends_with(words, "*/")))
            text_printf(&code, "%.*s%s\n", (int)strspn(line, " \t"), line, words);
    }
    return code.data;
}

bool leak_is_same_code(struct text template, struct text solution)
{
    const char *code = code_of(solution);
    if (strlen(solution.data) != solution.size)
        return text_equal(template, solution);
    return *code && same(code, code_of(template));
}

static long find_as_words(const char *text, const char *words)
{
    for (const char *at = text; (at = strstr(at, words)); at++) {
        if ((at > text && isalnum((unsigned char)at[-1])) ||
            isalnum((unsigned char)at[strlen(words)]))
            continue;
        long line = 1;
        while (text < at)
            line += *text++ == '\n';
        return line;
    }
    return 0;
}

static const char *input_beside(const char *name)
{
    const char *extension = strrchr(path_base(name), '.');
    return !extension || same(extension, ".in") ? ""
                                                : format("%.*s.in", (int)(extension - name), name);
}

/* Two different cases may well have the same answer, hint or arguments. */
static bool are_parts_of_cases(struct list index, const struct indexed *file,
                               const struct entry *secret, struct list secrets)
{
    const char *input = input_beside(file->entry->name);
    FOR_EACH (struct indexed, other, index)
        if (same(other->entry->name, input))
            return entry_find(secrets, input_beside(secret->name)) != NULL;
    return false;
}

void leak_find_file(struct list index, const struct entry *secret, struct list secrets,
                    struct list *findings)
{
    bool is_text = strlen(secret->content.data) == secret->content.size;
    struct text whole = haystack_of(lines_of(secret->content, true), true).text;
    const char *words = trimmed(text_plain(secret->content).data);
    if (is_text && (whole.size < SHORT_FILE_SIZE || !lines_of(secret->content, false).count))
        return;
    FOR_EACH (struct indexed, file, index) {
        long line = !is_text ? text_equal(file->entry->content, secret->content)
                    : whole.size >= LONG_FILE_SIZE ? find_in(&file->exact, whole.data)
                                                   : find_as_words(file->plain.data, words);
        if (line && !are_parts_of_cases(index, file, secret, secrets))
            list_add(findings, format("%s, line %ld, holds all of %s", file->entry->name, line,
                                      secret->name));
    }
}
