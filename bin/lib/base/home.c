#include "base/home.h"

const char *program_invoked_as = "";

/* The folder above bin/ and libexec/. */
static const char *prefix(void)
{
    static char *found;
    if (found)
        return found;
    const char *self = program_invoked_as;
    if (!strchr(self, '/') && !(self = path_find_program(self, path_search())))
        die("cannot tell where makegrade is installed");
    found = path_folder(path_folder(path_absolute(self)));
    if (same(path_base(found), "libexec"))
        found = path_folder(found);
    return found;
}

char *home_path(const char *name)
{
    char *installed = path_join(prefix(), "share/makegrade");
    char *home = is_folder(installed) ? installed : path_folder(prefix());
    if (!is_file(path_join(home, "mk/lab.mk")))
        die("%s is missing; install makegrade again", installed);
    return path_join(home, name);
}

char *home_programs(void)
{
    return path_join(prefix(), "bin");
}

char *home_helper(const char *name)
{
    return format("%s/libexec/makegrade/%s", prefix(), name);
}

char *home_carried(void)
{
    return path_join(prefix(), "lib/makegrade");
}
