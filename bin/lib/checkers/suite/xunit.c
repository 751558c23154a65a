/* JUnit XML. Its counters are missing or wrong as often as not, so only the test cases count. */
#include "base/xml.h"
#include "checkers/suite/mend.h"
#include "checkers/suite/suite.h"

static bool has_error(xmlNode *node)
{
    for (xmlNode *part = xmlFirstElementChild(node); part; part = xmlNextElementSibling(part))
        if (xml_is(part, "error"))
            return true;
    return false;
}

/* Tools disagree about what an attribute is called. */
static const char *either(xmlNode *node, const char *name, const char *other)
{
    return xml_attribute(node, *xml_attribute(node, name) ? name : other);
}

/* pytest lists a test a second time when its teardown fails too. */
static struct test *test_named(struct suite *suite, jv *places, xmlNode *node)
{
    const char *name = either(node, "name", "classname"), *group = xml_attribute(node, "classname");
    if (!*group)
        group = xml_attribute(node->parent, "name");
    const char *key = format("%s\n%s", group, name);
    if (json_has(*places, key) && has_error(node))
        return suite->tests.items[(size_t)jv_number_value(json_get(*places, key))];
    struct test *test = NEW(struct test, name, group, true);
    json_set(places, key, jv_number((double)suite->tests.count));
    list_add(&suite->tests, test);
    return test;
}

/* The text is often a trace that repeats the type and the message. */
static void describe(struct text *note, xmlNode *problem)
{
    const char *type = either(problem, "type", "error_type"), *text = xml_text(problem);
    const char *message = either(problem, "message", "error_msg");
    struct list headline = {0};
    if (xml_is(problem, "skipped"))
        list_add(&headline, "skipped");
    else if (!strstr(text, type) && !strstr(message, type))
        list_add(&headline, type);
    if (*message && (headline.count || !strstr(substring(text, strnlen(text, NOTE_SIZE)), message)))
        list_add(&headline, message);
    text_printf(note, "%s\n%s\n", list_join(headline, ": "), text);
}

static void take_case(struct suite *suite, jv *places, xmlNode *node)
{
    /* A case without a name is pytest's interrupted test, or a class that Surefire cannot set up.
     */
    if (!*xml_attribute(node, "name")) {
        suite->stopped = true;
        if (!has_error(node) || !*xml_attribute(node, "classname"))
            return;
    }
    struct test *test = test_named(suite, places, node);
    const char *status = xml_attribute(node, "status");
    if (list_has(LIST("notrun", "skipped", "disabled", "fail"), status)) {
        test->passed = false;
        text_put(&test->message, same(status, "fail") ? "" : "not run\n");
    }
    for (xmlNode *part = xmlFirstElementChild(node); part; part = xmlNextElementSibling(part)) {
        if (xml_is(part, "failure") || xml_is(part, "error") || xml_is(part, "skipped")) {
            test->passed = false;
            describe(&test->message, part);
        }
    }
    /* CTest's failures say nothing themselves. */
    if (test->passed || *trimmed(text_string(&test->message)))
        return;
    for (xmlNode *part = xmlFirstElementChild(node); part; part = xmlNextElementSibling(part))
        if (xml_is(part, "system-out"))
            text_put(&test->message, xml_text(part));
}

static void take_all(struct suite *suite, jv *places, xmlNode *parent)
{
    /* This is all that cmocka says of a group that it cannot set up. */
    if (!xmlFirstElementChild(parent) && strtol(xml_attribute(parent, "errors"), NULL, 10) > 0)
        suite->stopped = true;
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
    struct text document = xunit_mend(report, &suite.error);
    xmlNode *root = suite.error ? NULL : xml_parse(document, &suite.error);
    text_free(&document);
    if (root)
        take_all(&suite, &places, root);
    return suite;
}
