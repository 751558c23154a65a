#include "run/guest.h"
#include "base/scratch.h"
#include "run/sandbox.h"

#include <linux/capability.h>
#include <pwd.h>
#include <shadow.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

/* No distribution hands these out, and containers with only 65,536 uids still have them. */
enum { FIRST_GUEST = 60578, GUESTS = 606 };
#define GUEST_MARK "makegrade"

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

static bool is_free(uid_t uid)
{
    const struct passwd *account = getpwuid(uid);
    return !account || same(account->pw_gecos, GUEST_MARK);
}

/* The claim is an abstract socket's name, which the kernel frees however we end. Containers on one
 * host share each uid's process count, so the search starts at a place that the host name picks. */
uid_t guest_claim(void)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    unsigned long start = strtoul(substring(digest_of(text_of(host)), 6), NULL, 16);
    int claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    for (unsigned i = 0; claim >= 0 && i < GUESTS; i++) {
        uid_t guest = FIRST_GUEST + (start + i) % GUESTS;
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "makegrade-guest-%u", guest);
        if (bind(claim, (struct sockaddr *)&name, sizeof name) == 0) {
            if (is_free(guest))
                return guest;
            close(claim);
            claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
        }
    }
    die_errno("cannot find an unused uid for student code");
}

static void append_line(const char *path, const char *line)
{
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    file_write_all(file, line, strlen(line));
    close(file);
}

/* Where /etc is read-only the guest goes without a name, which few programs mind. */
const char *guest_register(uid_t guest)
{
    const char *name = format("student%u", guest);
    if (!getpwuid(guest) && lckpwdf() == 0) {
        if (!getpwuid(guest)) {
            append_line("/etc/passwd", format("%s:*:%u:%u:" GUEST_MARK ":/tmp:/usr/sbin/nologin\n",
                                              name, guest, guest));
            append_line("/etc/group", format("%s:*:%u:\n", name, guest));
        }
        ulckpwdf();
    }
    return name;
}

static bool anyone_can_reach(const char *folder)
{
    struct stat about;
    return stat(folder, &about) == 0 && (about.st_mode & S_IXOTH) &&
           (same(folder, "/") || anyone_can_reach(path_folder(folder)));
}

static const char *temporary_for(uid_t guest)
{
    const char *chosen = path_absolute(folder_temporary());
    return guest && !anyone_can_reach(chosen) ? "/tmp" : chosen;
}

char *guest_folder(uid_t guest, const char *parent)
{
    char *folder = parent ? folder_make_unique(path_join(parent, ".makegrade-"))
                          : scratch_make(temporary_for(guest));
    if (guest && (chown(folder, 0, guest) != 0 || chmod(folder, 0710) != 0))
        die_errno("cannot open %s to student code", folder);
    return folder;
}

bool guest_become(uid_t guest)
{
    return syscall(SYS_setgroups, 0, NULL) == 0 && syscall(SYS_setgid, guest) == 0 &&
           syscall(SYS_setuid, guest) == 0;
}

void look_as(uid_t user, gid_t group)
{
    int on_parents_death = 0; /* a change of fsuid clears it */
    prctl(PR_GET_PDEATHSIG, &on_parents_death);
    setfsgid(group);
    setfsuid(user);
    prctl(PR_SET_PDEATHSIG, on_parents_death);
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
    return about->st_uid != search->guest && S_ISDIR(about->st_mode) && (about->st_mode & S_IWOTH);
}

struct list guest_strays(uid_t guest)
{
    struct search search = {.guest = guest};
    struct list folders = SHARED_FOLDERS;
    list_add_new(&folders, folder_temporary());
    FOR_EACH (char, folder, folders)
        folder_walk(folder, find_stray, &search);
    free(folders.items);
    return search.found;
}
