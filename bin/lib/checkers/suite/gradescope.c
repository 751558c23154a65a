/* Gradescope's results.json. A member of the wrong kind is refused rather than passed over, since
 * it may be what hides a test. */
#include "checkers/suite/suite.h"

static jv member(struct suite *suite, jv object, const char *key, jv_kind kind)
{
    jv value = json_get(object, key);
    if (json_has(object, key) && !json_is(value, kind))
        suite->error = format("\"%s\" must be a JSON %s", key, jv_kind_name(kind));
    return value;
}

/* Gradescope takes a number in quotes too. */
static double points_in(struct suite *suite, jv object, const char *key, double otherwise)
{
    jv value = json_get(object, key);
    double number = json_is(value, JV_KIND_NUMBER) ? jv_number_value(value) : NAN;
    if (!json_has(object, key))
        return otherwise;
    if (json_is(value, JV_KIND_STRING) && !number_parse(json_text(value, ""), &number))
        number = NAN;
    if (fabs(number) <= MOST_POINTS)
        return number;
    suite->error = format("\"%s\" must be a number of points", key);
    return 0;
}

static enum visibility visibility_in(struct suite *suite, jv object, enum visibility otherwise)
{
    enum visibility found = otherwise;
    if (json_has(object, "visibility") &&
        !visibility_find(json_get_text(object, "visibility", ""), &found))
        suite->error = "\"visibility\" must be " VISIBILITIES;
    return found;
}

static const char *as_text(jv value)
{
    return json_is(value, JV_KIND_NULL) ? "" : json_text(value, trimmed(json_line(value).data));
}

static void take_test(struct suite *suite, jv json, enum visibility usual)
{
    struct marks *marks = NEW(struct marks, .score = points_in(suite, json, "score", 0),
                              .visibility = visibility_in(suite, json, usual),
                              .number = as_text(json_get(json, "number")));
    marks->max_score = points_in(suite, json, "max_score", fmax(marks->score, 0));
    jv tags = member(suite, json, "tags", JV_KIND_ARRAY);
    JSON_EACH (tag, tags)
        list_add(&marks->tags, as_text(tag));
    const char *name = trimmed(as_text(json_get(json, "name")));
    const char *status = json_text(member(suite, json, "status", JV_KIND_STRING), NULL);
    if (!json_is(json, JV_KIND_OBJECT) || marks->max_score < 0)
        suite->error = "each test must be an object, and its \"max_score\" cannot be negative";
    list_add(&suite->tests,
             NEW(struct test, *name ? name : format("test %zu", suite->tests.count + 1), "",
                 status ? same(status, "passed") : marks->score >= marks->max_score,
                 text_of(as_text(json_get(json, "output"))), marks));
    suite->score += marks->score;
}

struct suite gradescope_read(struct text report)
{
    struct suite suite = {.may_hide = true, .planned = true};
    jv json;
    if (!json_parse(report.data, report.size, &json, &suite.error))
        return suite;
    enum visibility usual = visibility_in(&suite, json, VISIBLE);
    jv tests = member(&suite, json, "tests", JV_KIND_ARRAY);
    if (!json_has(json, "tests") && !json_has(json, "score"))
        suite.error = "it has neither \"tests\" nor a \"score\"";
    JSON_EACH (test, tests)
        if (suite.tests.count <= MOST_TESTS)
            take_test(&suite, test, usual);
    suite.score = points_in(&suite, json, "score", suite.score);

    /* As a test, what is said of the whole run keeps the visibility of the whole run. */
    const char *output = as_text(json_get(json, "output"));
    if (*output || !suite.tests.count)
        list_add(&suite.tests, NEW(struct test, "The suite's output", "", true, text_of(output),
                                   NEW(struct marks, .visibility = usual, .number = "")));

    jv leaderboard = member(&suite, json, "leaderboard", JV_KIND_ARRAY);
    JSON_EACH (entry, leaderboard) {
        if (!*json_get_text(entry, "name", ""))
            suite.error = "each entry of \"leaderboard\" needs a \"name\"";
        list_add(&suite.leaderboard, memcpy(allocate(sizeof entry), &entry, sizeof entry));
    }
    return suite;
}
