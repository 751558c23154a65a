#include "upload/names.h"
#include "upload/unpack.h"

static const char help[] =
    "usage: grade-unpack -o DIR [--accept PATTERN]... UPLOAD NAME...\n"
    "\n"
    "Finds each NAME in UPLOAD, a folder, zip, tar, 7z or rar as people really make them, and\n"
    "copies it to DIR. Says what it renamed, and what is missing.\n"
    "\n"
    "  -o DIR             where the files go; it never replaces one that is there\n"
    "  --accept PATTERN   also take the files that match; may be repeated\n"
    "\n"
    "Exits 1 if a file is missing or the upload is refused.\n";

static int unpack_to(const char *folder, const char *upload, struct wanted wanted)
{
    struct unpacked found = unpack(upload, wanted);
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
    FOR_EACH (struct note, note, found.notes)
        puts(note->text);
    if (found.missing.count)
        puts(names_missing_message(found.missing, &found.arrived));
    return found.missing.count > 0;
}

int main(int argc, char **argv)
{
    const char *folder = NULL;
    struct wanted wanted = {0};
    struct list operands = options_operands(
        argv, help, OPTIONS({"-o", .value = &folder}, {"--accept", .values = &wanted.patterns}));
    if (!folder || operands.count + wanted.patterns.count < 2 || !operands.count)
        usage_error("name the folder with -o, the upload, and the files to find");
    for (size_t i = 1; i < operands.count; i++) {
        if (!path_inside(operands.items[i]))
            die("%s is not a name inside an upload", (char *)operands.items[i]);
        list_add_new(&wanted.names, path_inside(operands.items[i]));
    }
    return unpack_to(folder, operands.items[0], wanted);
}
