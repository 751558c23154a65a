/* The input is a suite's report, in any format. */
#include "checkers/suite/suite.h"
#include "fuzz.h"

static struct suite read_report(struct text report)
{
    return suite_read(report, LIST("a # skip b"));
}

static void assert_sound(struct suite suite)
{
    assert(suite.tests.count + suite.lost <= MOST_TESTS);
    assert(!suite.error || !suite.tests.count);
    FOR_EACH (struct test, test, suite.tests) {
        assert(test->name && test->group && has_points(&suite) == (test->marks != NULL));
        assert(!test->marks || (test->marks->max_score >= 0 && isfinite(test->marks->score)));
    }
}

/* Whatever bytes a message holds, the report is read and its verdicts stand. */
static void assert_message_is_harmless(struct text message)
{
    struct text report = text_of("<testsuite><testcase name='a'><failure>");
    for (size_t i = 0; i < message.size; i++)
        if (!message.data[i] || !strchr("<&]", message.data[i]))
            text_add(&report, message.data + i, 1);
    text_put(&report, "</failure></testcase><testcase name='b'/></testsuite>");
    struct suite suite = read_report(report);
    assert(suite.tests.count == 2 && !((struct test *)suite.tests.items[0])->passed &&
           ((struct test *)suite.tests.items[1])->passed);
}

/* Only a test's own word can make it less secret than its report. */
static void assert_hidden_stays_hidden(struct text input)
{
    const char *tests = text_string(&input);
    if (strstr(tests, "visibility") || strchr(tests, '\\'))
        return;
    struct suite suite =
        read_report(text_of(format("{\"visibility\": \"hidden\", \"tests\": [%s]}", tests)));
    FOR_EACH (struct test, test, suite.tests)
        assert(test->marks->visibility == HIDDEN);
}

void examine(struct text input)
{
    assert_sound(read_report(input));
    assert_message_is_harmless(input);
    assert_hidden_stays_hidden(input);
}
