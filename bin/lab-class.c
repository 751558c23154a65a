#include "base/digest.h"
#include "base/entry.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/options.h"
#include "base/path.h"
#include "class/deadlines.h"
#include "class/regrade.h"
#include "lab/fresh.h"
#include "lab/prepare.h"
#include "lab/serve.h"
#include "lab/template.h"

static void describe_lab(const struct lab *lab)
{
    jv json = jv_object(), steps = jv_array();
    FOR_EACH (struct step, step, lab->steps) {
        jv each = jv_object();
        json_set_text(&each, "name", step->name);
        json_set_text(&each, "title", step->title);
        json_set(&each, "points", points_json(step->points));
        json_set(&each, "secret", jv_bool(step_is_secret(step)));
        if (step->evaluate)
            json_append(&steps, each);
    }
    json_set(&json, "format", jv_number(CLASS_FORMAT));
    json_set_text(&json, "lab", lab->name);
    json_set(&json, "steps", steps);
    file_replace(lab_out(lab, "lab.json"), json_pretty(json), false);
}

static void add_file(struct text *text, const char *name, const char *path)
{
    text_printf(text, "%s %d %s\n", digest_file(path), is_executable(path), name);
}

static bool add_uploaded(const char *name, const char *path, const struct stat *about, void *text)
{
    if (S_ISREG(about->st_mode))
        add_file(text, name, path);
    return true;
}

/* Everything of the lab's that a result could depend on. It only spares make from asking about
 * each student: which steps then run is still decided record by record. */
static char *lab_fingerprint(const struct lab *lab)
{
    struct text text = text_of(format("%s %s\n", MAKEGRADE_VERSION, lab->name));
    struct list settings = {0}, templates = lab_templates(lab);
    struct list beside_the_point = LIST("FROM", "OUT", "CLASS", "DUE", "EXTENSIONS");
    FOR_EACH (char, setting, lab->settings)
        if (setting[0] != '_' && !list_has(beside_the_point, list_split(setting, "=").items[0]))
            list_add(&settings, setting);
    list_sort_unique(&settings);
    text_put(&text, list_join(settings, "\n"));
    FOR_EACH (struct step, step, lab->steps) {
        struct inputs inputs = step_inputs(lab, step);
        if (inputs.absent.count && !step->self_reported)
            die("%s does not exist. Add it, or correct the name", (char *)inputs.absent.items[0]);
        FOR_EACH (struct input, input, inputs.files)
            if (input->owner == INSTRUCTOR)
                add_file(&text, input->name, input->path);
    }
    FOR_EACH (struct entry, template, templates)
        text_printf(&text, "%s %d %s\n", digest_of(template->content), template->executable,
                    template->name);
    if (*lab_setting(lab, "POLICY"))
        add_file(&text, "POLICY", lab_setting(lab, "POLICY"));
    return digest_of(text);
}

static void set_out(const struct lab *lab, const struct regrade *regrade,
                    const struct member *member, const char *fingerprint,
                    const struct deadlines *deadlines)
{
    const char *upload = format("%s/class/%s", regrade->folder, member->key),
               *folder = regrade_path(regrade, member, "");
    struct text wanted = text_of(fingerprint);
    folder_walk(upload, add_uploaded, &wanted);
    if (lab_has_policies(lab)) {
        jv metadata = deadlines_metadata(deadlines, member);
        struct text text = json_pretty(metadata);
        entry_write(entry_new("metadata.json", text, false), folder);
        text_put(&wanted, text.data);
        jv_free(metadata);
        text_free(&text);
    }
    struct entry *stamp = entry_new("wanted", text_of(digest_of(wanted)), false);
    bool forced = *lab_setting(lab, "_forced");
    if (forced || !file_holds(path_join(folder, "wanted"), stamp->content)) {
        file_remove(path_join(folder, "done"));
        entry_write(stamp, folder);
    }
    if (forced)
        folder_remove(path_join(folder, "eval"));
    text_free(&wanted);
}

static void open_folder(const struct lab *lab)
{
    bool ours = is_file(lab_out(lab, "lab.json"));
    if (!ours && is_folder(lab->out) && folder_files(lab->out).count)
        die("%s holds files that makegrade did not put there. Move it away first", lab->out);
    lab_require_secrets(lab);
    folder_make(lab->out);
    if (!ours && chmod(lab->out, 0700) != 0)
        die_errno("cannot close %s to other users", lab->out);
    file_create(lab_out(lab, "unplanned"), text_of(""), false);
    describe_lab(lab);
    lab_close_to_guests(lab);
}

static void set_out_class(const struct lab *lab)
{
    struct regrade regrade = regrade_open(lab->out);
    struct deadlines deadlines =
        deadlines_read(&regrade.roster, lab_setting(lab, "DUE"), lab_setting(lab, "EXTENSIONS"),
                       lab_setting(lab, "LATE_PENALTY"));
    const char *fingerprint = lab_fingerprint(lab);
    FOR_EACH (struct member, member, regrade.roster.members)
        set_out(lab, &regrade, member, fingerprint, &deadlines);
    file_replace(lab_out(lab, "fingerprint"), text_of(fingerprint), false);
    file_remove(lab_out(lab, "unplanned"));
}

/* Otherwise half a class could be graded by one checker, and half by another. */
static void require_same_lab(const struct lab *lab)
{
    if (file_holds(lab_out(lab, "fingerprint"), text_of(lab_fingerprint(lab))))
        return;
    struct regrade regrade = regrade_open(lab->out);
    FOR_EACH (struct member, member, regrade.roster.members)
        file_remove(regrade_path(&regrade, member, "done"));
    die("the lab's files changed during the regrade. Run the same command again");
}

int main(int argc, char **argv)
{
    bool opening = false, closing = false;
    const struct lab *lab = lab_from_command_line(
        argv,
        "Sets out what each student of a regrade is to be graded on. --open makes its folder\n"
        "instead, and --close checks that the lab has not changed since.",
        (struct option[]){{"--open", .flag = &opening}, {"--close", .flag = &closing}, {0}});
    if (opening)
        open_folder(lab);
    else if (closing)
        require_same_lab(lab);
    else
        set_out_class(lab);
    return 0;
}
