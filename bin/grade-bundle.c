#include "base/archive.h"
#include "base/base.h"

static const char help[] =
    "usage: grade-bundle -o ZIP [--tree DIR] [FILE]...\n"
    "\n"
    "Packs files into a flat zip. The same files give the same zip, byte for byte. A folder\n"
    "goes in under its own name.\n"
    "\n"
    "  -o ZIP       the zip to write, never over another kind of file; - for standard output\n"
    "  --tree DIR   also every file in DIR, litter included, under the path that it has there\n";

/* `-o main.c util.c`, with the zip's name forgotten, must not cost main.c. */
static bool may_replace(const char *path)
{
    char start[3] = "";
    if (same(path, "-") || !exists(path))
        return true;
    return is_file(path) && (ends_with(path, ".zip") ||
                             !file_read_some(file_open(path), start, 2, path) || same(start, "PK"));
}

static void refuse_to_pack_itself(const char *zip, const char *path)
{
    if (!same(zip, "-") && path_within(path_absolute(zip), path_absolute(path)))
        die("%s would be packed into itself; write the zip elsewhere", zip);
}

static bool add_file(const char *name, const char *path, const struct stat *about, void *entries)
{
    if (S_ISREG(about->st_mode))
        list_add(entries, entry_from_file(format("%s", name), path));
    return true;
}

int main(int argc, char **argv)
{
    const char *zip = NULL, *tree = NULL;
    struct list entries = {0};
    struct list operands =
        options_operands(argv, help, OPTIONS({"-o", .value = &zip}, {"--tree", .value = &tree}));
    if (!zip || (!operands.count && !tree))
        usage_error("name the zip with -o, and at least one file");
    if (!may_replace(zip))
        die("%s exists and is not a zip; after -o, name the zip to write", zip);
    FOR_EACH (char, path, operands) {
        refuse_to_pack_itself(zip, path);
        if (is_folder(path))
            entries_add_under(&entries, path_base(path_absolute(path)), entries_from_folder(path));
        else
            list_add(&entries, entry_from_file(path_base(path), path));
    }
    if (tree) {
        refuse_to_pack_itself(zip, tree);
        if (!is_folder(tree) || !folder_walk(tree, add_file, &entries))
            die("%s is not a folder, or is nested more than %d deep", tree, FOLDER_DEPTH_LIMIT);
    }
    if (!entries.count)
        die("%s holds no files to pack", tree ? tree : (char *)operands.items[0]);
    archive_write(zip, entries);
    return 0;
}
