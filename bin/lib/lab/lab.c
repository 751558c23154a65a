#include "lab/lab.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/options.h"
#include "base/path.h"
#include "lab/files.h"
#include "lab/needs.h"
#include "lab/settings.h"
#include "run/confine.h"

#include <string.h>
#include <unistd.h>

const char *lab_setting(const struct lab *lab, const char *name)
{
    size_t size = strlen(name);
    FOR_EACH (char, setting, lab->settings)
        if (setting[0] == name[0] && strncmp(setting, name, size) == 0 && setting[size] == '=')
            return setting + size + 1;
    return "";
}

struct step *lab_step(const struct lab *lab, const char *name)
{
    FOR_EACH (struct step, step, lab->steps)
        if (same(step->name, name))
            return step;
    return NULL;
}

struct step *lab_need_step(const struct lab *lab, const char *name)
{
    struct step *step = lab_step(lab, name);
    if (!step)
        die("there is no step named %s. The steps are: %s", name, lab_setting(lab, "STEPS"));
    return step;
}

struct step *lab_producer(const struct lab *lab, const char *path)
{
    FOR_EACH (struct step, step, lab->steps)
        if (path_within_any(path, step->outputs))
            return step;
    return NULL;
}

points lab_total(const struct lab *lab)
{
    points total = 0;
    FOR_EACH (struct step, step, lab->steps)
        total += step->points;
    return total;
}

bool lab_only_passes_through(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate && !step->self_reported)
            return false;
    return true;
}

char *lab_out(const struct lab *lab, const char *name)
{
    return path_join(lab->out, name);
}

bool lab_confines(const struct lab *lab)
{
    const char *wish = lab_setting(lab, "CONFINE");
    if (same(wish, "no") || (!lab->from && !*wish))
        return false;
    const char *refusal = confine_refusal();
    if (refusal && (lab->role != VERIFY || *wish))
        die("refusing to run someone else's code, because this machine cannot confine it: %s. "
            "CONFINE=no runs it unconfined, with all of your own rights",
            refusal);
    return !refusal;
}

bool step_is_secret(const struct step *step)
{
    return step->uses_hidden || step->visibility != VISIBLE;
}

bool step_is_withheld(const struct lab *lab, const struct step *step)
{
    if (lab->role != OWN && lab->role != VERIFY)
        return false;
    if (same(lab_setting(lab, "_copy"), "handout"))
        return step_is_secret(step);
    FOR_EACH (struct step, earlier, step->upstream)
        if (step_is_secret(earlier) && step_is_withheld(lab, earlier))
            return true;
    return step->uses_hidden && step_absent_secret(step);
}

bool step_runs_here(const struct lab *lab, const struct step *step)
{
    return step->evaluate && !step_is_withheld(lab, step);
}

bool is_staff_only(const char *path)
{
    return path_within(path, "hidden") || path_within(path, "solution") ||
           path_within(path, "wrong");
}

bool is_reserved(const char *path)
{
    static const char *const places[] = {
        "partial",    "checks",  "eval",        "submission",       "graded",        "regrade",
        ".makegrade", "handout", "handout.zip", "autograder_build", "autograder.zip"};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        if (path_within(path, places[i]))
            return true;
    return is_staff_only(path);
}

/* A recipe cannot hold a newline, so lab.mk writes it as \n and a backslash as \\. */
static char *unescaped(const char *argument)
{
    char *plain = format("%s", argument), *out = plain;
    for (const char *at = argument; *at; at++) {
        bool escape = *at == '\\' && at[1];
        at += escape;
        *out++ = (char)(escape && *at == 'n' ? '\n' : *at);
    }
    *out = '\0';
    return plain;
}

static void read_settings(struct lab *lab, struct list arguments)
{
    FOR_EACH (char, argument, arguments) {
        char *setting = unescaped(argument);
        bool is_path = starts_with(setting, "FROM=") || starts_with(setting, "OUT=") ||
                       starts_with(setting, "CLASS=");
        if (!strchr(setting, '='))
            die("expected a lab's setting as NAME=VALUE, not \"%s\"", argument);
        list_add(&lab->settings, is_path ? setting : trimmed(setting));
    }
}

