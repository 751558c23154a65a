#include "run/linux/landlock.h"

#include <sys/syscall.h>

/* From landlock(7); the headers of the systems that we build on are older than their kernels. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, BENEATH = 1 };
enum { EXECUTE = 1 << 0, WRITE_FILE = 1 << 1, READ_FILE = 1 << 2, READ_DIR = 1 << 3 };
enum { TRUNCATE = 1 << 14, EVERYTHING = 2 * TRUNCATE - 1, SCOPE_ABSTRACT_SOCKETS = 1 };
enum { READING = EXECUTE | READ_FILE | READ_DIR, WRITING = WRITE_FILE | TRUNCATE };

enum { PORT = 2, CONNECT_TCP = 1 << 1, PORTS = 1 << 16 };

struct __attribute__((packed)) rule {
    uint64_t allowed;
    int32_t parent;
};

static long version(void)
{
    return syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
}

bool landlock_is_usable(void)
{
    return version() >= 2;
}

static void allow(int ruleset, const char *root, struct list paths, uint64_t access)
{
    FOR_EACH (char, path, paths) {
        const char *whole = format("%s%s", root, path);
        struct rule rule = {is_folder(whole) ? access : access & (EXECUTE | READ_FILE),
                            open(whole, O_PATH | O_CLOEXEC)};
        if (rule.parent >= 0 && syscall(ADD_RULE, ruleset, BENEATH, &rule, 0) != 0)
            die_errno("cannot open %s to confined code", path);
        close(rule.parent);
    }
}

/* Landlock can only allow, so this takes a rule for each of the others. */
static void allow_ports_but(int ruleset, struct list closed)
{
    static bool is_closed[PORTS];
    FOR_EACH (char, port, closed)
        is_closed[strtoul(port, NULL, 10) % PORTS] = true;
    for (uint64_t port = 0; port < PORTS; port++)
        if (!is_closed[port] &&
            syscall(ADD_RULE, ruleset, PORT, (uint64_t[]){CONNECT_TCP, port}, 0) != 0)
            die_errno("cannot open a port to confined code");
}

int landlock_ruleset(const struct sandbox *sandbox, const char *root, struct list closed_ports)
{
    uint64_t known = version() >= 3 ? EVERYTHING : TRUNCATE - 1;
    uint64_t handled[] = {known, closed_ports.count && version() >= 4 ? CONNECT_TCP : 0,
                          sandbox->network && version() >= 6 ? SCOPE_ABSTRACT_SOCKETS : 0};
    int ruleset = (int)syscall(CREATE_RULESET, handled, sizeof handled, 0);
    if (ruleset < 0)
        die_errno("cannot make a Landlock ruleset");
    allow(ruleset, root, SYSTEM_FOLDERS, READING);
    allow(ruleset, root, sandbox->reads, READING);
    allow(ruleset, root, LIST("/dev", "/sys/fs/cgroup", "/proc"), (READING | WRITING) & known);
    allow(ruleset, root, SHARED_FOLDERS, known);
    allow(ruleset, root, LIST(sandbox->work, path_join(sandbox->temporary, "home")), known);
    if (handled[1])
        allow_ports_but(ruleset, closed_ports);
    return ruleset;
}

bool landlock_enter(int ruleset)
{
    return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
