#include "base/options.h"
#include "lab/fresh.h"
#include "lab/submission.h"

#include <stdio.h>

static bool all_is_current(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step_runs_here(lab, step) && step_freshness(lab, step) != CURRENT)
            return false;
    return submission_is_current(lab);
}

int main(int argc, char **argv)
{
    const char *step = NULL;
    const struct lab *lab = lab_from_command_line(
        argv, "Prints \"current\" if the record of --step, or else everything, needs no work.",
        (struct option[]){{"--step", .value = &step}, {0}});
    if (step ? step_freshness(lab, lab_need_step(lab, step)) == CURRENT : all_is_current(lab))
        puts("current");
    return 0;
}
