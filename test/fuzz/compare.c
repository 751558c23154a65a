/* The input is a line of option letters, the expected text, a line "=", and the actual text. */
#include "checkers/compare/compare.h"
#include "fuzz.h"

#include <string.h>

struct trial {
    struct comparison how;
    struct text expected, actual;
    struct verdict verdict;
};

static struct comparison options_of(const char *letters)
{
    return (struct comparison){.exact = strchr(letters, 'e'),
                               .ignore_case = strchr(letters, 'i'),
                               .ignore_space = strchr(letters, 's'),
                               .any_order = strchr(letters, 'o'),
                               .contains = strchr(letters, 'c'),
                               .regex = strchr(letters, 'x'),
                               .csv = strchr(letters, 'v'),
                               .tokens = strchr(letters, 't'),
                               .plain_words = strchr(letters, 't') && strchr(letters, 'k'),
                               .fraction = strchr(letters, 'f'),
                               .absolute_option = strchr(letters, 'a') ? "0.1" : NULL,
                               .relative_option = strchr(letters, 'r') ? "0.01" : NULL};
}

static void attempt(void *context)
{
    struct trial *trial = context;
    comparison_validate(&trial->how);
    trial->verdict = compare(&trial->how, (struct source){.content = trial->expected},
                             (struct source){.content = trial->actual});
}

static bool matches(struct comparison how, struct text expected, struct text actual)
{
    struct trial trial = {how, expected, actual};
    attempt(&trial);
    return !trial.verdict.difference;
}

void examine(struct text input)
{
    struct comparison how = options_of(take_until(&input, "\n").data);
    struct text expected = take_until(&input, "\n=\n"), actual = input;
    struct trial trial = {how, expected, actual};
    if (refuses(attempt, &trial))
        return;
    bool matching = !trial.verdict.difference;
    assert(trial.verdict.fraction >= 0 && trial.verdict.fraction <= 1);
    assert(matching == (trial.verdict.fraction == 1));
    assert(matching || is_safe_to_show(trial.verdict.difference));
    if (how.exact) {
        assert(matching == text_equal(expected, actual));
        return;
    }
    assert(matches(how, expected, as_on_windows(actual)) == matching);
    if (how.regex)
        return;
    assert(matches(how, expected, expected));
    /* An option only ever forgives more. */
    if (!matching && !how.csv)
        assert(!matches(options_of(""), expected, actual));
}
