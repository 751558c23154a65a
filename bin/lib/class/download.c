#include "class/download.h"
#include "class/layout.h"
#include "platform/gradescope-export.h"
#include "upload/names.h"

enum { DOWNLOAD_FILES = 2000000, KEY_NAME_SIZE = 24 };

struct sorting {
    struct download *download;
    struct layout layout;
    const struct upload_file *metadata_file;
    jv metadata;
    jv places; /* roster indexes, by the owner's digest, since its name may not be valid UTF-8 */
    jv keys;   /* those given out */
};

/* A key depends on the people, not on the upload, so that a later download finds their records. */
static const char *key_for(struct sorting *sorting, const struct member *member, const char *owner)
{
    const struct person *first = member->people.items[0];
    struct list identities = {0};
    struct text key = text_of("");
    FOR_EACH (struct person, person, member->people) {
        list_add(&identities, format("%s %s", person->id, person->email));
        if (strcmp(person->name, first->name) < 0)
            first = person;
    }
    list_sort_unique(&identities);
    for (const char *at = first->name; *at && key.size < KEY_NAME_SIZE; at++) {
        if (isascii((unsigned char)*at) && isalnum((unsigned char)*at))
            text_printf(&key, "%c", tolower((unsigned char)*at));
        else if (*at == ' ' && key.size && !ends_with(key.data, "-"))
            text_put(&key, "-");
    }
    const char *identity = *first->id || *first->email ? list_join(identities, "\n") : owner,
               *whole;
    for (;; identity = format("%s\n%s", identity, owner)) {
        whole = format("%s%s%.8s", key.data, !key.size || ends_with(key.data, "-") ? "" : "-",
                       digest_of(text_of(identity)));
        if (!json_has(sorting->keys, whole))
            break;
    }
    json_set(&sorting->keys, whole, jv_true());
    return whole;
}

static void remark(struct sorting *sorting, const char *name, const char *what)
{
    list_add(&sorting->download->roster.remarks, format("%s %s", excerpt_line(name), what));
}

static size_t place_of(struct sorting *sorting, struct ownership ownership)
{
    struct list *members = &sorting->download->roster.members;
    SCOPED char *digest =
        digest_of((struct text){(char *)ownership.owner, strlen(ownership.owner)});
    if (json_has(sorting->places, digest))
        return (size_t)jv_number_value(json_get(sorting->places, digest));
    json_set(&sorting->places, digest, jv_number((double)members->count));
    struct member *member = allocate(sizeof *member);
    member->submitted_at =
        export_submitters(json_get(sorting->metadata, ownership.owner), &member->people);
    if (!member->people.count && json_count(sorting->metadata))
        remark(sorting, ownership.owner,
               format("has no submitter in %s, and is listed under that name",
                      gradescope.metadata_name));
    if (!member->people.count)
        list_add(&member->people, person_new(ownership.id, ownership.name, ""));
    member->key = key_for(sorting, member, ownership.owner);
    member->sender = person_new(ownership.id, ownership.name, "");
    member->late = ownership.late;
    list_add(members, member);
    return members->count - 1;
}

static size_t count_as_theirs(struct sorting *sorting, struct ownership ownership)
{
    size_t place = place_of(sorting, ownership);
    struct member *member = sorting->download->roster.members.items[place];
    if (ownership.attachment)
        list_add(&member->attachments,
                 NEW(struct attachment, format("%s", ownership.attachment), ownership.file));
    return place;
}

static void sort_file(struct sorting *sorting, const struct upload_file *source,
                      struct ownership ownership)
{
    if (ownership.owner) {
        struct submitted_file *file = NEW(struct submitted_file, ownership.file, source);
        list_add(&sorting->download->files[count_as_theirs(sorting, ownership)], file);
        ownership_free(ownership);
    } else if (source != sorting->metadata_file) {
        remark(sorting, source->name,
               source->problem ? "fits no student, and is a link or has an unusable name"
                               : "fits no student");
    }
}

static void read_metadata(struct sorting *sorting)
{
    const char *name = format("%s%s", sorting->layout.root, gradescope.metadata_name);
    FOR_EACH (struct upload_file, source, sorting->download->listing.files)
        if (same(source->name, name))
            sorting->metadata_file = source;
    sorting->metadata = export_read(sorting->metadata_file);
}

static void add_owner_of_ignored(struct sorting *sorting, struct ownership ownership)
{
    const char *owner = ownership.owner;
    if (!owner || *owner == '.' || starts_with(owner, "__"))
        return;
    if (*owner != '#' && !is_litter(owner) && !list_has(sorting->download->listing.skipped, owner))
        count_as_theirs(sorting, ownership);
    else
        list_add_new(&sorting->download->roster.remarks,
                     format("%s is left out, as the name of a backup or a tool's folder",
                            excerpt_line(owner)));
}

/* Someone who handed in nothing usable still belongs in the gradebook. */
static void add_members_without_files(struct sorting *sorting, const struct ownership *ignored)
{
    struct download *download = sorting->download;
    size_t first = download->roster.members.count;
    FOR_EACH (char, owner, json_keys(sorting->metadata))
        place_of(sorting, (struct ownership){owner, "", owner});
    for (size_t i = 0; i < download->listing.ignored.count; i++)
        add_owner_of_ignored(sorting, ignored[i]);
    for (size_t i = first; i < download->roster.members.count; i++)
        remark(sorting, member_name(download->roster.members.items[i]), "has no files to grade");
}

static void sort_files(struct sorting *sorting)
{
    const struct listing *listing = &sorting->download->listing;
    struct list names = {0};
    FOR_EACH (struct upload_file, source, listing->files)
        list_add(&names, source->name);
    list_extend(&names, listing->ignored);
    struct ownership *ownership = layout_owners(&sorting->layout, names);
    FOR_EACH (struct upload_file, source, listing->files)
        sort_file(sorting, source, *ownership++);
    add_members_without_files(sorting, ownership);
}

/* A name that leads out of the download says nothing of its layout. */
static struct list usable_names(struct list files)
{
    struct list names = {0};
    FOR_EACH (struct upload_file, source, files)
        if (!source->problem || path_inside(source->name))
            list_add(&names, source->name);
    return names;
}

struct download *download_read(const char *path, const char *layout)
{
    struct download *download = allocate(sizeof *download);
    struct sorting sorting = {download, .metadata = jv_object(), .places = jv_object(),
                              .keys = jv_object()};
    download->listing = (struct listing){
        .left = {.names = DOWNLOAD_FILES}, .skipped = names_of_installations(), .is_class = true};
    listing_fill(&download->listing, path);
    if (download->listing.refusal)
        die("%s: %s", path, download->listing.refusal);
    if (download->listing.left.names < 0)
        die("%s holds more than %d files", path, DOWNLOAD_FILES);
    struct list names = usable_names(download->listing.files);
    if (!names.count)
        die("%s holds no files", path);
    sorting.layout = layout_of(names, layout, !is_folder(path));
    download->roster.layout = sorting.layout.platform->name;
    if (sorting.layout.platform == &plain_folders && *sorting.layout.root)
        remark(&sorting, sorting.layout.root, "is taken to hold the class, not one student");
    if (sorting.layout.platform == &gradescope)
        read_metadata(&sorting);
    size_t most = download->listing.files.count + download->listing.ignored.count +
                  (size_t)json_count(sorting.metadata);
    download->files = allocate(most * sizeof *download->files);
    sort_files(&sorting);
    if (!download->roster.members.count)
        die("%s holds no submission. It must be a Gradescope, Canvas or Moodle download, or hold a "
            "folder or a zip for each student",
            path);
    return download;
}
