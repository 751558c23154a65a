#include "lab/resolve.h"
#include "lab/manifest.h"
#include "lab/needs.h"
#include "lab/notebooks.h"
#include "lab/settings.h"
#include "lab/validate.h"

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
    struct list reported = list_words(lab_setting(lab, "SELF_REPORTED"));
    FOR_EACH (char, name, list_words(lab_setting(lab, "STEPS"))) {
        if (lab_step(lab, name))
            die("STEPS lists %s twice. Remove one", name);
        list_add(&lab->steps, settings_read_step(lab, name));
    }
    FOR_EACH (char, name, reported) {
        if (!lab_step(lab, name))
            die("SELF_REPORTED: there is no step named %s. Correct it, or add it to STEPS", name);
        lab_step(lab, name)->self_reported = true;
    }
    lab->published = settings_paths(lab, "PUBLISH");
    lab_connect(lab);
    lab_add_notebooks(lab);
    settings_require_points(lab);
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

static void read_upload(struct lab *lab, const char *setting)
{
    lab->from = lab_setting(lab, setting);
    if (!*lab->from)
        die(lab->regrade ? "Name the download: make -j regrade CLASS=download.zip"
                         : "FROM is empty. Name a folder or a zip, or leave FROM out");
    if (!is_folder(lab->from) && !is_file(lab->from))
        die("%s: there is no folder or zip named %s", setting, lab->from);
    if (lab->regrade)
        lab->out = lab_out(lab, "regrade");
    else if (!*lab_setting(lab, "OUT"))
        lab->out = own_folder_for(path_absolute(lab->from));
    if (path_within(path_absolute(lab->out), path_absolute(lab->from)))
        die("OUT: %s is inside %s, which is only ever read. Name a folder outside it", lab->out,
            setting);
    if (same(path_absolute(lab->out), path_absolute(".")))
        die("OUT: with FROM, it cannot be the lab's own folder. Name another");
}

static void read_places(struct lab *lab)
{
    lab->out = *lab_setting(lab, "OUT") ? lab_setting(lab, "OUT") : ".";
    if (lab->regrade || list_has(lab->overridden, "FROM"))
        read_upload(lab, lab->regrade ? "CLASS" : "FROM");
    lab->own_work |= !lab->from;
    if (!lab->results)
        lab->results = lab_out(lab, "submission/" RESULTS_NAME);
}

static bool is_withheld(const struct lab *lab, const struct step *step)
{
    if (lab_is_handout(lab))
        return step_is_secret(step);
    FOR_EACH (struct step, earlier, step->upstream)
        if (step_is_secret(earlier) && is_withheld(lab, earlier))
            return true;
    return step->uses_hidden && step_absent_secret(step);
}

void lab_resolve(struct lab *lab, struct list arguments, struct list variables)
{
    read_settings(lab, arguments);
    settings_check_names(lab, variables);
    lab->name = *lab_setting(lab, "LAB") ? lab_setting(lab, "LAB") : path_base(path_absolute("."));
    read_steps(lab);
    read_bundle(lab);
    read_places(lab);
    lab_validate(lab);
    FOR_EACH (struct step, step, lab->steps)
        step->withheld = lab->own_work && is_withheld(lab, step);
}
