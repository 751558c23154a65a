#include "lab/trials.h"
#include "lab/records.h"
#include "lab/template.h"

/* No language parses it, and it is not UTF-8. */
#define GARBAGE "}{ )( <<<<<<< \"\xFF\xFE' `@ \\\n\t$%\n"

/* One step's files at a time, so that each later checker meets what a failed step leaves. */
static void add_spoiled(struct list *trials, const struct lab *lab)
{
    struct list seen = {0};
    FOR_EACH (struct step, step, lab->steps) {
        const char *files = list_join(step->starts_from, ", ");
        if (!*files || list_has(seen, files) || step_is_scratch(lab, step))
            continue;
        list_add(&seen, files);
        list_add(trials, NEW(struct trial, EMPTY, format("empty-%s", step->name),
                             format("empty %s", files), .step = step));
        list_add(trials, NEW(struct trial, GARBLED, format("garbled-%s", step->name),
                             format("unparsable %s", files), .step = step));
    }
}

static void add_missing(struct list *trials, const struct lab *lab)
{
    struct list sources = {0};
    int number = 0;
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, source, step->starts_from)
            if (!step_is_scratch(lab, step))
                list_add_new(&sources, source);
    FOR_EACH (char, source, sources)
        list_add(trials, NEW(struct trial, MISSING, format("missing-%d", ++number),
                             format("missing %s", source), .missing = source));
}

struct list lab_trials(const struct lab *lab)
{
    struct list trials = {0}, wrongs = folder_names("wrong");
    if (!is_folder("solution"))
        die("there is no solution/ to test the lab with. Put the reference answer there");
    list_add(&trials, NEW(struct trial, SOLUTION, "solution", "solution/"));
    list_add(&trials, NEW(struct trial, SOLUTION_AGAIN, "again", "solution/ again"));
    list_add(&trials, NEW(struct trial, TEMPLATES, "templates", "the templates"));
    add_spoiled(&trials, lab);
    add_missing(&trials, lab);
    int number = 0;
    FOR_EACH (char, name, wrongs) {
        const char *folder = path_join("wrong", name);
        if (ends_with(name, ".scores") && !is_litter(name) &&
            !is_folder(substring(folder, strlen(folder) - strlen(".scores"))))
            die("%s has no folder of that name beside it. Rename it, or delete it", folder);
        if (is_folder(folder) && !is_litter(name))
            list_add(&trials,
                     NEW(struct trial, WRONG, format("wrong-%d", ++number), folder, folder));
    }
    return trials;
}

struct list trial_files(const struct lab *lab, const struct trial *trial)
{
    if (trial->kind == TEMPLATES)
        return lab_templates(lab);
    struct list files =
        lab_answer(lab, trial->wrong ? LIST("solution", trial->wrong) : LIST("solution"));
    struct list given = trial->wrong ? folder_files(trial->wrong) : (struct list){0};
    FOR_EACH (char, name, given)
        if (!entry_find(files, name))
            die("%s/%s is not a file that students hand in. Correct its name", trial->wrong, name);
    struct list kept = {0};
    FOR_EACH (struct entry, file, files) {
        if (trial->step && path_within_any(file->name, trial->step->starts_from))
            file->content = text_of(trial->kind == GARBLED ? GARBAGE : "");
        if (!trial->missing || !path_within(file->name, trial->missing))
            list_add(&kept, file);
    }
    return kept;
}

char *selftest_path(const struct lab *lab, const char *name)
{
    return lab_out(lab, format("eval/.selftest/%s", name));
}

const struct record *trial_record(const struct lab *lab, const struct trial *trial,
                                  struct step *step)
{
    const struct record *record =
        record_load(selftest_path(lab, format("graded/%s", trial->name)), step);
    return record ? record : step_stand_in(step, BROKEN, "it left no record");
}
