#include "run/linux/jail.h"

#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>

/* From mount_setattr(2), which came in Linux 5.12: not every set of headers has it. */
enum { MOUNT_SETATTR = 442, WITH_SUBMOUNTS = 0x8000, READ_ONLY = 1 };

#define TEMPORARY_FOLDERS LIST("/tmp", "/var/tmp", "/dev/shm")

static const char *inside(const char *path)
{
    return format(JAIL "%s", path);
}

static void mount_new(const char *type, const char *path, unsigned long flags, const char *options)
{
    if (mount(type, path, type, flags | MS_NOSUID, options) != 0)
        die_errno("cannot give confined code a %s of its own", type);
}

static void share(const char *source, const char *path)
{
    if (mount(source, inside(path), NULL, MS_BIND | MS_REC, NULL) != 0)
        die_errno("cannot open %s to confined code", source);
}

static void make_read_only(const char *path)
{
    uint64_t attributes[4] = {READ_ONLY};
    struct statvfs about;
    if (syscall(MOUNT_SETATTR, AT_FDCWD, inside(path), WITH_SUBMOUNTS, attributes,
                sizeof attributes) == 0)
        return;
    /* In a user namespace a remount must repeat the flags that are there. */
    if (statvfs(inside(path), &about) != 0 ||
        mount(NULL, inside(path), NULL,
              MS_BIND | MS_REMOUNT | MS_RDONLY |
                  (about.f_flag & (MS_NOSUID | MS_NODEV | MS_NOEXEC)),
              NULL) != 0)
        die_errno("cannot make %s read-only for confined code", path);
}

static void make_mount_point(const char *path)
{
    if (is_folder(path))
        folder_make(inside(path));
    else
        file_create(inside(path), text_of(""), false);
}

static void add_system(void)
{
    FOR_EACH (char, path, SYSTEM_FOLDERS) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) > 0 &&
            path_within_any(path_absolute(path), SYSTEM_FOLDERS)) {
            folder_make(path_folder(inside(path)));
            (void)!symlink(target, inside(path));
        } else if (is_folder(path)) {
            make_mount_point(path);
            share(path, path);
            make_read_only(path);
        }
    }
}

static void add_devices(void)
{
    folder_make(inside("/dev/pts"));
    mount_new("devpts", inside("/dev/pts"), 0, "newinstance,ptmxmode=0666,mode=0620");
    FOR_EACH (char, name, LIST("null", "zero", "full", "random", "urandom", "tty")) {
        const char *path = path_join("/dev", name);
        make_mount_point(path);
        share(path, path);
    }
    struct list links = LIST("ptmx", "pts/ptmx", "fd", "/proc/self/fd", "stdin", "fd/0", "stdout",
                             "fd/1", "stderr", "fd/2");
    for (size_t i = 0; i < links.count; i += 2)
        (void)!symlink(links.items[i + 1], inside(path_join("/dev", links.items[i])));
}

/* Our line comes first, so it wins over any that the machine has. */
static void prepend_setting(const char *name, const char *line)
{
    const char *path = path_join("/etc", name), *copy = inside(path_join("/.etc", name));
    struct stat about;
    if (lstat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return;
    file_create(copy, text_of(format("%s\n%s", line, file_read(path).data)), false);
    share(copy, path);
    make_read_only(path);
}

static void add_settings(const struct sandbox *sandbox)
{
    uid_t guest = sandbox->isolation.guest;
    unsigned user = guest ? guest : geteuid(), group = guest ? guest : getegid();
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    prepend_setting("passwd", format("%s:x:%u:%u::/tmp:/bin/sh", sandbox->user, user, group));
    prepend_setting("group", format("%s:x:%u:", sandbox->user, group));
    if (!sandbox->network)
        prepend_setting("hosts", format("127.0.0.1 localhost %s", host));
}

/* One folder for each, with no parents: making and removing one on a disk is slow. */
static const char *stand_in(const struct sandbox *sandbox, const char *folder)
{
    return path_join(sandbox->temporary, replaced(folder + 1, "/", "-"));
}

/* A folder of ours may lie beneath /tmp, which confined code can write. Its path is therefore made
 * in a small file system of its own, which nothing has tampered with. Returns that, or NULL. */
static const char *shield(struct sandbox *sandbox, const char *path)
{
    FOR_EACH (char, folder, TEMPORARY_FOLDERS) {
        size_t size = strlen(folder);
        if (!path_within(path, folder) || !path[size])
            continue;
        const char *top = substring(path, size + 1 + strcspn(path + size + 1, "/"));
        const char *real = path_join(stand_in(sandbox, folder), path_base(top));
        struct stat about;
        if (list_has(sandbox->mount_points, real))
            return NULL;
        list_add(&sandbox->mount_points, real);
        if (lstat(real, &about) == 0 && !S_ISDIR(about.st_mode))
            file_remove(real);
        if (!is_folder(top))
            return NULL;
        folder_make(real);
        mount_new("tmpfs", inside(top), 0, "mode=755");
        return top;
    }
    return NULL;
}

static void add_own_folders(struct sandbox *sandbox)
{
    struct list own = LIST(sandbox->work, path_join(sandbox->temporary, "home")), all = {0},
                shields = {0};
    FOR_EACH (char, folder, TEMPORARY_FOLDERS) {
        const char *real = stand_in(sandbox, folder);
        folder_make(real);
        share(real, folder);
        list_add(&sandbox->writable, real);
    }
    FOR_EACH (char, path, sandbox->reads)
        if ((is_file(path) || is_folder(path)) && !path_within_any(path, SYSTEM_FOLDERS) &&
            !path_within_any(path, all))
            list_add(&all, path);
    size_t reads = all.count;
    list_extend(&all, own);
    FOR_EACH (char, path, all) {
        const char *top = shield(sandbox, path);
        if (top)
            list_add(&shields, top);
        make_mount_point(path);
    }
    FOR_EACH (char, top, shields)
        make_read_only(top);
    for (size_t i = 0; i < all.count; i++) {
        share(all.items[i], all.items[i]);
        if (i < reads)
            make_read_only(all.items[i]);
    }
}

/* Our temporary folder cannot be removed while it holds mount points. */
static void take_down(void *unused)
{
    umount2(JAIL, MNT_DETACH);
}

void jail_build(struct sandbox *sandbox)
{
    mode_t mask = umask(022);
    if (mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) != 0)
        die_errno("cannot keep confined code's mounts to itself");
    mount_new("proc", "/proc", MS_NODEV | MS_NOEXEC, NULL);
    mount_new("tmpfs", JAIL, 0, "mode=755");
    at_end(take_down, NULL);
    add_system();
    add_settings(sandbox);
    add_devices();
    FOR_EACH (char, folder, LIST("/proc", "/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue"))
        folder_make(inside(folder));
    share("/proc", "/proc");
    /* Root that could not take another uid would own the kernel's settings there. */
    if (geteuid() == 0 && !sandbox->isolation.guest)
        make_read_only("/proc");
    mount("mqueue", JAIL_QUEUES, "mqueue", 0, NULL); /* a kernel may have none */
    add_own_folders(sandbox);
    if (mount(NULL, JAIL, NULL, MS_BIND | MS_REMOUNT | MS_RDONLY | MS_NOSUID, NULL) != 0)
        die_errno("cannot make confined code's root read-only");
    umask(mask);
}
