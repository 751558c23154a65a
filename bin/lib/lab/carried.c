#include "lab/carried.h"

#define FOLDER ".makegrade/carried"
#define START ". ./" FOLDER "/start.sh"
#define INSTALLED "$(shell PATH=\"$$PATH:$$HOME/.local/bin\" grade-config --mk 2>/dev/null)"
#define HOW_TO_INSTALL                                                                             \
    "from your course staff and run this in its folder: make setup install PREFIX=$$HOME/.local"

struct list carried_files(const struct lab *lab)
{
    struct list entries = {0};
    const char *wanted = lab_setting(lab, "STANDALONE");
    if (*wanted && !list_has(LIST("yes", "no"), wanted))
        die("STANDALONE must be yes or no, not \"%s\"", wanted);
    if (same(wanted, "no"))
        return entries;
    FOR_EACH (char, name, folder_names(home_carried()))
        list_add(&entries,
                 entry_from_file(path_join(FOLDER, name), path_join(home_carried(), name)));
    if (!entries.count)
        say("students must install makegrade: only one built on Debian or Ubuntu can go in a "
            "handout. If that is as you want it, set STANDALONE = no");
    return entries;
}

/* Why the carried programs cannot run is worth saying only when there are no others. */
const char *carried_include(struct list carried)
{
    return carried.count ? "include $(or $(shell " START " 2>/dev/null)," INSTALLED
                           ",$(error $(shell " START " 2>&1 | head -n 1) "
                           "To do without them: get makegrade " HOW_TO_INSTALL "))"
                         : "include $(or " INSTALLED
                           ",$(error makegrade is not installed. Get it " HOW_TO_INSTALL "))";
}
