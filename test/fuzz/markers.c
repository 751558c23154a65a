/* The input is a solution file. */
#include "base/region.h"
#include "fuzz.h"

#include <string.h>

#define SECRET "the_answer_itself"

struct trial {
    struct text solution;
    struct redaction made;
};

static void attempt(void *context)
{
    struct trial *trial = context;
    trial->made = redact(trial->solution, SOLUTIONS, "the input");
}

static size_t line_count(struct text text)
{
    size_t count = 0;
    for (struct text rest = text_plain(text); rest.size; take_until(&rest, "\n"))
        count++;
    return count;
}

/* No surrounding text may keep a marked line in the template. */
static void assert_no_marked_line_survives(const char *around)
{
    const char *marked = replaced(around, "\n\n", "\n# BEGIN SOLUTION\n" SECRET "\n");
    struct trial trial = {
        text_of(format("%s\n// BEGIN SOLUTION\n" SECRET "\n// END SOLUTION\n%s", marked, marked))};
    if (!strstr(around, SECRET) && !refuses(attempt, &trial))
        assert(!strstr(trial.made.template.data, SECRET) &&
               strstr(trial.made.removed.data, SECRET));
}

void examine(struct text input)
{
    struct trial clean = {input}, saved = {as_on_windows(input)};
    assert_no_marked_line_survives(input.data);
    bool refused = refuses(attempt, &clean);
    assert(refuses(attempt, &saved) == refused);
    if (refused)
        return;
    assert(text_equal(text_plain(clean.made.template), text_plain(saved.made.template)));
    if (clean.made.blocks)
        assert(line_count(clean.made.removed) == line_count(input));
    else
        assert(text_equal(clean.made.template, input));
}
