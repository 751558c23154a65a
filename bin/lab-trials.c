#include "base/file.h"
#include "base/folder.h"
#include "base/home.h"
#include "base/options.h"
#include "base/path.h"
#include "lab/prepare.h"
#include "lab/submission.h"
#include "lab/template.h"
#include "lab/trials.h"
#include "upload/listing.h"

#include <stdio.h>
#include <unistd.h>

static void write_answers(struct lab *lab)
{
    struct list trials = lab_trials(lab);
    lab_require_secrets(lab);
    templates_warn_of_unused(lab);
    lab->role = STAFF;
    folder_remove(lab_out(lab, "eval/.selftest"));
    FOR_EACH (struct trial, trial, trials)
        entries_write(trial_files(lab, trial),
                      selftest_path(lab, format("answers/%s", trial->name)));
}

static void extract(const char *zip, const char *folder, bool with_modes)
{
    struct listing listing = {.bounds = {4096, 1000000}};
    listing_fill(&listing, zip);
    FOR_EACH (struct upload_file, file, listing.files)
        file_create(path_join(folder, file->name), listing_read(&listing, file),
                    with_modes && file->executable);
    if (listing.refusal)
        die("%s: %s", zip, listing.refusal);
}

static void lend(const char *folder, const char *build)
{
    if (symlink(folder, path_join(build, path_base(folder))) != 0)
        die_errno("cannot link to %s", folder);
}

/* As Gradescope would, except that our own programs stand in for setup.sh, which installs packages.
 */
static void set_up_server(const struct lab *lab)
{
    const char *build = selftest_path(lab, "server/source/makegrade/build");
    extract(selftest_path(lab, "autograder.zip"), selftest_path(lab, "server/source"), true);
    extract(selftest_path(lab, "graded/solution/" ZIP_PATH),
            selftest_path(lab, "server/submission"), false);
    file_create(path_join(build, "built.mk"), text_of(""), false);
    lend(home_programs(), build);
    lend(path_join(path_folder(home_programs()), "libexec"), build);
}

int main(int argc, char **argv)
{
    bool answers = false, server = false;
    struct lab *lab = lab_from_command_line(
        argv, "Names selftest's trials, writes their --answers, or sets up its --server.",
        (struct option[]){{"--answers", .flag = &answers}, {"--server", .flag = &server}, {0}});
    if (answers) {
        write_answers(lab);
    } else if (server) {
        set_up_server(lab);
    } else {
        struct list trials = lab_trials(lab);
        FOR_EACH (struct trial, trial, trials)
            puts(trial->name);
    }
    return 0;
}
