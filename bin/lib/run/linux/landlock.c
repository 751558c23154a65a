#include "run/linux/landlock.h"
#include "run/readable.h"

#include <sys/syscall.h>

/* From landlock(7); the headers of the systems that we build on are older than their kernels. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, BENEATH = 1 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    REMOVE_DIR = 1 << 4,
    REMOVE_FILE = 1 << 5,
    MAKE_DIR = 1 << 7,
    MAKE_REG = 1 << 8,
    REFER = 1 << 13,
    TRUNCATE = 1 << 14,
    READING = EXECUTE | READ_FILE | READ_DIR,
    WRITING =
        READING | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER | TRUNCATE,
    FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
};
enum { SCOPE_ABSTRACT_SOCKETS = 1 << 0, SCOPE_SIGNALS = 1 << 1 };

struct ruleset_attributes {
    uint64_t files, network, scopes;
};

struct __attribute__((packed)) rule {
    uint64_t allowed;
    int32_t parent;
};

int landlock_version(void)
{
    static long version;
    version = version ? version : syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
    return version > 0 ? (int)version : 0;
}

static void allow(int ruleset, struct list paths, uint64_t access)
{
    FOR_EACH (char, path, paths) {
        struct rule rule = {access, open(path, O_PATH | O_CLOEXEC)};
        if (rule.parent < 0)
            continue;
        long refused = syscall(ADD_RULE, ruleset, BENEATH, &rule, 0);
        if (refused && errno == EINVAL) {
            rule.allowed &= FOR_FILES;
            refused = syscall(ADD_RULE, ruleset, BENEATH, &rule, 0);
        }
        if (refused)
            die_errno("cannot open %s to confined code", path);
        close(rule.parent);
    }
}

int landlock_ruleset(const struct sandbox *sandbox)
{
    int version = landlock_version();
    uint64_t known = (version >= 3 ? TRUNCATE : version == 2 ? REFER : REFER / 2) * 2 - 1;
    struct ruleset_attributes attributes = {.files = known};
    if (version >= LANDLOCK_ENOUGH)
        attributes.scopes = SCOPE_ABSTRACT_SOCKETS | SCOPE_SIGNALS;
    int ruleset = (int)syscall(CREATE_RULESET, &attributes, sizeof attributes, 0);
    if (ruleset < 0)
        die_errno("cannot make a Landlock ruleset");
    allow(ruleset, confine_system(), READING);
    allow(ruleset, system_settings(), READING);
    allow(ruleset, sandbox->reads, READING);
    if (!sandbox->without_proc)
        allow(ruleset, LIST("/proc"), READ_FILE | READ_DIR); /* sanitizers and runtimes need it */
    allow(ruleset, LIST("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"),
          (READ_FILE | WRITE_FILE | TRUNCATE) & known);
    allow(ruleset, LIST(sandbox->work, sandbox->temporary), WRITING & known);
    return ruleset;
}

bool landlock_enter(int ruleset)
{
    return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
