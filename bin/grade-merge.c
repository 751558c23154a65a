#include "base/file.h"
#include "base/options.h"
#include "lab/serve.h"
#include "lab/submission.h"
#include "platform/gradescope-results.h"

#include <stdio.h>

static const char help[] =
    "usage: grade-merge [RECORD]...\n"
    "\n"
    "Merges records, from the files or standard input, into Gradescope's results.json on\n"
    "standard output. The tests keep the order of the records.\n"
    "\n"
    "  --lab   for lab.mk: store the results of the lab that the operands describe\n";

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

static void store_results(const struct lab *lab)
{
    const char *metadata = lab_setting(lab, "_metadata"), *elsewhere = lab_setting(lab, "_results");
    jv results = submission_results(lab);
    if (*metadata && lab_has_policies(lab) && is_file(metadata))
        results = lab_apply_policies(lab, results, json_load(metadata));
    else if (*metadata && lab_has_policies(lab))
        say("there is no %s, so no policy was applied", metadata);
    file_replace(*elsewhere ? elsewhere : lab_out(lab, RESULTS_PATH), json_pretty(results), false);
}

int main(int argc, char **argv)
{
    bool in_lab = false;
    struct list operands =
        options_operands(argv, help, (struct option[]){{"--lab", .flag = &in_lab}, {0}});
    if (in_lab) {
        store_results(lab_load(operands));
        return 0;
    }
    struct list records = read_records(operands.count ? operands : LIST("-"));
    fputs(json_pretty(results_from_records(records, "", "")).data, stdout);
    return 0;
}
