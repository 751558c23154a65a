#include "base/base.h"

static const char help[] = "usage: grade-config --mk\n"
                           "\n"
                           "Says where this copy of makegrade keeps its files.\n"
                           "\n"
                           "  --mk   print the path of lab.mk, for a lab's include line\n";

int main(int argc, char **argv)
{
    bool mk = false;
    struct list operands = options_operands(argv, help, OPTIONS({"--mk", .flag = &mk}));
    if (!mk || operands.count)
        usage_error("say what to print");
    const char *path = home_path("mk/lab.mk");
    if (strpbrk(path, " \t"))
        die("make cannot include %s; install makegrade in a folder without spaces", path);
    puts(path);
    return 0;
}
