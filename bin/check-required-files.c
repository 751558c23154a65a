#include "platform/config.h"
#include "upload/names.h"

static const char help[] =
    "usage: check-required-files [--list] CONFIG DIR\n"
    "\n"
    "Checks that DIR holds every file that CONFIG, an autograder_config.xml, requires.\n"
    "\n"
    "  --list   print only the missing names, one a line, for a program to read\n"
    "\n"
    "Exits 0 if it does, and 1, naming the missing files, if not.\n";

int main(int argc, char **argv)
{
    bool as_list = false;
    struct list operands = options_operands(argv, help, OPTIONS({"--list", .flag = &as_list}));
    if (operands.count != 2)
        usage_error("name the config and the folder");
    struct list required = config_read(operands.items[0]);
    const char *folder = operands.items[1];
    if (!is_folder(folder))
        die("%s is not a folder", folder);
    struct list missing = names_absent_from(folder, required);
    if (missing.count)
        puts(as_list ? list_join(missing, "\n") : names_missing_message(missing, NULL));
    return missing.count > 0;
}
