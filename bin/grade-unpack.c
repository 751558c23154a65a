#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "lab/files.h"
#include "lab/prepare.h"
#include "lab/receipt.h"
#include "upload/names.h"

#include <stdio.h>
#include <string.h>

static const char help[] =
    "usage: grade-unpack -o DIR [--accept PATTERN]... UPLOAD NAME...\n"
    "\n"
    "Finds each NAME in UPLOAD, a folder or a zip as people really make them, and copies it\n"
    "to DIR. Says what it renamed, and what is missing.\n"
    "\n"
    "  -o DIR             where the files go; it never replaces one that is there\n"
    "  --accept PATTERN   also take the files that match; may be repeated\n"
    "  --lab              for lab.mk: unpack FROM for the lab that the operands describe\n"
    "\n"
    "Exits 1 if a file is missing or the upload is refused.\n";

/* A student who zips the whole lab brings other copies of each file along. */
static struct list labs_own_folders(struct list names)
{
    struct list folders = list_words("partial solution wrong hidden checks eval graded regrade "
                                     "autograder_build"),
                skipped = {0};
    FOR_EACH (char, folder, folders) {
        bool wanted = false;
        FOR_EACH (char, name, names)
            wanted |= list_has(list_split(name, "/"), folder);
        if (!wanted)
            list_add(&skipped, folder);
    }
    return skipped;
}

static struct wanted wishes_of(const struct lab *lab)
{
    struct wanted wishes = {0};
    FOR_EACH (struct step, step, lab->steps) {
        FOR_EACH (char, source, step->starts_from)
            list_add_new(&wishes.names, source);
        list_extend(&wishes.patterns, step->accepts);
    }
    FOR_EACH (char, path, lab->bundle)
        list_add_new(&wishes.names, bundled_name(lab, path));
    list_add(&wishes.names, RESULTS_NAME);
    FOR_EACH (char, name, wishes.names)
        if (!is_source(lab, name))
            list_add(&wishes.made, name);
    wishes.skipped = labs_own_folders(wishes.names);
    return wishes;
}

/* Only a guess about the student's own files is worth a word. */
static struct list notes_worth_telling(const struct lab *lab, const struct unpacked *found)
{
    struct list notes = {0};
    for (size_t i = 0; i < found->notes.count; i++)
        if (is_source(lab, found->subjects.items[i]) ||
            is_accepted(lab, found->subjects.items[i]) || *lab_setting(lab, "SELF_REPORTED"))
            list_add(&notes, found->notes.items[i]);
    return notes;
}

static int unpack_for_lab(const struct lab *lab)
{
    lab_close_to_guests(lab);
    file_lock(lab_out(lab, "eval/.prepare"));
    struct unpacked found = unpack(path_absolute(lab->from), wishes_of(lab));
    FOR_EACH (struct entry, entry, found.entries)
        entry->executable |= is_executable(path_join("partial", entry->name));
    found.notes = notes_worth_telling(lab, &found);
    entries_write(found.entries, lab_answers(lab));
    receipt_store(lab, &found);
    lab_prepare(lab);
    if (receipt_refusal(lab) && !lab->tolerant)
        say("%s", receipt_message(lab));
    return receipt_refusal(lab) != NULL;
}

static int unpack_to(const char *folder, const char *upload, struct wanted wishes)
{
    struct unpacked found = unpack(upload, wishes);
    if (found.refusal) {
        say("%s is refused: %s", upload, found.refusal);
        return 1;
    }
    FOR_EACH (struct entry, entry, found.entries) {
        const char *path = path_join(folder, entry->name);
        if (exists(path) && !file_holds(path, entry->content))
            die("%s exists, and is never replaced. Unpack into an empty folder", path);
    }
    FOR_EACH (struct entry, entry, found.entries)
        file_create(path_join(folder, entry->name), entry->content, entry->executable);
    FOR_EACH (char, note, found.notes)
        puts(note);
    if (found.missing.count)
        puts(names_missing_message(found.missing, &found.arrived));
    return found.missing.count > 0;
}

int main(int argc, char **argv)
{
    const char *folder = NULL;
    struct wanted wishes = {0};
    bool in_lab = false;
    struct list operands =
        options_operands(argv, help,
                         (struct option[]){{"-o", .value = &folder},
                                           {"--accept", .values = &wishes.patterns},
                                           {"--lab", .flag = &in_lab},
                                           {0}});
    if (in_lab)
        return unpack_for_lab(lab_load(operands));
    if (!folder || operands.count + wishes.patterns.count < 2 || !operands.count)
        usage_error("name the folder with -o, the upload, and the files to find");
    for (size_t i = 1; i < operands.count; i++) {
        if (!path_inside(operands.items[i]))
            die("%s is not a name inside an upload", (char *)operands.items[i]);
        list_add_new(&wishes.names, path_inside(operands.items[i]));
    }
    wishes.skipped = labs_own_folders(wishes.names);
    return unpack_to(folder, operands.items[0], wishes);
}
