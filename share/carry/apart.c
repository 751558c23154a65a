/* Preloaded into the programs that a handout carries. Their C library is not this machine's, so it
 * must not load this machine's locales, or its modules for encodings and accounts. */
#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <iconv.h>
#include <libgen.h>
#include <locale.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The one locale that the programs ask for lies beside them. */
char *setlocale(int category, const char *locale)
{
    char *(*original)(int, const char *) = dlsym(RTLD_NEXT, "setlocale");
    char *program = strdup(program_invocation_name);
    const char *theirs = getenv("LOCPATH");
    setenv("LOCPATH", dirname(program), 1);
    char *name = original(category, locale);
    if (theirs)
        setenv("LOCPATH", theirs, 1);
    else
        unsetenv("LOCPATH");
    free(program);
    return name;
}

/* libxml2 and libarchive convert Unicode by themselves. */
iconv_t iconv_open(const char *tocode, const char *fromcode)
{
    errno = EINVAL;
    return (iconv_t)-1;
}

struct passwd *getpwuid(uid_t uid)
{
    FILE *accounts = fopen("/etc/passwd", "re");
    if (!accounts)
        return NULL;
    struct passwd *account = fgetpwent(accounts);
    while (account && account->pw_uid != uid)
        account = fgetpwent(accounts);
    fclose(accounts);
    return account;
}

/* Every function of a library that pack.sh leaves out comes here. */
void left_out(const char *function)
{
    errx(2, "a handout's programs cannot read this file's encoding (%s). Save it as UTF-8",
         function);
}
