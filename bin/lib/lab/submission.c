#include "lab/submission.h"
#include "lab/filter.h"
#include "lab/fresh.h"
#include "lab/key.h"
#include "lab/records.h"
#include "lab/results.h"
#include "notebook/write.h"
#include "upload/file.h"
#include "upload/names.h"

struct packing {
    const struct lab *lab;
    struct list entries;
    struct text key;
};

static const char *add_entry(struct packing *packing, struct entry *entry)
{
    const char *digest = digest_of(entry->content);
    list_add(&packing->entries, entry);
    text_printf(&packing->key, "%s %d %s\n", digest, entry->executable, entry->name);
    return digest;
}

/* NAME is what the records call it. */
static void add_graded(struct packing *packing, const char *name, struct entry *entry)
{
    const struct lab *lab = packing->lab;
    if (entry_find(packing->entries, entry->name))
        return;
    const char *digest = add_entry(packing, entry);
    FOR_EACH (struct step, step, lab->steps) {
        if (!step_runs_here(step) || step_freshness_with_upstream(lab, step) <= OUTDATED)
            continue;
        const struct record *record = step_record(lab, step);
        const char *given = step_takes_essence(step, name) && !lab_producer(lab, name)
                                ? digest_of(notebook_essence(entry->content))
                                : digest;
        if (!same(json_get_text(record->inputs, name, given), given) ||
            !same(json_get_text(record->outputs, name, digest), digest))
            die("%s changed while it was being graded, so there is no zip. Run make again", name);
    }
}

static void add_outputs(struct packing *packing, struct step *step)
{
    const struct lab *lab = packing->lab;
    bool recorded = step_freshness_with_upstream(lab, step) > OUTDATED;
    struct list names = recorded ? step_outputs(lab, step) : step->outputs;
    FOR_EACH (char, name, names) {
        if (!path_within_any(name, lab->bundle) || list_has(step->folder_outputs, name))
            continue;
        const char *flat = bundled_name(lab, name);
        if (recorded)
            add_graded(packing, name,
                       entry_new(flat, file_read(lab_out(lab, name)),
                                 list_has(step_record(lab, step)->executables, name)));
        else
            add_entry(packing, entry_new(flat, text_of(""), false));
    }
}

/* What BUNDLE lists beyond the student's files and the outputs. */
static void add_others(struct packing *packing, const char *bundled)
{
    const struct lab *lab = packing->lab;
    const char *folder = lab_answers(lab);
    FOR_EACH (char, name, files_at(folder, lab->from ? bundled_name(lab, bundled) : bundled))
        if (!lab_producer(lab, name))
            add_graded(packing, "",
                       entry_from_file(lab->from ? name : bundled_name(lab, name),
                                       path_join(folder, name)));
}

static struct packing gather(const struct lab *lab)
{
    struct packing packing = {lab, .key = key_begin()};
    struct list sources = files_to_hand_in(lab, lab_answers(lab));
    key_add_file(&packing.key, "results", lab->results);
    FOR_EACH (char, name, sources)
        add_graded(&packing, name, entry_from_file(name, path_join(lab_answers(lab), name)));
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate && !step_is_secret(step))
            add_outputs(&packing, step);
    FOR_EACH (char, bundled, lab->bundle)
        if (!is_source(lab, bundled) && !lab_producer(lab, bundled))
            add_others(&packing, bundled);
    return packing;
}

static void warn_if_displaced(const struct lab *lab, const char *output)
{
    const char *flat = path_base(output);
    FOR_EACH (struct step, step, lab->steps) {
        if (!same(flat, output) && exists(flat) && name_matches_any(flat, step->accepts)) {
            say("%s is neither graded nor handed in, since %s has that name in the zip. Rename it",
                flat, output);
            return;
        }
    }
}

static void warn_of_trouble(const struct lab *lab, struct list entries)
{
    size_t bytes = 0;
    FOR_EACH (char, path, lab->bundle) {
        if (!lab->from && lab_producer(lab, path))
            warn_if_displaced(lab, path);
        else if (!lab->from && !files_at(".", path).count)
            say("%s is missing, so the zip goes without it", path);
    }
    FOR_EACH (struct entry, entry, entries)
        bytes += entry->content.size;
    if (bytes > UPLOAD_MIB * MIB)
        say("the zip holds more than %d MiB, and the server will refuse it", UPLOAD_MIB);
}

void submission_pack(const struct lab *lab, struct list command)
{
    submission_lock(lab);
    if (!results_are_current(lab))
        die("a file changed while it was being graded, so there is no zip. Run make again");
    struct packing packing = gather(lab);
    warn_of_trouble(lab, packing.entries);
    entries_write(packing.entries, lab_out(lab, "eval/.bundle"));
    filter_output(command);
    key_add_file(&packing.key, "zip", lab_out(lab, ZIP_PATH));
    key_write(lab, ZIP_KEY, packing.key);
}

bool submission_is_current(const struct lab *lab)
{
    if (!is_file(lab_out(lab, ZIP_PATH)) || !results_are_current(lab))
        return false;
    struct text key = gather(lab).key;
    key_add_file(&key, "zip", lab_out(lab, ZIP_PATH));
    return key_holds(lab, ZIP_KEY, key);
}

/* Results without a zip may be those of another make, which is about to pack them. */
void submission_remove_if_outdated(const struct lab *lab)
{
    if (exists(lab_out(lab, ZIP_PATH)) && !submission_is_current(lab))
        submission_remove(lab);
}
