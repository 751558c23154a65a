#include "class/download.h"
#include "upload/unpack.h"

static const char help[] =
    "usage: grade-split -o DIR [--layout NAME] DOWNLOAD\n"
    "\n"
    "Splits a class's download, a zip or a folder, into one folder in DIR for each student or\n"
    "group. DIR/roster.json says who they are. Files that fit nobody are reported.\n"
    "\n"
    "  -o DIR          a new folder, or one from an earlier split, which is brought up to date\n"
    "  --layout NAME   gradescope, canvas, moodle or plain (default: by the names in it)\n";

static const char *problem_with_name(const struct submitted_file *file)
{
    SCOPED char *clean = path_inside(file->name);
    if (file->source->problem)
        return file->source->problem;
    if (!clean || !same(clean, file->name))
        return format("%s is a name that leads out of the upload", excerpt_line(file->name));
    for (const char *at = file->name; *at; at += strcspn(at, "/"), at += *at == '/')
        if (strcspn(at, "/") > NAME_MAX)
            return format("%s is too long a name", excerpt_line(file->name));
    return NULL;
}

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

static void sort_by_name(struct list files)
{
    if (files.count)
        qsort(files.items, files.count, sizeof(void *), by_name);
}

/* Files of one name are all kept, as "copy-N/NAME", because we cannot tell which was meant. */
static void separate_duplicates(struct list files)
{
    struct submitted_file **sorted = (struct submitted_file **)files.items;
    sort_by_name(files);
    for (size_t first = 0, end = 0; first < files.count; first = end) {
        while (end < files.count && same(sorted[end]->name, sorted[first]->name))
            end++;
        for (size_t i = first; i < end && end - first > 1; i++)
            sorted[i]->name = format("copy-%zu/%s", i - first + 1, sorted[i]->name);
    }
    sort_by_name(files);
}

static const char *problem_with_upload(struct list files)
{
    unsigned long long bytes = 0;
    FOR_EACH (struct submitted_file, file, files)
        bytes += file->source->size > UPLOAD_MIB * MIB ? UPLOAD_MIB * MIB + 1 : file->source->size;
    if (files.count > UPLOAD_FILES || bytes > UPLOAD_MIB * MIB)
        return format("The upload holds more than %d MiB or %d files", UPLOAD_MIB, UPLOAD_FILES);
    const char *last = NULL;
    FOR_EACH (struct submitted_file, file, files) {
        if (problem_with_name(file))
            return problem_with_name(file);
        if (last && path_within(file->name, last))
            return format("%s is the name of two things", excerpt_line(last));
        last = file->name;
    }
    return NULL;
}

static void write_member(struct download *download, struct member *member, struct list files,
                         const char *folder)
{
    struct list entries = {0};
    separate_duplicates(files);
    member->refusal = problem_with_upload(files);
    FOR_EACH (struct submitted_file, file, files) {
        if (member->refusal)
            break;
        list_add(&entries, entry_new(file->name, listing_read(&download->listing, file->source),
                                     file->source->executable));
        member->refusal = download->listing.refusal;
        download->listing.refusal = NULL;
    }
    entries_write(member->refusal ? (struct list){0} : entries, path_join(folder, member->key));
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
    const char *folder = NULL, *layout = NULL;
    struct list operands = options_operands(
        argv, help, OPTIONS({"-o", .value = &folder}, {"--layout", .value = &layout}));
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
    /* An empty roster lets the next run recognize the folder if this one is interrupted. */
    if (!again)
        roster_write(&earlier, folder);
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
