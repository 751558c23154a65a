#include "score/junit.h"
#include "base/xml.h"

struct counts {
    int tests, failures, errors;
};

static void set(xmlNode *node, const char *name, const char *value)
{
    xmlNewProp(node, (const xmlChar *)name, (const xmlChar *)excerpt_line(value));
}

static xmlNode *child(xmlNode *parent, const char *name, const char *text)
{
    return xmlNewTextChild(parent, NULL, (const xmlChar *)name,
                           text ? (const xmlChar *)excerpt_of(text, strlen(text), 1 << 20) : NULL);
}

static void set_counts(xmlNode *node, struct counts counts)
{
    set(node, "tests", format("%d", counts.tests));
    set(node, "failures", format("%d", counts.failures));
    set(node, "errors", format("%d", counts.errors));
}

static void add_case(xmlNode *suite, const struct row *row, const struct check *check,
                     struct counts *counts)
{
    xmlNode *test = child(suite, "testcase", NULL);
    set(test, "classname", row->title);
    set(test, "name", check->name);
    counts->tests++;
    if (check->passed)
        return;
    bool broken = row->record->status == BROKEN;
    ++*(broken ? &counts->errors : &counts->failures);
    set(child(test, broken ? "error" : "failure", check->note), "message",
        format("%s/%s", points_text(check->score), points_text(check->max_score)));
}

void junit_print(const struct report *report)
{
    xmlDoc *document = xmlNewDoc((const xmlChar *)"1.0");
    xmlNode *root = xmlNewNode(NULL, (const xmlChar *)"testsuites");
    struct counts all = {0};
    xmlDocSetRootElement(document, root);
    FOR_EACH (struct row, row, report->rows) {
        struct counts counts = {0};
        xmlNode *suite = child(root, "testsuite", NULL);
        struct list checks = row->record->checks;
        struct check whole = {row->title, row->lines, row->record->score, row->record->max_score,
                              record_passed(row->record)};
        set(suite, "name", row->title);
        if (!checks.count)
            add_case(suite, row, &whole, &counts);
        FOR_EACH (struct check, check, checks)
            add_case(suite, row, check, &counts);
        if (checks.count && row->record->notes.count)
            child(suite, "system-out", list_join(row->record->notes, "\n"));
        set_counts(suite, counts);
        all.tests += counts.tests;
        all.failures += counts.failures;
        all.errors += counts.errors;
    }
    set_counts(root, all);
    xmlChar *text;
    int size;
    xmlDocDumpFormatMemoryEnc(document, &text, &size, "UTF-8", 1);
    fwrite(text, 1, (size_t)size, stdout);
}
