/* JUnit XML. Its counters are missing or wrong as often as not, so only the test cases count. */
#include "base/xml.h"
#include "checkers/suite/suite.h"

static bool has_error(xmlNode *node)
{
    for (xmlNode *part = xmlFirstElementChild(node); part; part = xmlNextElementSibling(part))
        if (xml_is(part, "error"))
            return true;
    return false;
}

/* pytest lists a test a second time when its teardown fails too. */
static struct test *test_named(struct suite *suite, jv *places, xmlNode *node)
{
    const char *name = xml_attribute(node, "name"), *group = xml_attribute(node, "classname");
    const char *key = format("%s\n%s", group, name);
    if (json_has(*places, key) && has_error(node))
        return suite->tests.items[(size_t)jv_number_value(json_get(*places, key))];
    struct test *test = NEW(struct test, name, group, true);
    json_set(places, key, jv_number((double)suite->tests.count));
    list_add(&suite->tests, test);
    return test;
}

static void take_case(struct suite *suite, jv *places, xmlNode *node)
{
    /* When pytest is interrupted, it reports the running test as a case without a name. */
    if (!*xml_attribute(node, "name")) {
        suite->stopped = true;
        return;
    }
    struct test *test = test_named(suite, places, node);
    test->passed &=
        !list_has(LIST("notrun", "skipped", "disabled", "fail"), xml_attribute(node, "status"));
    for (xmlNode *part = xmlFirstElementChild(node); part; part = xmlNextElementSibling(part)) {
        if (!xml_is(part, "failure") && !xml_is(part, "error") && !xml_is(part, "skipped"))
            continue;
        const char *message = xml_attribute(part, "message"), *text = xml_text(part);
        if (!*message)
            message = xml_attribute(part, "error_msg"); /* cocotb's name for it */
        test->passed = false;
        text_printf(&test->message, "%s%s\n%s\n", xml_is(part, "skipped") ? "skipped: " : "",
                    starts_with(text, message) ? "" : message, text);
    }
}

static void take_all(struct suite *suite, jv *places, xmlNode *parent)
{
    for (xmlNode *node = xmlFirstElementChild(parent); node; node = xmlNextElementSibling(node)) {
        if (xml_is(node, "testcase"))
            take_case(suite, places, node);
        else if (xml_is(node, "testsuite") || xml_is(node, "testsuites"))
            take_all(suite, places, node);
    }
}

struct suite xunit_read(struct text report)
{
    struct suite suite = {0};
    jv places = jv_object();
    xmlNode *root = xml_parse(report, &suite.error);
    if (!root)
        return suite;
    if (!xml_is(root, "testsuites") && !xml_is(root, "testsuite"))
        suite.error = format("line %ld: expected <testsuites> or <testsuite>", xmlGetLineNo(root));
    else
        take_all(&suite, &places, root);
    if (suite.tests.count > MOST_TESTS)
        suite = (struct suite){.error = format("line 1: more than %d tests", MOST_TESTS)};
    return suite;
}
