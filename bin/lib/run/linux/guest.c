#include "run/guest.h"
#include "run/linux/landlock.h"

#include <linux/capability.h>
#include <pwd.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

/* No distribution hands these out, and containers with only 65,536 uids still have them. */
enum { FIRST_GUEST = 60578, GUESTS = 606 };

static bool has_capabilities(void)
{
    unsigned needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_CHOWN | 1U << CAP_KILL |
                      1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[2];
    return syscall(SYS_capget, &header, sets) == 0 && (sets[0].effective & needed) == needed;
}

static bool guests_are_mapped(void)
{
    const char *map = "/proc/self/uid_map";
    if (!exists(map))
        return true;
    struct list numbers = list_words(file_read(map).data);
    for (size_t i = 0; i + 2 < numbers.count; i += 3) {
        double first = strtod(numbers.items[i], NULL), count = strtod(numbers.items[i + 2], NULL);
        if (first <= FIRST_GUEST && first + count >= FIRST_GUEST + GUESTS)
            return true;
    }
    return false;
}

bool guest_possible(void)
{
    static int possible = -1;
    if (possible < 0)
        possible = geteuid() == 0 && has_capabilities() && guests_are_mapped();
    return possible;
}

/* The claim is an abstract socket's name, which the kernel frees however we end. The search starts
 * anywhere because containers on one host share each uid's process count. */
uid_t guest_claim(void)
{
    unsigned start = 0;
    if (!guest_possible())
        return 0;
    (void)!getrandom(&start, sizeof start, GRND_NONBLOCK);
    int claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    for (unsigned i = 0; claim >= 0 && i < GUESTS; i++) {
        uid_t guest = FIRST_GUEST + (start % GUESTS + i) % GUESTS;
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "makegrade-guest-%u", guest);
        if (!getpwuid(guest) && bind(claim, (struct sockaddr *)&name, sizeof name) == 0)
            return guest;
    }
    die_errno("cannot find an unused uid for student code");
}

static bool anyone_can_reach(const char *folder)
{
    struct stat about;
    return stat(folder, &about) == 0 && (about.st_mode & S_IXOTH) &&
           (same(folder, "/") || anyone_can_reach(path_folder(folder)));
}

char *guest_folder(uid_t guest, const char *parent)
{
    if (!parent) {
        parent = path_absolute(folder_temporary());
        if (guest && !anyone_can_reach(parent))
            parent = "/tmp";
    }
    char *folder = folder_make_unique(path_join(parent, ".makegrade-"));
    if (guest && (chown(folder, 0, guest) != 0 || chmod(folder, 0710) != 0))
        die_errno("cannot open %s to student code", folder);
    return folder;
}

static bool give(const char *name, const char *path, const struct stat *about, void *context)
{
    uid_t guest = *(uid_t *)context;
    if (about->st_uid != guest && lchown(path, guest, guest) != 0 && errno != ENOENT)
        die_errno("cannot hand %s to student code", path);
    return true;
}

void guest_give(const char *folder, uid_t guest)
{
    struct stat about;
    if (stat(folder, &about) != 0)
        die_errno("cannot use %s", folder);
    give(folder, folder, &about, &guest);
    folder_walk(folder, give, &guest);
}

const char *guest_become(uid_t guest)
{
    if (syscall(SYS_setgroups, 0, NULL) != 0 || syscall(SYS_setgid, guest) != 0 ||
        syscall(SYS_setuid, guest) != 0)
        return "take an unused uid";
    return NULL;
}

struct search {
    uid_t guest;
    struct list found;
};

static bool find_stray(const char *name, const char *path, const struct stat *about, void *context)
{
    struct search *search = context;
    if (about->st_uid == search->guest)
        list_add(&search->found, format("%s", path));
    return about->st_uid != search->guest && (about->st_mode & S_IWOTH);
}

bool confine_relies_on_modes(void)
{
    return guest_possible() && landlock_version() == 0;
}

struct list guest_strays(uid_t guest)
{
    static const char *const shared[] = {"/tmp", "/var/tmp", "/dev/shm", "/run/lock", "/var/crash"};
    struct search search = {.guest = guest};
    if (!guest || !confine_relies_on_modes())
        return search.found;
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        folder_walk(shared[i], find_stray, &search);
    if (!same(folder_temporary(), "/tmp"))
        folder_walk(folder_temporary(), find_stray, &search);
    return search.found;
}
