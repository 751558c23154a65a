#include "run/linux/landlock.h"

#include <sys/syscall.h>

/* From landlock(7); the headers of the systems that we build on are older than their kernels. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, BENEATH = 1 };
enum { EXECUTE = 1 << 0, WRITE_FILE = 1 << 1, READ_FILE = 1 << 2, READ_DIR = 1 << 3 };
enum { TRUNCATE = 1 << 14, EVERYTHING = 2 * TRUNCATE - 1, SCOPE_ABSTRACT_SOCKETS = 1 };
enum { READING = EXECUTE | READ_FILE | READ_DIR, WRITING = WRITE_FILE | TRUNCATE };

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

int landlock_ruleset(const struct sandbox *sandbox, const char *root)
{
    uint64_t known = version() >= 3 ? EVERYTHING : TRUNCATE - 1;
    uint64_t handled[] = {known, 0,
                          sandbox->network && version() >= 6 ? SCOPE_ABSTRACT_SOCKETS : 0};
    int ruleset = (int)syscall(CREATE_RULESET, handled, sizeof handled, 0);
    if (ruleset < 0)
        die_errno("cannot make a Landlock ruleset");
    allow(ruleset, root, SYSTEM_FOLDERS, READING);
    allow(ruleset, root, sandbox->reads, READING);
    allow(ruleset, root, LIST("/dev", "/sys/fs/cgroup", sandbox->without_proc ? NULL : "/proc"),
          (READING | WRITING) & known);
    allow(ruleset, root, SHARED_FOLDERS, known);
    allow(ruleset, root, LIST(sandbox->work, path_join(sandbox->temporary, "home")), known);
    return ruleset;
}

bool landlock_enter(int ruleset)
{
    return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
