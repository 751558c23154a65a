#include "lab/prepare.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "lab/editions.h"
#include "lab/files.h"
#include "lab/needs.h"
#include "lab/submission.h"
#include "lab/template.h"
#include "run/confine.h"

#include <stdio.h>

/* Results without a zip may be those of another make, which is about to pack them. */
static bool has_outdated_zip(const struct lab *lab)
{
    return exists(lab_out(lab, ZIP_PATH)) && !submission_is_current(lab);
}

bool lab_is_prepared(const struct lab *lab)
{
    return !templates_unseeded(lab).count && editions_are_settled(lab) && !has_outdated_zip(lab);
}

void lab_prepare(const struct lab *lab)
{
    /* So that a second make does not take a template that is half written for the student's work.
     */
    file_lock(lab_out(lab, "eval/.prepare"));
    struct list templates = templates_unseeded(lab);
    FOR_EACH (struct entry, template, templates)
        if (file_create(template->name, template->content, template->executable))
            printf("Created %s from its template.\n", template->name);
    editions_attend(lab);
    if (has_outdated_zip(lab))
        submission_remove(lab);
}

static void close_folder(const struct lab *lab, const char *folder)
{
    struct stat about;
    FOR_EACH (struct step, step, lab->steps)
        if (confine_reveals(folder, step->reads))
            die("confined code could read %s, which is under a system folder or %s.reads. Move it, "
                "or narrow that setting",
                path_absolute(folder), step->name);
    if (!confine_relies_on_modes() || stat(folder, &about) != 0 || !(about.st_mode & S_IRWXO))
        return;
    if (about.st_mode & S_ISVTX)
        die("%s is shared by all users, so student code could read it. Use a folder of your own",
            path_absolute(folder));
    if (chmod(folder, about.st_mode & 07770) != 0)
        die_errno("cannot close %s to student code", folder);
    say("closed %s to other users, since this kernel has no Landlock", path_absolute(folder));
}

void lab_close_to_guests(const struct lab *lab)
{
    if (lab_only_passes_through(lab) && lab->role != STAFF && lab->role != OWN)
        return;
    if (lab_confines(lab)) {
        folder_make(lab->out);
        close_folder(lab, ".");
        close_folder(lab, lab->out);
        if (*lab_setting(lab, "CLASS") && !*lab_setting(lab, "_regrading"))
            close_folder(lab, lab_setting(lab, "CLASS"));
    }
}

void lab_require_secrets(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step_absent_secret(step))
            die("step %s needs %s/, which is missing. Use the staff's copy of the lab", step->name,
                step_absent_secret(step));
}
