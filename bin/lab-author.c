#include "base/home.h"
#include "base/options.h"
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
    "Serves a lab's author. Only lab.mk calls it.\n"
    "\n"
    "  handout, autograder   build that copy of the lab\n"
    "  proof                 exit 1 unless solution/ got full marks on the server\n"
    "  trials, answers       name selftest's trials; write their answers\n"
    "  server                set up an autograder with the solution's zip as its upload\n"
    "  selftest              exit 1 if a trial disagrees with the lab\n";

static void name_trials(const struct lab *lab)
{
    struct list trials = lab_trials(lab);
    FOR_EACH (struct trial, trial, trials)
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
    if (invoked(&call, "handout", 0)) {
        lab_handout(lab);
    } else if (invoked(&call, "autograder", 0)) {
        autograder_write(lab, lab->out);
        autograder_describe(lab);
    } else if (invoked(&call, "trials", 0)) {
        name_trials(lab);
    } else if (invoked(&call, "answers", 0)) {
        write_answers(lab);
    } else if (invoked(&call, "server", 0)) {
        set_up_server(lab);
    } else {
        usage_error("that is not one of its verbs");
    }
    return 0;
}
