#include "base/options.h"
#include "lab/fresh.h"
#include "lab/submission.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    const char *step = NULL;
    const struct lab *lab = lab_from_command_line(
        argv, "Prints \"current\" if the record of --step, or else the submission, needs no work.",
        (struct option[]){{"--step", .value = &step}, {0}});
    if (step ? step_freshness(lab, lab_need_step(lab, step)) == CURRENT
             : submission_is_current(lab))
        puts("current");
    return 0;
}
