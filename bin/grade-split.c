#include "class/download.h"
#include "class/identify.h"
#include "class/packed.h"
#include "upload/names.h"

static const char help[] =
    "usage: grade-split -o DIR [--layout NAME] [--roster FILE [--name LAB]] DOWNLOAD\n"
    "\n"
    "Splits a class's download, a zip or a folder, into one folder in DIR for each student or\n"
    "group. DIR/roster.json says who they are. Files that fit nobody are reported.\n"
    "\n"
    "  -o DIR          a new folder, or one from an earlier split, which is brought up to date\n"
    "  --layout NAME   gradescope, canvas, moodle or plain (default: by the names in it)\n"
    "  --roster FILE   a CSV file that says who is behind each folder, number or group\n"
    "  --name LAB      the lab whose own columns there count, such as \"lab2 group\"\n";

/* A slash sorts first, so that "a/b" directly follows a file "a" with which it would clash. */
static int by_name(const void *first, const void *second)
{
    const struct submitted_file *a = list_item(first), *b = list_item(second);
    size_t i = 0;
    while (a->name[i] && a->name[i] == b->name[i])
        i++;
    unsigned char x = (unsigned char)a->name[i], y = (unsigned char)b->name[i];
    if (x == y)
        return a->source->index < b->source->index ? -1 : a->source->index > b->source->index;
    return x && y && (x == '/' || y == '/') ? (y == '/') - (x == '/') : x - y;
}

/* Files of one name are all kept, as "copy-N/NAME", because we cannot tell which was meant. */
static void separate_duplicates(struct list files)
{
    struct submitted_file **sorted = (struct submitted_file **)files.items;
    list_sort(files, by_name);
    for (size_t first = 0, end = 0; first < files.count; first = end) {
        while (end < files.count && same(sorted[end]->name, sorted[first]->name))
            end++;
        for (size_t i = first; i < end && end - first > 1; i++)
            sorted[i]->name = format("copy-%zu/%s", i - first + 1, sorted[i]->name);
    }
    list_sort(files, by_name);
}

static bool can_be_copied(struct list files)
{
    unsigned long long room = UPLOAD_MIB * MIB;
    const char *last = NULL;
    FOR_EACH (struct submitted_file, file, files) {
        SCOPED char *clean = path_inside(file->name);
        if (file->source->problem || file->source->size > room || !clean ||
            !same(clean, file->name) || !name_is_storable(clean) ||
            (last && path_within(clean, last)))
            return false;
        room -= file->source->size;
        last = file->name;
    }
    return files.count <= UPLOAD_FILES;
}

static void write_upload(struct list files, const char *folder)
{
    struct list entries = {0};
    separate_duplicates(files);
    bool copied = can_be_copied(files);
    FOR_EACH (struct submitted_file, file, files) {
        struct upload_stream stream = {file->source};
        if (!copied)
            break;
        list_add(&entries,
                 entry_new(file->name, upload_stream_whole(&stream), file->source->mode & S_IXUSR));
        upload_stream_require_intact(&stream);
        copied = !stream.problem;
    }
    if (copied)
        entries_write(entries, folder);
    else
        packed_write(files, folder);
    FOR_EACH (struct entry, entry, entries)
        text_free(&entry->content);
    list_free(&entries);
}

static void drop_departed(const struct roster *earlier, const struct roster *roster,
                          const char *folder)
{
    jv present = jv_object();
    FOR_EACH (struct member, member, roster->members)
        json_set(&present, member->key, jv_true());
    FOR_EACH (struct member, member, earlier->members) {
        if (json_has(present, member->key))
            continue;
        say("%s is no longer in the download; removing %s", member_name(member), member->key);
        folder_remove(path_join(folder, member->key));
    }
}

int main(int argc, char **argv)
{
    const char *folder = NULL, *layout = NULL, *people = "", *lab = "";
    struct list operands =
        options_operands(argv, help,
                         OPTIONS({"-o", .value = &folder}, {"--layout", .value = &layout},
                                 {"--roster", .value = &people}, {"--name", .value = &lab}));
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
    if (*people)
        roster_identify(roster, people, lab);
    /* An empty roster lets the next run recognize the folder if this one is interrupted. */
    if (!again)
        roster_write(&earlier, folder);
    for (size_t i = 0; i < roster->members.count; i++) {
        const struct member *member = roster->members.items[i];
        write_upload(download->files[i], path_join(folder, member->key));
    }
    drop_departed(&earlier, roster, folder);
    roster_write(roster, folder);

    FOR_EACH (char, remark, roster->remarks)
        say("%s", remark);
    printf("%zu submission(s), in the %s layout\n", roster->members.count, roster->layout);
    return 0;
}
