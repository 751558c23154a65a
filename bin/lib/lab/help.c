#include "lab/help.h"

static void print_step(const struct step *step)
{
    const char *worth =
        !step->evaluate
            ? "graded by hand"
            : format("%s point%s%s%s", points_text(step->points), step->points == POINT ? "" : "s",
                     step->extra ? format(" + %s extra", points_text(step->extra)) : "",
                     step->withheld ? ", graded on the server" : "");
    printf("  make %-14s %s (%s)\n", step->name, step->title, worth);
    if (*step->description)
        printf("%22s%s\n", "", step->description);
    if (step->try)
        printf("  make try-%-10s Run it yourself, for no score\n", step->name);
}

void lab_help(const struct lab *lab)
{
    printf("%s: %s points\n\n", lab->name, points_text(lab_total(lab)));
    FOR_EACH (struct step, step, lab->steps)
        print_step(step);
    puts(
        "\n"
        "  make submit         Grade every step and build submission/submission.zip (the default)\n"
        "  make grades         Show the recorded scores, running nothing\n"
        "  make bundle         Build the zip even though a step is broken\n"
        "  make verify         Grade the zip alone, as the server will\n"
        "  make clean          Remove what the build made, never your own files");
    if (!lab->copy)
        puts("\nFor staff:\n"
             "  make selftest       Prove the lab against solution/, its templates and wrong/\n"
             "  make handout        Build handout/ and handout.zip, the students' copy\n"
             "  make autograder     Build autograder.zip for Gradescope\n"
             "  make -j regrade CLASS=X  Grade a whole download into regrade/\n"
             "  make FROM=X         Grade someone else's folder or zip, confined");
}
