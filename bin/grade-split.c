#include "base/file.h"
#include "base/folder.h"
#include "base/options.h"
#include "base/path.h"
#include "class/download.h"
#include "excerpt.h"
#include "upload/unpack.h"

#include <stdio.h>
#include <string.h>

static const char help[] =
    "usage: grade-split -o DIR [--layout NAME] DOWNLOAD\n"
    "\n"
    "Splits a class's download, a zip or a folder, into one folder in DIR for each student or\n"
    "group. DIR/roster.json says who they are. Files that fit nobody are reported.\n"
    "\n"
    "  -o DIR          a new folder, or one from an earlier split, which is brought up to date\n"
    "  --layout NAME   gradescope, canvas, moodle or plain (default: by the names in it)\n";

enum { LONGEST_PART = 255 };

static const char *objection_to_names(struct list files)
{
    struct list names = {0};
    FOR_EACH (struct submitted_file, file, files) {
        if (file->arrival->problem)
            return file->arrival->problem;
        if (!path_inside(file->name) || !same(path_inside(file->name), file->name))
            return format("%s is a name that leads out of the upload", excerpt_line(file->name));
        for (const char *at = file->name; *at; at += strcspn(at, "/"), at += *at == '/')
            if (strcspn(at, "/") > LONGEST_PART)
                return format("%s is too long a name", excerpt_line(file->name));
        list_add_new(&names, file->name);
    }
    FOR_EACH (char, name, names)
        for (const char *folder = path_folder(name); !same(folder, ".");
             folder = path_folder(folder))
            if (list_has(names, folder))
                return format("%s is both a file and a folder", excerpt_line(folder));
    return NULL;
}

static const char *objection(struct list files)
{
    unsigned long long bytes = 0;
    FOR_EACH (struct submitted_file, file, files)
        bytes +=
            file->arrival->size > UPLOAD_MIB * MIB ? UPLOAD_MIB * MIB + 1 : file->arrival->size;
    if (files.count > UPLOAD_FILES || bytes > UPLOAD_MIB * MIB)
        return format("The upload holds more than %d MiB or %d files", UPLOAD_MIB, UPLOAD_FILES);
    return objection_to_names(files);
}

/* Two files of one name both stay, the later as "copy-N/NAME", so that no one guesses between them.
 */
static void write_member(struct download *download, struct member *member, struct list files,
                         const char *folder)
{
    struct list entries = {0};
    member->refusal = objection(files);
    FOR_EACH (struct submitted_file, file, files) {
        if (member->refusal)
            break;
        struct entry *twin = entry_find(entries, file->name);
        struct entry *entry =
            entry_new(file->name, arrival_read(&download->arrivals, file->arrival),
                      file->arrival->executable);
        if (twin)
            twin->name = format("copy-%zu/%s", entries.count, file->name);
        if (twin)
            entry->name = format("copy-%zu-later/%s", entries.count, file->name);
        list_add(&entries, entry);
        member->refusal = download->arrivals.refusal;
        download->arrivals.refusal = NULL;
    }
    entries_write(member->refusal ? (struct list){0} : entries, path_join(folder, member->key));
    FOR_EACH (struct entry, entry, entries)
        text_free(&entry->content);
}

static void drop_departed(const struct roster *earlier, const struct roster *roster,
                          const char *folder)
{
    jv present = jv_object();
    FOR_EACH (struct member, member, roster->members)
        json_set(&present, member->key, jv_true());
    FOR_EACH (struct member, member, earlier->members)
        if (!json_has(present, member->key))
            folder_remove(path_join(folder, member->key));
}

int main(int argc, char **argv)
{
    const char *folder = NULL, *layout = NULL;
    struct list operands = options_operands(
        argv, help,
        (struct option[]){{"-o", .value = &folder}, {"--layout", .value = &layout}, {0}});
    if (!folder || operands.count != 1 || !*(char *)operands.items[0])
        usage_error("name the folder with -o, and one download");
    const char *source = path_absolute(operands.items[0]), *target = path_absolute(folder);
    bool again = is_file(path_join(folder, "roster.json"));
    if (path_within(source, target) || path_within(target, source))
        die("%s and the download must not lie one inside the other", folder);
    if (!again && folder_names(folder).count)
        die("%s holds files that grade-split did not put there. Name a new folder", folder);

    struct download *download = download_read(operands.items[0], layout);
    struct roster *roster = &download->roster,
                  earlier = again ? roster_read(folder) : (struct roster){"plain"};
    if (!again)
        roster_write(&earlier,
                     folder); /* so that the folder is known as ours if we are interrupted */
    for (size_t i = 0; i < roster->members.count; i++)
        write_member(download, roster->members.items[i], download->files[i], folder);
    drop_departed(&earlier, roster, folder);
    roster_write(roster, folder);

    FOR_EACH (char, remark, roster->remarks)
        say("%s", remark);
    FOR_EACH (struct member, member, roster->members)
        if (member->refusal)
            say("the upload of %s is refused: %s", member_name(member), member->refusal);
    printf("%zu submission(s), in the %s layout\n", roster->members.count, roster->layout);
    return 0;
}
