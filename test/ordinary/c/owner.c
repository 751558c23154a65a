#include "ordinary.h"

#include <grp.h>
#include <pwd.h>

int main(void)
{
    struct stat about;
    assert(fstat(creat("mine", 0644), &about) == 0 && about.st_uid == getuid());
    assert(getgrgid(about.st_gid));
    struct passwd *user = getpwuid(getuid());
    assert(user && (user = getpwnam(strdup(user->pw_name))) && user->pw_uid == getuid());
    assert(chown("mine", getuid(), getgid()) == 0 && chmod("mine", 0400) == 0);
    assert(utimensat(AT_FDCWD, "mine", NULL, 0) == 0);
    puts("ok");
}
