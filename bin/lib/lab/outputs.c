#include "lab/outputs.h"
#include "lab/records.h"

enum { MOST_OUTPUTS = 2000 };

struct collection {
    const struct step *step;
    struct list entries, *notes;
    off_t bytes;
};

/* The walk follows no link, so only files that really are in work/ can be taken. */
static bool collect(const char *name, const char *path, const struct stat *about, void *context)
{
    struct collection *found = context;
    bool inside = path_within_any(name, found->step->outputs);
    bool above = path_holds_any(name, found->step->outputs);
    if (S_ISDIR(about->st_mode))
        return above || (inside && !is_litter(name));
    if (!inside || !S_ISREG(about->st_mode) || (!above && is_litter(name)) ||
        list_has(found->step->folder_outputs, name) || access(path, R_OK) != 0 ||
        !same(name, excerpt_line(name)) || strchr(name, '\\'))
        return false;
    if (about->st_size > FILE_LIMIT ||
        (double)(found->bytes + about->st_size) > found->step->outputs_size * MIB ||
        found->entries.count == MOST_OUTPUTS) {
        list_add_new(found->notes,
                     format("Some output was left out: this step may leave %g MiB in %d files.",
                            found->step->outputs_size, MOST_OUTPUTS));
        return false;
    }
    found->bytes += about->st_size;
    list_add(&found->entries, entry_from_file(format("%s", name), path));
    return false;
}

struct list outputs_collect(const struct step *step, const char *folder, struct list *notes)
{
    struct collection found = {.step = step, .notes = notes};
    if (step->outputs.count)
        folder_walk(path_join(folder, "work"), collect, &found);
    return found.entries;
}

bool output_is_foreign(const struct lab *lab, struct step *step, const char *name)
{
    const struct record *record = step_record(lab, step);
    const char *path = lab_out(lab, name);
    return !lab->regrade && is_file(path) && !file_holds(path, text_of("")) &&
           !same(json_get_text(record ? record->outputs : jv_null(), name, ""), digest_file(path));
}

/* Someone may have made by hand what the step was to write. */
static void set_aside_foreign(const struct lab *lab, struct step *step, struct list outputs)
{
    struct list names = step_outputs(lab, step);
    list_extend(&names, step->outputs);
    FOR_EACH (struct entry, entry, outputs)
        list_add(&names, entry->name);
    list_sort_unique(&names);
    FOR_EACH (char, name, names) {
        const struct entry *made = entry_find(outputs, name);
        const char *path = lab_out(lab, name);
        if (!output_is_foreign(lab, step, name) || (made && file_holds(path, made->content)))
            continue;
        const char *kept =
            lab_out(lab, format("eval/.replaced/%.8s-%s", digest_file(path), path_base(name)));
        file_set_aside(path, kept);
        say("%s is written by the step %s. What was there is kept as %s", name, step->name, kept);
    }
}

void outputs_store(const struct lab *lab, struct step *step, struct list outputs,
                   struct record *record)
{
    struct list earlier = step_outputs(lab, step);
    set_aside_foreign(lab, step, outputs);
    FOR_EACH (char, name, earlier)
        if (!entry_find(outputs, name) && !is_folder(lab_out(lab, name)))
            output_remove(lab, name);
    FOR_EACH (char, output, step->outputs) {
        const char *path = lab_out(lab, output);
        /* An empty stand-in whose record is lost would be in the way of a folder. */
        if (is_file(path) && !entry_find(outputs, output))
            file_remove(path);
        if (list_has(step->folder_outputs, output))
            folder_make(path);
        else if (!entries_reach(outputs, output))
            list_add(&outputs, entry_new(output, text_of(""), false));
    }
    FOR_EACH (struct entry, entry, outputs) {
        /* A folder of that name holds files that are not ours. */
        if (is_folder(lab_out(lab, entry->name)) && rmdir(lab_out(lab, entry->name)) != 0)
            continue;
        entry_write(entry, lab->out);
        json_set_text(&record->outputs, entry->name, digest_of(entry->content));
        if (entry->executable)
            list_add(&record->executables, entry->name);
    }
}

void output_remove(const struct lab *lab, const char *name)
{
    file_remove(lab_out(lab, name));
    for (const char *folder = path_folder(name);
         !same(folder, ".") && rmdir(lab_out(lab, folder)) == 0;)
        folder = path_folder(folder);
}
