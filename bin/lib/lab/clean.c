#include "lab/clean.h"
#include "lab/built.h"
#include "lab/key.h"
#include "lab/outputs.h"
#include "lab/records.h"

static void clean_step(const struct lab *lab, struct step *step)
{
    struct list outputs = step_outputs(lab, step);
    list_extend(&outputs, step->outputs);
    FOR_EACH (char, name, outputs)
        if (is_folder(lab_out(lab, name)) ? rmdir(lab_out(lab, name)) == 0
                                          : !output_is_foreign(lab, step, name))
            output_remove(lab, name);
    folder_remove(lab_out(lab, format("eval/%s", step->name)));
    folder_remove(lab_out(lab, format("eval/try-%s", step->name)));
    file_remove(lab_out(lab, format("eval/%s.json", step->name)));
    key_remove(lab, step->name);
}

/* Our own bookkeeping, and what an interrupted write left, starts with a dot. */
static void clean_folder(const char *folder)
{
    struct list names = folder_names(folder);
    struct list ours = LIST(".upload", ".upload.json", ".submission", ".prepare", ".verify",
                            ".selftest", ".reported", ".bundle", ".manifest", ".proof");
    FOR_EACH (char, name, names)
        if (list_has(ours, name) || starts_with(name, ".makegrade-") ||
            (name[0] == '.' && ends_with(name, ".lock")))
            folder_remove(path_join(folder, name));
    rmdir(folder);
}

static void clean_build(const struct lab *lab)
{
    submission_remove(lab);
    FOR_EACH (struct step, step, lab->steps) {
        step->cache.looked = false;
        clean_step(lab, step);
    }
    clean_folder(lab_out(lab, "submission"));
    clean_folder(lab_out(lab, "eval"));
}

static void clean_staff_products(const struct lab *lab)
{
    struct list graded = folder_names("graded");
    FOR_EACH (char, name, graded) {
        struct lab theirs = *lab;
        theirs.out = path_join("graded", name);
        if (is_file(lab_out(&theirs, "eval/.prepare"))) {
            clean_build(&theirs);
            rmdir(theirs.out);
        }
    }
    rmdir("graded");
    built_copy_remove(lab, "autograder_build", "autograder.zip");
    built_copy_remove(lab, "handout", "handout.zip");
}

void lab_clean(const struct lab *lab)
{
    clean_build(lab);
    if (same(lab->out, "."))
        clean_staff_products(lab);
    else if (!*lab_setting(lab, "OUT") && rmdir(lab->out) == 0)
        rmdir("graded");
}
