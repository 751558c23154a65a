#include "lab/upload.h"
#include "lab/files.h"
#include "lab/filter.h"
#include "lab/receipt.h"
#include "lab/template.h"
#include "upload/names.h"

static const struct entry *template_named(const struct lab *lab, const char *name)
{
    static const struct lab *known_lab;
    static struct list templates;
    if (known_lab != lab)
        templates = lab_templates(known_lab = lab);
    return entry_find(templates, name);
}

static bool is_template(const void *lab, const char *name, struct text content)
{
    const struct entry *template = template_named(lab, name);
    return template && template_equals(template, content);
}

static bool is_given(const void *lab, const char *name)
{
    return belongs_to_lab(lab, name);
}

static struct wanted files_wanted(const struct lab *lab)
{
    struct wanted wanted = {.lab = lab, .is_template = is_template, .is_given = is_given};
    FOR_EACH (struct step, step, lab->steps) {
        if (step_is_scratch(lab, step))
            continue;
        FOR_EACH (char, source, step->starts_from)
            list_add_new(&wanted.names, source);
        list_extend(&wanted.patterns, step->accepts);
    }
    FOR_EACH (char, path, lab->bundle)
        list_add_new(&wanted.names, bundled_name(lab, path));
    list_add(&wanted.names, RESULTS_NAME);
    FOR_EACH (char, name, wanted.names)
        if (!is_source(lab, name))
            list_add(&wanted.made, name);
    return wanted;
}

/* Where an output was found matters only if the server takes it instead of making it again. */
static struct list notes_worth_telling(const struct lab *lab, const struct unpacked *found)
{
    struct list notes = {0};
    FOR_EACH (struct note, note, found->notes)
        if (!note->subject || is_source(lab, note->subject) || is_accepted(lab, note->subject) ||
            *lab_setting(lab, "SELF_REPORTED"))
            list_add(&notes, note);
    return notes;
}

static struct unpacked look_in_upload(const struct lab *lab)
{
    struct unpacked found = unpack(path_absolute(lab->from), files_wanted(lab));
    FOR_EACH (struct entry, entry, found.entries) {
        const struct entry *template = template_named(lab, entry->name);
        entry->executable |= template && template->executable;
    }
    found.notes = notes_worth_telling(lab, &found);
    return found;
}

static struct list missing_files(const struct lab *lab, struct list command)
{
    struct text listed, errors;
    if (!command.count)
        return names_absent_from(lab_answers(lab), lab_required(lab));
    if (filter_run(command, filter_environment(), ".", &listed, &errors) > 1)
        die("%s", trimmed(errors.data));
    return list_split(listed.data, "\n");
}

void upload_unpack(const struct lab *lab, struct list command)
{
    struct unpacked found = look_in_upload(lab);
    struct list missing = {0};
    entries_write(found.entries, lab_answers(lab));
    if (!found.refusal) {
        missing = missing_files(lab, command);
        list_extend(&missing, names_absent_from(lab_answers(lab), LIST(RESULTS_NAME)));
    }
    receipt_store(lab, &found, missing);
}

static bool count_file(const char *name, const char *path, const struct stat *about, void *count)
{
    *(size_t *)count += S_ISREG(about->st_mode);
    return true;
}

bool upload_is_current(const struct lab *lab)
{
    struct unpacked found = look_in_upload(lab);
    size_t unpacked = 0;
    folder_walk(lab_answers(lab), count_file, &unpacked);
    FOR_EACH (struct entry, entry, found.entries) {
        const char *path = path_join(lab_answers(lab), entry->name);
        if (!file_holds(path, entry->content) || is_executable(path) != entry->executable)
            return false;
    }
    return unpacked == found.entries.count && receipt_describes(lab, &found);
}
