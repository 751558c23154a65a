#include "base/file.h"
#include "lab/claim.h"
#include "lab/needs.h"
#include "lab/prepare.h"
#include "lab/submission.h"

#include <stdio.h>
#include <string.h>

/* Make splits the plan into words and reads them as syntax. A copy comes with its inputs built, and
 * without the secrets that some were built from. */
static bool make_may_build(const struct lab *lab, const char *path)
{
    return !strpbrk(path, " \t\n\r\v\f:;%*?[]$#=\\|&()~") && !lab_step(lab, path) &&
           !is_target(path) && !(*lab_setting(lab, "_copy") && exists(path));
}

static void print_step(const struct lab *lab, const struct step *step)
{
    struct list needs = step_needs(lab, step);
    if (step->evaluate)
        printf("run/%s\n", step->name);
    FOR_EACH (struct step, earlier, step->upstream)
        printf("after/%s/%s\n", step->name, earlier->name);
    FOR_EACH (char, path, needs)
        if (make_may_build(lab, path) && !step_takes_claim(lab, step))
            printf("needs/%s/%s\n", step->name, path);
}

int main(int argc, char **argv)
{
    const struct lab *lab =
        lab_from_command_line(argv, "Checks a lab, and prints its graph as words for make.", NULL);
    if (lab->role == STAFF || lab->role == SERVER)
        lab_require_secrets(lab);
    /* Secret steps last: what has not run yet cannot be carried to a step that students see. */
    for (int rank = 0; rank <= 2 * HIDDEN + 1; rank++)
        FOR_EACH (struct step, step, lab->steps)
            if (!step_is_withheld(lab, step) &&
                2 * (int)step->visibility + step->uses_hidden == rank)
                print_step(lab, step);
    if (!lab->from && lab_is_prepared(lab))
        puts(is_file(lab_out(lab, ZIP_PATH)) ? "prepared zipped" : "prepared");
    puts("sound");
    return 0;
}
