#include "lab/secrecy.h"
#include "run/confine.h"

bool lab_confines(const struct lab *lab)
{
    const char *asked = lab_setting(lab, "CONFINE");
    if (same(asked, "no") || (!lab->from && !*asked))
        return false;
    const char *refusal = confine_refusal();
    if (refusal && (!lab->own_work || *asked))
        die("refusing to run someone else's code, because this machine cannot confine it: %s. "
            "CONFINE=no runs it unconfined, with all of your own rights",
            refusal);
    return !refusal;
}

static void close_folder(const struct lab *lab, const char *folder)
{
    struct stat about;
    FOR_EACH (struct step, step, lab->steps)
        if (confine_reveals(folder, step->reads))
            die("confined code could read %s, which is under a system folder or %s.reads. Move it, "
                "or narrow that setting",
                path_absolute(folder), step->name);
    if (stat(folder, &about) != 0 || !(about.st_mode & S_IRWXO) || !confine_relies_on_mode(folder))
        return;
    if (about.st_mode & S_ISVTX)
        die("%s is shared by all users, so student code could read it. Use a folder of your own",
            path_absolute(folder));
    if (chmod(folder, about.st_mode & 07770) != 0)
        die_errno("cannot close %s to student code", folder);
    say("closed %s to other users, since student code shares this machine", path_absolute(folder));
}

void lab_close_to_guests(const struct lab *lab, const char *also)
{
    if ((lab->as_server && lab_only_passes_through(lab)) || !lab_confines(lab))
        return;
    folder_make(lab->out);
    FOR_EACH (char, folder, LIST(".", lab->out, also))
        close_folder(lab, folder);
}
