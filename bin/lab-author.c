#include "lab/autograder.h"
#include "lab/handout.h"
#include "lab/invocation.h"
#include "lab/key.h"
#include "lab/needs.h"
#include "lab/selftest.h"
#include "lab/template.h"
#include "lab/trials.h"
#include "upload/listing.h"

static const char help[] =
    "usage: lab-author VERB --manifest FILE\n"
    "\n"
    "Builds and proves a lab's copies. Only lab.mk calls it: see mk/author.mk.\n";

static void build_autograder(const struct lab *lab)
{
    autograder_write(lab, lab->out);
    autograder_describe(lab);
}

static void name_trials(const struct lab *lab)
{
    FOR_EACH (struct trial, trial, lab_trials(lab))
        puts(trial->name);
}

static void write_answers(const struct lab *lab)
{
    struct list trials = lab_trials(lab);
    lab_require_secrets(lab);
    templates_warn_of_unused(lab);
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
    if (!is_file(selftest_path(lab, "graded/solution/" ZIP_PATH)))
        die("solution/ gave no zip:\n%s", file_read(selftest_path(lab, "solution.log")).data);
    autograder_write(lab, lab_out(lab, "eval/.selftest"));
    extract(selftest_path(lab, "autograder.zip"), selftest_path(lab, "server/source"), true);
    extract(selftest_path(lab, "graded/solution/" ZIP_PATH),
            selftest_path(lab, "server/submission"), false);
    file_create(path_join(build, "built.mk"), text_of(""), false);
    lend(home_programs(), build);
    lend(path_join(path_folder(home_programs()), "libexec"), build);
}

int main(int argc, char **argv)
{
    struct invocation call = invocation_read(argv, help);
    struct lab *lab = call.lab;
    lab->own_work = false; /* the files in an author's folder are the lab's, not a student's */
    if (invoked(&call, "proof", 0))
        return !autograder_is_proved(lab);
    if (invoked(&call, "selftest", 0))
        return !selftest_passes(lab);
    return INVOKE(&call, {"handout", lab_handout}, {"autograder", build_autograder},
                  {"trials", name_trials}, {"answers", write_answers}, {"server", set_up_server});
}
