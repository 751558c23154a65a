#include "run/readable.h"

/* Not all of /usr, since people keep projects in /usr/src and /usr/local/src. */
struct list confine_system(void)
{
    return LIST("/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec",
                "/usr/include", "/usr/share", "/usr/local/bin", "/usr/local/lib",
                "/usr/local/libexec", "/usr/local/include", "/usr/local/share", "/bin", "/sbin",
                "/lib", "/lib32", "/lib64", "/sys/devices/system/cpu", "/sys/fs/cgroup");
}

struct list system_settings(void)
{
    struct list wanted =
        LIST("alternatives", "ld.so.", "java", "python", "matplotlibrc", "fonts", "localtime",
             "timezone", "locale", "nsswitch.conf", "hosts", "resolv.conf", "ca-certificates",
             "mime.types", "perl", "terminfo", "maven", "octave", "ocaml", "mono", "ghc", "clang");
    struct list settings =
        LIST("/etc/passwd", "/etc/group", "/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/R");
    DIR *folder = opendir("/etc"); /* not folder_names, whose copying and sorting would show */
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        FOR_EACH (char, prefix, wanted)
            if (entry->d_name[0] == prefix[0] && starts_with(entry->d_name, prefix))
                list_add(&settings, path_join("/etc", entry->d_name));
    if (folder)
        closedir(folder);
    return settings;
}

bool confine_reveals(const char *path, struct list reads)
{
    const char *real = path_absolute(path);
    FOR_EACH (char, folder, reads)
        if (path_within(real, path_absolute(folder)))
            return true;
    return path_within_any(real, confine_system());
}
