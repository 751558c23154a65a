#include "lab/rebuilt.h"
#include "base/scratch.h"
#include "lab/files.h"
#include "lab/filter.h"
#include "lab/needs.h"
#include "lab/rules.h"

static void try_building(const struct lab *lab, struct list handed_out, const char *include,
                         const char *goal)
{
    const char *scratch = scratch_make(path_absolute(folder_temporary()));
    const char *folder = path_join(scratch, "lab"), *makefile = lab->makefiles.items[0];
    struct text output, errors;
    folder_remove_at_end(scratch);
    entries_write(handed_out, folder);
    if (symlink(home_path("."), path_join(scratch, "makegrade")) != 0)
        die_errno("cannot link to %s", home_path("."));
    file_replace(path_join(folder, makefile),
                 text_of(replaced(entry_find(handed_out, makefile)->content.data, include,
                                  "include ../makegrade/mk/lab.mk")),
                 false);
    if (filter_run(LIST(lab->make, "-f", makefile, "mg_inspecting=rules", goal),
                   filter_environment(), folder, &output, &errors) != 0)
        die("students could not build %s. Name what its rule reads in the step's uses; or name it "
            "in PUBLISH, to hand it out compiled\n%s",
            goal, trimmed(text_string(&errors)));
}

struct list rebuilt_files(const struct lab *lab, struct list handed_out, const char *include)
{
    struct list goals = {0}, built = {0};
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, path, step_needs(lab, step))
            if (!step_is_secret(step) && is_file(path) && !entries_reach(handed_out, path) &&
                rules_may_build(lab, path))
                list_add_new(&goals, path);
    FOR_EACH (char, path, rules_targets(lab, goals))
        if (!entries_reach(handed_out, path) && !is_source(lab, path) && !is_accepted(lab, path) &&
            !is_staff_only(path))
            list_add_new(&built, path);
    FOR_EACH (char, goal, goals)
        if (list_has(built, goal))
            try_building(lab, handed_out, include, goal);
    return built;
}
