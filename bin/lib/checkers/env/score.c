#include "checkers/env/score.h"
#include "base/pattern.h"
#include "checkers/env/values.h"

struct text *stream_named(struct streams *streams, const char *name)
{
    return same(name, "log")        ? &streams->log
           : same(name, "feedback") ? &streams->feedback
                                    : &streams->output;
}

static const char *parameter(jv action, const char *name)
{
    return value_text(value_at(action, format("outputProcess.params.%s", name)));
}

const char *score_model_id(jv action)
{
    const char *model = parameter(action, "model");
    return *model ? substring(model, strcspn(model, ".")) : "expected";
}

static const char *parameter_text(jv action, const char *name, jv values, const char *where)
{
    const char *path = parameter(action, name), *id = substring(path, strcspn(path, "."));
    if (same(path + strlen(id), ".output.value")) {
        const char *text = field_content(values, id, where).data;
        return replaced(text + (starts_with(text, BYTE_ORDER_MARK) ? 3 : 0), "\r\n", "\n");
    }
    jv value = value_at(values, path);
    return json_count(value) ? json_line(value).data : value_text(value);
}

/* The next line of REST that is not blank, trimmed; or NULL. */
static char *next_line(const char **rest)
{
    *rest += strspn(*rest, " \t\r\n\v");
    size_t size = strcspn(*rest, "\n");
    char *whole = substring(*rest, size), *line = size ? trimmed(whole) : NULL;
    *rest += size;
    free(whole);
    return line;
}

static struct score compare_results(const char *model, const char *response)
{
    size_t matches = 0, lines = 0;
    for (;; lines++) {
        char *wanted = next_line(&model), *given = next_line(&response);
        if (!wanted && !given)
            break;
        matches += wanted && given && same(wanted, given);
        free(wanted);
        free(given);
    }
    return (struct score){lines ? (double)matches / (double)lines : 0,
                          format("%zu of %zu lines are right", matches, lines), ""};
}

/* Moodle's form stores a list as an object keyed "0", "1", ..., with a gap where a row was deleted.
 */
static jv as_list(jv value)
{
    if (!json_is(value, JV_KIND_OBJECT))
        return value;
    struct list keys = json_keys(value);
    jv list = jv_array();
    list_sort_naturally(&keys);
    FOR_EACH (char, key, keys) {
        if (!*key || key[strspn(key, DIGITS)])
            return value;
        list = jv_array_append(list, jv_copy(json_get(value, key)));
    }
    return list;
}

/* Compiles every pattern first, so that a bad one is found whatever the response. */
static struct score compare_patterns(const char *model, const char *response, const char *where)
{
    struct score score = {0, "the output matches none of the expected patterns", ""};
    struct text joined = text_of(replaced(response, "\n", ""));
    const char *error;
    bool found = false;
    int index = 0;
    jv rules;
    rules = json_parse(model, strlen(model), &rules, &error) ? as_list(rules) : jv_null();
    if (!json_is(rules, JV_KIND_ARRAY) || !json_count(rules))
        die("%s: expected a list of {\"regex\": ..., \"fraction\": ...}", where);
    JSON_EACH (rule, rules) {
        const char *place = format("%s[%d]", where, index++);
        const char *source = jv_string_value(json_need(rule, "regex", JV_KIND_STRING, place));
        pcre2_code *pattern =
            pattern_compile(text_of(source), PCRE2_CASELESS, format("%s.regex", place));
        size_t start = 0, end;
        double fraction;
        if (!number_parse(value_text(json_get(rule, "fraction")), &fraction))
            die("%s.fraction must be a number", place);
        if (!found && (found = pattern_find(pattern, joined, &start, &end)))
            score = (struct score){fraction, "the output is not fully right", ""};
        pcre2_code_free(pattern);
    }
    text_free(&joined);
    return score;
}

static struct score process_output(jv action, jv values, const char *response, const char *where)
{
    const char *model = parameter_text(action, "model", values, where);
    if (same(value_text(value_at(action, "outputProcess.function")), "resultCompare"))
        return compare_results(model, response);
    return compare_patterns(model, response, format("%s: %s", where, parameter(action, "model")));
}

void score_check_model(jv action, jv values, const char *where)
{
    if (!json_has(action, "outputProcess"))
        return;
    if (json_is(value_at(values, parameter(action, "model")), JV_KIND_NULL) &&
        !*parameter_text(action, "model", values, where))
        die("%s: %s is not set, so no answer could be right", where, parameter(action, "model"));
    process_output(action, values, "", where);
}

/* The rest of the line after the first TAG, before the first empty line; or NULL. */
static const char *tag_in(const char *output, const char *tag)
{
    const char *found = strstr(output, tag),
               *end = *output == '\n' ? output : strstr(output, "\n\n");
    if (!found || (end && end < found))
        return NULL;
    return trimmed(substring(found + strlen(tag), strcspn(found + strlen(tag), "\n")));
}

static struct score read_tags(const char *output)
{
    const char *score = tag_in(output, "score:"), *feedback = tag_in(output, "feedback:");
    /* As in PHP, only a decimal number counts: not "inf" or "0x1". */
    return (struct score){score ? strtod(substring(score, strspn(score, "+-.0123456789eE")), NULL)
                                : 0,
                          score ? "" : "the run gave no score", feedback ? feedback : ""};
}

struct score score_case(jv action, jv values, struct streams *streams, const char *where)
{
    struct score score;
    if (json_has(action, "outputProcess")) {
        const char *stream = parameter(action, "response") + strlen("_output.");
        const char *advice = trimmed(parameter_text(action, "feedback", values, where));
        score = process_output(action, values, text_string(stream_named(streams, stream)), where);
        score.advice = format("%s%s%s", score.advice, *advice ? "\n" : "", advice);
    } else {
        score = read_tags(text_string(&streams->output));
    }
    score.fraction = fmin(1, fmax(0, score.fraction));
    return score;
}
