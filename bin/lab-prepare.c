#include "lab/prepare.h"

int main(int argc, char **argv)
{
    const struct lab *lab = lab_from_command_line(
        argv, "Copies up a lab's templates, and removes an outdated zip.", NULL);
    lab_close_to_guests(lab);
    lab_prepare(lab);
    return 0;
}
