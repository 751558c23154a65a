#include "lab/plan.h"
#include "base/scratch.h"
#include "lab/claim.h"
#include "lab/fresh.h"
#include "lab/issued.h"
#include "lab/key.h"
#include "lab/made.h"
#include "lab/manifest.h"
#include "lab/needs.h"
#include "lab/results.h"
#include "lab/rules.h"
#include "lab/submission.h"
#include "lab/template.h"

#define MANIFESTS "eval/.manifest"
enum { WEEK = 7 * 24 * 60 * 60 };

static bool is_plain_word(const char *path)
{
    for (const char *at = path; *at; at++)
        if (isascii((unsigned char)*at) && !isalnum((unsigned char)*at) && !strchr("/._+-", *at))
            return false;
    return *path != '-';
}

/* OUT may hold any characters and a target may not, so such a folder is reached by a link. */
static const char *out_for_make(const struct lab *lab, bool dry_run)
{
    const char *out = path_inside(lab->out) ? path_inside(lab->out) : lab->out;
    if (same(path_absolute(out), path_absolute(".")))
        return "";
    if (is_plain_word(out) && !starts_with(out, "./"))
        return path_join(out, "");
    const char *real = path_absolute(out), *temporary = path_absolute(folder_temporary());
    const char *link = scratch_link_name(is_plain_word(temporary) ? temporary : "/tmp", real);
    struct stat about;
    if (dry_run)
        return path_join(link, "");
    folder_make(real);
    if (symlink(real, link) != 0 && errno != EEXIST)
        die_errno("cannot make %s, a link to %s", link, out);
    if (lstat(link, &about) != 0 || about.st_uid != geteuid())
        die("%s belongs to another user. Name an OUT of letters, digits, dots and dashes", link);
    return path_join(link, "");
}

/* For a shell, inside a make variable. A recipe cannot hold a newline, but IFS ends with one. */
static char *quoted(const char *value)
{
    struct text text = text_of("'");
    for (const char *at = value; *at; at++) {
        size_t slashes = strspn(at, "\\");
        if (*at == '#' || (slashes && at[slashes] == '#'))
            text_put(&text, "\\");
        if (strchr("'$\n", *at))
            text_put(&text, *at == '\'' ? "'\\''" : *at == '$' ? "$$" : "'\"$${IFS\\#??}\"'");
        else
            text_add(&text, at, 1);
    }
    text_put(&text, "'");
    return text.data;
}

/* A copy of a lab comes with its inputs built, and without the secrets that some were built from.
 */
static bool make_may_build(const struct lab *lab, const char *path)
{
    return rules_may_build(lab, path) && !(lab->copy && exists(path));
}

static void add_step(struct text *plan, const struct lab *lab, const struct step *step)
{
    const char *name = step->name;
    struct list needs = step_needs(lab, step), buildable = {0}, after = {0};
    FOR_EACH (char, path, needs)
        if (make_may_build(lab, path) && !step_takes_claim(lab, step))
            list_add(&buildable, path);
    FOR_EACH (struct step, earlier, step->upstream)
        list_add(&after, earlier->name);
    text_printf(plan, "mg_needs.%s := %s\nmg_needs += $(mg_needs.%s)\nmg_after.%s := %s\n", name,
                list_join(buildable, " "), name, name, list_join(after, " "));
    if (!step->evaluate)
        return;
    text_printf(plan, "mg_graded += %s\nmg_checker.%s := %s\n", name, name, quoted(step->evaluate));
    text_printf(plan, "mg_options.%s := --points %s%s --title %s --timeout %.15g\n", name,
                points_text(step->points),
                step->extra ? format(" --extra %s", points_text(step->extra)) : "",
                quoted(step->title), step->timeout);
}

