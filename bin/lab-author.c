#include "lab/autograder.h"
#include "lab/built.h"
#include "lab/handout.h"
#include "lab/invocation.h"
#include "lab/key.h"
#include "lab/needs.h"
#include "lab/proof.h"
#include "lab/recording.h"
#include "lab/selftest.h"
#include "lab/template.h"
#include "lab/trials.h"
#include "upload/listing.h"

static const char help[] =
    "usage: lab-author VERB [NAME] --manifest FILE [-- COMMAND]\n"
    "\n"
    "Builds and proves a lab's copies. Only lab.mk calls it: see mk/author.mk.\n";

static void build_autograder(const struct lab *lab)
{
    autograder_write(lab, lab->out);
    autograder_describe(lab);
}

/* So that a refusal leaves no older copy to be taken for the new one. */
static void withdraw(const struct lab *lab, const char *product)
{
    const char *folder = lab_out(lab, same(product, "handout") ? product : "autograder_build");
    const char *zip = lab_out(lab, format("%s.zip", product));
    if (lab->copy)
        die("this is already a copy of the lab. Make the %s from the staff's own", product);
    lab_require_secrets(lab);
    if (built_copy_work(lab, folder))
        die("%s has been worked on, and a new handout would lose it. Move %s/ away first",
            built_copy_work(lab, folder), folder);
    built_copy_remove(lab, folder, zip);
}

/* COMMAND becomes this process and so holds the lock, which nothing that it starts inherits. */
static void run_in_turn(const struct lab *lab, struct list command)
{
    const char *path = lab_out(lab, "eval/.turn");
    struct flock whole = {.l_type = F_WRLCK};
    int file = open(path, O_RDWR | O_CREAT, 0666);
    if (file >= 0 && fcntl(file, F_SETLK, &whole) != 0)
        say("waiting for another handout, autograder, selftest or record of this lab");
    if (file < 0 || fcntl(file, F_SETLKW, &whole) != 0)
        die_errno("cannot lock %s", path);
    execvp(command.items[0], (char **)command.items);
    die_errno("cannot run %s", (char *)command.items[0]);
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
    struct listing listing = {.left = {.names = LLONG_MAX}};
    listing_fill(&listing, zip);
    if (listing.refusal)
        die("%s", listing.refusal);
    FOR_EACH (struct upload_file, file, listing.files) {
        struct upload_stream stream = {file};
        struct text content = upload_stream_whole(&stream);
        if (stream.problem)
            die("%s: %s", zip, upload_file_fault(file, stream.problem));
        file_create(path_join(folder, file->name), content, with_modes && file->mode & S_IXUSR);
    }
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
    const char *name = list_item(call.operands.items);
    if (invoked(&call, "proof", 0))
        return !proof_holds(lab);
    if (invoked(&call, "recorded", 1))
        return !recording_finish(lab, same(name, "yes"));
    lab->own_work = false; /* the files in an author's folder are the lab's, not a student's */
    lab->for_handout = invoked(&call, "handout", 1);
    if (invoked(&call, "selftest", 0))
        return !selftest_passes(lab);
    if (invoked(&call, "turn", 0) && call.command.count)
        run_in_turn(lab, call.command);
    else if (invoked(&call, "withdraw", 1))
        withdraw(lab, name);
    else if (invoked(&call, "solution", 1))
        entries_write(proof_upload(lab), name);
    else if (invoked(&call, "handout", 1))
        lab_handout(lab, name);
    else
        INVOKE(&call, {"autograder", build_autograder}, {"trials", name_trials},
               {"answers", write_answers}, {"server", set_up_server}, {"record", recording_begin});
    return 0;
}
