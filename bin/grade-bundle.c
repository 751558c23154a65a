#include "base/archive.h"
#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "lab/files.h"
#include "lab/submission.h"
#include "upload/names.h"
#include "upload/unpack.h"

static const char help[] =
    "usage: grade-bundle -o ZIP FILE...\n"
    "\n"
    "Packs files into a flat zip. The same files give the same zip, byte for byte. A folder\n"
    "goes in under its own name.\n"
    "\n"
    "  -o ZIP   the zip to write; - for standard output\n"
    "  --lab    for lab.mk: pack the submission of the lab that the operands describe\n";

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

static void pack_submission(const struct lab *lab)
{
    file_lock(lab_out(lab, "eval/.prepare"));
    struct list entries = submission_entries(lab);
    warn_of_trouble(lab, entries);
    submission_stamp(lab, entries, archive_write(lab_out(lab, ZIP_PATH), entries));
}

/* `-o main.c util.c`, with the zip's name forgotten, must not cost main.c. */
static bool may_replace(const char *path)
{
    char start[3] = "";
    if (same(path, "-") || !exists(path))
        return true;
    return is_file(path) && (ends_with(path, ".zip") ||
                             !file_read_some(file_open(path), start, 2, path) || same(start, "PK"));
}

int main(int argc, char **argv)
{
    const char *zip = NULL;
    bool in_lab = false;
    struct list entries = {0};
    struct list operands = options_operands(
        argv, help, (struct option[]){{"-o", .value = &zip}, {"--lab", .flag = &in_lab}, {0}});
    if (in_lab) {
        pack_submission(lab_load(operands));
        return 0;
    }
    if (!zip || !operands.count)
        usage_error("name the zip with -o, and at least one file");
    if (!may_replace(zip))
        die("%s exists and is not a zip; after -o, name the zip to write", zip);
    FOR_EACH (char, path, operands) {
        if (!same(zip, "-") && path_within(path_absolute(zip), path_absolute(path)))
            die("%s would be packed into itself; write the zip elsewhere", zip);
        if (is_folder(path))
            entries_add_under(&entries, path_base(path_absolute(path)), entries_from_folder(path));
        else
            list_add(&entries, entry_from_file(path_base(path), path));
    }
    if (!entries.count)
        die("%s holds no files to pack", (char *)operands.items[0]);
    archive_write(zip, entries);
    return 0;
}
