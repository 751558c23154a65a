/* The input is a command with % values, a newline, and what a student typed for %answer.value. */
#include "checkers/env/values.h"
#include "checkers/env/expand.h"
#include "fuzz.h"

#include <string.h>

#define SPECIAL_TO_BASH " \t\n\"#$&'()*;<>?[\\]`{|}~!"

static struct expansion answered(const char *answer)
{
    struct expansion expansion = {jv_object(), LIST("answer.value"), "/var/run", "/a home"};
    value_set(&expansion.values, "answer.value", jv_string(answer));
    value_set(&expansion.values, "flags.value", jv_string("-O2 -Wall"));
    value_set(&expansion.values, "count", jv_number(3));
    return expansion;
}

/* The command is the same for any such answer, so no part of it was read as code. */
static void assert_stays_text(const char *source, const char *answer)
{
    struct expansion theirs = answered(answer), plain = answered("two words");
    const char *command = expand_command(source, &theirs);
    if (theirs.refusal || !strpbrk(answer, SPECIAL_TO_BASH))
        return;
    assert(same(command, expand_command(source, &plain)));
    FOR_EACH (char, variable, theirs.variables) {
        const char *value = strchr(variable, '=') + 1;
        assert(same(value, theirs.home) || same(value, answer));
    }
}

void examine(struct text input)
{
    const char *source = take_until(&input, "\n").data;
    /* As JSON holds it. A last line end would be dropped, so it is not left last. */
    const char *answer = jv_string_value(jv_string(input.data));
    if (ends_with(answer, "\n"))
        answer = format("%s.", answer);
    jv values = answered(answer).values;
    assert_stays_text(source, answer);
    assert(same(expand_text(replaced(source, "%", "\\%"), values), source));
    assert(same(expand_text("%answer.value", values), answer));
}
