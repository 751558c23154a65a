#include "platform/gradescope-results.h"

static const char help[] =
    "usage: grade-merge [--name LAB] [--message FILE] [RECORD]...\n"
    "\n"
    "Merges records, from the files or standard input, into Gradescope's results.json on\n"
    "standard output. The tests keep the order of the records.\n"
    "\n"
    "  --name LAB       the lab's name, by which an upload to the wrong assignment is recognised\n"
    "  --message FILE   text about the whole submission, shown above the tests\n";

static struct list read_records(struct list paths)
{
    struct list records = {0}, steps = {0};
    FOR_EACH (char, path, paths) {
        jv values = json_load_all(path);
        int number = 0;
        JSON_EACH (value, values) {
            const char *where = json_place(path, values, ++number);
            struct record *record = record_from_json(value, where);
            if (list_has(steps, record->step))
                die("%s: step %s was given twice, and would count twice", where, record->step);
            list_add(&steps, record->step);
            list_add(&records, record);
        }
    }
    return records;
}

int main(int argc, char **argv)
{
    const char *lab = "", *message = NULL;
    struct list paths = options_operands(
        argv, help, OPTIONS({"--name", .value = &lab}, {"--message", .value = &message}));
    struct list records = read_records(paths.count ? paths : LIST("-"));
    jv results = results_from_records(records, lab, message ? file_read_typed(message).data : "");
    fputs(json_pretty(results).data, stdout);
    return 0;
}