static void read_steps(struct lab *lab)
{
    struct list names = list_words(lab_setting(lab, "STEPS"));
    struct list reported = list_words(lab_setting(lab, "SELF_REPORTED"));
    FOR_EACH (char, name, names) {
        if (lab_step(lab, name))
            die("STEPS lists %s twice. Remove one", name);
        list_add(&lab->steps, settings_read_step(lab, name));
    }
    FOR_EACH (char, name, reported) {
        if (!lab_step(lab, name))
            die("SELF_REPORTED: there is no step named %s. Correct it, or add it to STEPS", name);
        lab_step(lab, name)->self_reported = true;
    }
    FOR_EACH (struct step, step, lab->steps)
        step_connect(lab, step);
}

static void read_bundle(struct lab *lab)
{
    lab->bundle = settings_paths(lab, "BUNDLE");
    if (lab->bundle.count)
        return;
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, source, step->starts_from)
            list_add_new(&lab->bundle, source);
    FOR_EACH (struct step, step, lab->steps)
        if (!step_is_secret(step))
            list_extend(&lab->bundle, step->outputs);
}

/* The name is the same for the same FROM, so that grading it again is incremental. */
static char *own_folder_for(const char *from)
{
    const char *here = path_absolute("."), *name = path_base(from);
    if (!path_within(here, from))
        return format("graded/%s-%.8s", name, digest_of(text_of(from)));
    char *folder = format("%s/makegrade-%d-%.8s", folder_temporary(), (int)geteuid(),
                          digest_of(text_of(format("%s\n%s", here, from))));
    struct stat about;
    if (lstat(folder, &about) == 0 && about.st_uid != geteuid())
        die("%s belongs to another user. Name a folder for the results with OUT=", folder);
    return folder;
}

static void read_places(struct lab *lab)
{
    const char *from = lab_setting(lab, "FROM"), *out = lab_setting(lab, "OUT");
    const char *role = lab_setting(lab, "_role");
    if (list_has(list_words(lab_setting(lab, "_overridden")), "FROM") && !*from)
        die("FROM is empty. Name a folder or a zip, or leave FROM out");
    lab->from = *from ? from : NULL;
    lab->role = same(role, "server") ? SERVER : same(role, "verify") ? VERIFY : *from ? STAFF : OWN;
    lab->tolerant = *role;
    lab->out = *out ? out : ".";
    if (!lab->from)
        return;
    if (!is_folder(from) && !is_file(from))
        die("FROM: there is no folder or zip named %s", from);
    if (!*out)
        lab->out = own_folder_for(path_absolute(from));
    if (path_within(path_absolute(lab->out), path_absolute(from)))
        die("OUT: %s is inside FROM, which is only ever read. Name a folder outside it", lab->out);
    if (same(path_absolute(lab->out), path_absolute(".")))
        die("OUT: with FROM, it cannot be the lab's own folder. Name another");
}

struct lab *lab_load(struct list arguments)
{
    struct lab *lab = allocate(sizeof *lab);
    read_settings(lab, arguments);
    settings_check_names(lab);
    lab->name = *lab_setting(lab, "LAB") ? lab_setting(lab, "LAB") : path_base(path_absolute("."));
    lab->makefiles = list_words(lab_setting(lab, "_makefiles"));
    read_steps(lab);
    read_bundle(lab);
    read_places(lab);
    lab_validate(lab);
    return lab;
}

struct lab *lab_from_command_line(char **argv, const char *job, const struct option *options)
{
    const char *help = format("usage: %s [OPTION]... NAME=VALUE...\n\n%s Only lab.mk calls it.\n",
                              path_base(argv[0]), job);
    struct list settings = options_operands(argv, help, options);
    program_name = "makegrade";
    return lab_load(settings);
}
