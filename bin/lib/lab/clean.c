#include "lab/clean.h"
#include "lab/built.h"
#include "lab/edited.h"
#include "lab/made.h"
#include "lab/outputs.h"
#include "lab/records.h"

static void clean_outputs(const struct lab *lab, struct step *step)
{
    struct list outputs = step_outputs(lab, step);
    list_extend(&outputs, step->outputs);
    FOR_EACH (char, name, outputs)
        if (is_folder(lab_out(lab, name)) ? rmdir(lab_out(lab, name)) == 0
                                          : !output_is_foreign(lab, step, name))
            output_remove(lab, name);
}

static void clean_build(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps) {
        step->cache.looked = false;
        clean_outputs(lab, step);
        edited_rescue(lab, step);
    }
    made_remove(lab);
}

static void clean_staff_products(const struct lab *lab)
{
    struct list graded = folder_names("graded");
    FOR_EACH (char, name, graded) {
        struct lab theirs = *lab;
        theirs.out = path_join("graded", name);
        if (made_is_begun(&theirs)) {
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
