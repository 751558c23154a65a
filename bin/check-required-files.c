#include "base/file.h"
#include "base/folder.h"
#include "base/options.h"
#include "base/path.h"
#include "platform/config.h"
#include "upload/names.h"

#include <stdio.h>

static const char help[] =
    "usage: check-required-files CONFIG DIR\n"
    "\n"
    "Checks that DIR holds every file that CONFIG, an autograder_config.xml, requires.\n"
    "\n"
    "Exits 0 if it does, and 1, naming the missing files, if not.\n";

int main(int argc, char **argv)
{
    struct list operands = options_operands(argv, help, NULL), missing = {0};
    if (operands.count != 2)
        usage_error("name the config and the folder");
    struct list required = config_read(operands.items[0]);
    const char *folder = operands.items[1];
    if (!is_folder(folder))
        die("%s is not a folder", folder);
    FOR_EACH (char, name, required) {
        const char *path = path_join(folder, name);
        if (!is_file(path) && !folder_names(path).count)
            list_add(&missing, name);
    }
    if (missing.count)
        puts(names_missing_message(missing, NULL));
    return missing.count > 0;
}