static struct text graph_of(const struct lab *lab)
{
    struct text plan = text_of("mg_needs :=");
    FOR_EACH (char, path, lab->published)
        if (!lab->copy && rules_may_build(lab, path))
            text_printf(&plan, " %s", path);
    text_put(&plan, "\nmg_graded :=\nmg_steps :=");
    FOR_EACH (struct step, step, lab->steps)
        text_printf(&plan, " %s", step->name);
    text_printf(&plan, "\nmg_from_upload := %s\nmg_keep_going := %s\nmg_as_server := %s\n",
                lab->from ? "yes" : "", lab->keep_going ? "yes" : "", lab->as_server ? "yes" : "");
    /* Secret steps come last, so that nothing of theirs can be carried to a step that is shown. */
    for (int rank = 0; rank <= 2 * HIDDEN + 1; rank++)
        FOR_EACH (struct step, step, lab->steps)
            if (!step->withheld &&
                2 * (int)step->visibility + (step_shows_secrets(step) || step->hides_tests) == rank)
                add_step(&plan, lab, step);
    if (lab->regrade && *lab_setting(lab, "ROSTER"))
        text_printf(&plan, "mg_split_arguments = --roster %s --name %s\n",
                    quoted(lab_setting(lab, "ROSTER")), quoted(lab->name));
    text_printf(&plan, "mg_merge_arguments = --name %s%s", quoted(lab->name),
                lab->from ? " --message $(mg_out)" RESULTS_MESSAGE : "");
    FOR_EACH (struct step, step, lab->steps)
        if (step_is_scored(step))
            text_printf(&plan, " $(mg_out)%s", results_source(lab, step));
    text_put(&plan, "\n");
    return plan;
}

/* Only a dry run, and a make that may have nothing to do, gain by knowing this beforehand. */
static struct list current_keys(const struct lab *lab, bool dry_run)
{
    struct list keys = {0};
    if (!dry_run && (lab->from || !is_file(lab_out(lab, ZIP_PATH)) || !lab_is_seeded(lab)))
        return keys;
    bool all = true;
    FOR_EACH (struct step, step, lab->steps) {
        if (step_runs_here(step) && step_freshness_with_upstream(lab, step) == CURRENT)
            list_add(&keys, step->name);
        else
            all &= !step_runs_here(step);
    }
    if (all && submission_is_current(lab))
        list_extend(&keys, LIST(RESULTS_KEY, ZIP_KEY));
    return keys;
}

static void claim_regrade_folder(const struct lab *lab)
{
    /* Listed first, since another regrade may be beginning. One of 0.1.0 has only its lab.json. */
    bool empty = !folder_files(lab->out).count;
    if (made_is_begun(lab) || is_file(lab_out(lab, "lab.json")))
        return;
    if (!empty)
        die("%s holds files that makegrade did not put there. Move it away first", lab->out);
    folder_make(lab->out);
    if (chmod(lab->out, 0700) != 0)
        die_errno("cannot close %s to other users", lab->out);
}

static const char *manifest_name(struct text manifest)
{
    return format(MANIFESTS "/%.8s", digest_of(manifest));
}

/* Those of other settings stay for a week, since another make may be reading them. */
void lab_write_manifest(const struct lab *lab)
{
    struct text manifest = manifest_text(lab);
    const char *folder = lab_out(lab, MANIFESTS), *path = lab_out(lab, manifest_name(manifest));
    struct stat about;
    if (lab->regrade)
        claim_regrade_folder(lab);
    made_reserve(lab);
    folder_make(folder);
    chmod(folder, 0700); /* it holds the secret steps' commands */
    FOR_EACH (char, other, folder_names(folder))
        if (stat(path_join(folder, other), &about) == 0 && time(NULL) - about.st_mtime > WEEK)
            file_remove(path_join(folder, other));
    if (lab->regrade)
        file_replace(format("%s.mk", path), graph_of(lab), false);
    file_replace(path, manifest, false);
}

void lab_plan(const struct lab *lab, bool dry_run)
{
    if (!lab->own_work)
        lab_require_secrets(lab);
    if (!dry_run) {
        scratch_sweep();
        issued_restore_execute_bits(); /* before the lab's own rules, which may run them */
        issued_remove_outdated();
    }
    /* An upload's is seldom there yet, and this spares its rule a process. */
    if (lab->from && !lab->regrade && !dry_run)
        lab_write_manifest(lab);
    struct text plan = graph_of(lab);
    text_printf(&plan, "mg_out := %s\nmg_manifest_file := $(mg_out)%s\n",
                out_for_make(lab, dry_run), manifest_name(manifest_text(lab)));
    text_printf(&plan, "mg_manifest := --manifest $(mg_manifest_file)\nmg_current := %s\n",
                list_join(current_keys(lab, dry_run), " "));
    fputs(replaced(plan.data, "\n", ";$.\n"), stdout);
}
