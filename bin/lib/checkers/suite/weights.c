#include "base/sheet.h"
#include "checkers/suite/suite.h"
#include "score/points.h"

struct rule {
    const char *name, *pattern; /* no pattern for a single test */
    double weight;              /* of each */
    size_t count, matched;
};

static void read_count(struct rule *rule, char *name, const char *where)
{
    char *open = strrchr(name, '('), *end = name;
    long count = open ? strtol(open + 1, &end, 10) : 0;
    if (count > 0 && count <= MOST_TESTS && (same(end, " tests)") || same(end, " test)"))) {
        *open = '\0';
        rule->count = (size_t)count;
        /* Brackets are part of a parameterized test's name. */
        rule->pattern = replaced(replaced(trimmed(name), "\\", "\\\\"), "[", "\\[");
    } else if (ends_with(name, "*") || starts_with(name, "*")) {
        die("%s: say how many tests the pattern covers, so that a missing one is noticed: "
            "%g %s (3 tests)",
            where, rule->weight, name);
    }
    rule->name = trimmed(name);
}

/* After a single blank, a "#" may be part of a name, and only the report can tell. */
static void cut_comment(char *name)
{
    for (char *at = name; (at = strchr(at, '#')); at++) {
        const char *before = substring(name, (size_t)(at - name));
        if (ends_with(before, "  ") || ends_with(before, "\t") || ends_with(before, " tests) ") ||
            ends_with(before, " test) ")) {
            *at = '\0';
            return;
        }
    }
}

struct list weights_read(const char *path)
{
    struct list rules = {0}, names = {0};
    double total = 0;
    long number = 0;
    struct text text = file_read_typed(path);
    sheet_refuse_utf16(text.data, text.size, path);
    for (char *rest = text.data, *line; (line = strsep(&rest, "\n"));) {
        const char *where = format("%s, line %ld", path, ++number);
        line = trimmed(line);
        cut_comment(line);
        line = trimmed(line);
        size_t size = strcspn(line, " \t");
        if (!*line || *line == '#')
            continue;
        if (!line[size])
            die("%s: expected a weight and then a test's name, such as: 2 test_empty", where);
        double weight = points_number(substring(line, size), format("%s: the weight", where));
        struct rule *rule = NEW(struct rule, .weight = weight, .count = 1);
        read_count(rule, line + size, where);
        if (list_has(names, rule->name))
            die("%s: %s is listed twice", where, rule->name);
        list_add(&names, rule->name);
        list_add(&rules, rule);
        total += rule->weight;
    }
    if (total <= 0)
        die("%s gives no test a weight. Write lines such as: 2 test_empty", path);
    return rules;
}

struct list weights_names(struct list rules)
{
    struct list names = {0};
    FOR_EACH (struct rule, rule, rules)
        list_add(&names, rule->name);
    return names;
}

static bool names_test(const struct rule *rule, const char *name)
{
    return rule->pattern ? fnmatch(rule->pattern, name, 0) == 0 : same(rule->name, name);
}

/* A test's own name wins over a pattern, and an earlier pattern over a later one. */
static struct rule *rule_for(struct list rules, const struct test *test)
{
    const char *qualified = format("%s.%s", test->group, test->name);
    for (int patterns = 0; patterns < 2; patterns++)
        FOR_EACH (struct rule, rule, rules)
            if ((rule->pattern != NULL) == patterns &&
                (names_test(rule, test->name) || names_test(rule, qualified)))
                return rule;
    return NULL;
}

static void add(struct list *all, const char *name, double weight, const struct test *test)
{
    list_add(all, NEW(struct weighed, name, weight, test));
}

static void count_matches(struct list rules, const struct suite *suite)
{
    FOR_EACH (struct rule, rule, rules)
        rule->matched = 0;
    FOR_EACH (struct test, test, suite->tests)
        if (rule_for(rules, test))
            rule_for(rules, test)->matched++;
}

/* In "NAME # WORDS", the words are a comment unless a test has the whole of it for a name. */
static bool drop_comments(struct list rules)
{
    bool dropped = false;
    FOR_EACH (struct rule, rule, rules) {
        const char *comment = rule->matched || rule->pattern ? NULL : strstr(rule->name, " # ");
        const char *name = comment ? substring(rule->name, (size_t)(comment - rule->name)) : NULL;
        if (name && !list_has(weights_names(rules), name)) {
            rule->name = name;
            dropped = true;
        }
    }
    return dropped;
}

static struct list by_rules(struct list rules, const struct suite *suite)
{
    struct list all = {0};
    count_matches(rules, suite);
    if (drop_comments(rules))
        count_matches(rules, suite);
    FOR_EACH (struct test, test, suite->tests) {
        const struct rule *rule = rule_for(rules, test);
        double crowding =
            rule && rule->matched > rule->count ? (double)rule->count / (double)rule->matched : 1;
        list_add(&all, NEW(struct weighed, test->name, rule ? rule->weight * crowding : 0, test,
                           .uncovered = !rule));
    }
    FOR_EACH (struct rule, rule, rules)
        if (rule->matched < rule->count)
            add(&all,
                rule->pattern ? format("%zu more of %s", rule->count - rule->matched, rule->name)
                              : rule->name,
                rule->weight * (double)(rule->count - rule->matched), NULL);
    return all;
}

/* Tests beyond the declared number must not make a failure cost less. */
static double worth_of_a_pass(const struct suite *suite, size_t expected)
{
    double all = (double)(suite->tests.count + suite->lost), passed = 0;
    if (!expected || all <= (double)expected)
        return 1;
    FOR_EACH (struct test, test, suite->tests)
        passed += test->passed;
    return passed > 0 && (double)expected > all - passed
               ? ((double)expected - (all - passed)) / passed
               : 0;
}

struct list weights_apply(struct list rules, size_t expected, const struct suite *suite)
{
    struct list all = {0};
    if (rules.count)
        return by_rules(rules, suite);
    size_t reported = suite->tests.count, lost = suite->lost;
    if (expected > reported + lost)
        lost = expected - reported;
    double pass = worth_of_a_pass(suite, expected);
    /* Any guess at the number of tests would pay a program to stop after those it passes. */
    bool uncounted = !reported || (suite->stopped && !expected);
    FOR_EACH (struct test, test, suite->tests)
        add(&all, test->name, uncounted ? 0 : test->passed ? pass : 1, test);
    if (uncounted)
        add(&all, "The tests run to their end", 1, NULL);
    else if (lost)
        add(&all, format("%zu more test(s)", lost), (double)lost, NULL);
    return all;
}
