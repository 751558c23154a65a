#include "upload/listing.h"
#include "upload/names.h"

#include <zip.h>

/* A long name costs as much memory as several short ones, and counts as several. */
enum { USUAL_NAME_SIZE = 256, ARCHIVE_DEPTH = 3 };

/* An archive being listed. Its files are named beneath PREFIX. */
struct inside {
    struct listing *listing;
    const char *prefix;
};

/* The length of the start of NAME that names something not to be listed; or 0. */
static size_t skipped_size(const struct listing *listing, const char *name, bool folder)
{
    struct list parts = list_split(name, "/");
    bool skipped = false, students = false;
    size_t size = 0;
    for (size_t i = 0; i < parts.count && !skipped; i++) {
        const char *part = parts.items[i];
        size += (i > 0) + strlen(part);
        students |= list_has(listing->student_folders, part);
        skipped = is_litter(part);
        if (folder || i + 1 < parts.count)
            skipped |= list_has(listing->skipped, part) ||
                       (!students && list_has(listing->lab_folders, part));
    }
    list_free(&parts);
    return skipped ? size : 0;
}

/* Ignored names are kept, so that a student with no usable file still appears in the roster. */
static void ignore(struct listing *listing, const char *name, size_t size, bool folder)
{
    struct list *ignored = &listing->ignored;
    char *kept = format("%.*s%s", (int)size, name, folder || name[size] ? "/." : "");
    if (listing->is_class && !(ignored->count && same(ignored->items[ignored->count - 1], kept)))
        list_add(ignored, kept);
    else
        free(kept);
}

static bool spend_name(struct listing *listing, const char *name)
{
    listing->left.names -= 1 + (long long)strlen(name) / USUAL_NAME_SIZE;
    return listing->left.names >= 0;
}

static void keep(struct listing *listing, struct upload_file file)
{
    if (!file.problem && file.mode & S_IFMT && !S_ISREG(file.mode))
        file.problem = "is a link or a special file; upload the file itself";
    list_add(&listing->files, memcpy(allocate(sizeof file), &file, sizeof file));
}

static bool add_member(struct upload_file file, void *context)
{
    const struct inside *inside = context;
    struct listing *listing = inside->listing;
    char *given = replaced(file.name, "\\", "/"), *name = path_inside(given);
    bool folder = ends_with(given, "/") || S_ISDIR(file.mode);
    bool leads_out = !name || (isalpha((unsigned char)given[0]) && starts_with(given + 1, ":/"));
    size_t skipped = leads_out ? 0 : skipped_size(listing, name, folder);
    if (skipped || (folder && !leads_out)) {
        ignore(listing, name, skipped ? skipped : strlen(name), folder);
    } else if (!folder && spend_name(listing, given)) {
        file.name = format("%s%s", inside->prefix, leads_out ? given : name);
        file.problem = leads_out ? "is a name that leads out of the upload" : file.problem;
        keep(listing, file);
    }
    free(given);
    free(name);
    return listing->left.names >= 0;
}

static mode_t mode_in_zip(zip_t *zip, zip_uint64_t index)
{
    zip_uint8_t system;
    zip_uint32_t attributes;
    bool known = zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0;
    return known && system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
}

static const char *add_zip(struct inside inside, int archive)
{
    int code, copy = dup(archive);
    zip_t *zip = zip_fdopen(copy, 0, &code);
    if (!zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        if (code == ZIP_ER_OPEN || code == ZIP_ER_READ || code == ZIP_ER_MEMORY)
            die("cannot read a zip: %s", zip_error_strerror(&error));
        close(copy);
        return zip_error_strerror(&error);
    }
    list_add(&inside.listing->zips, zip);
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);
    for (zip_uint64_t i = 0; i < count; i++) {
        zip_stat_t about;
        if (zip_stat_index(zip, i, 0, &about) != 0)
            return zip_strerror(zip);
        struct upload_file file = {about.name, .mode = mode_in_zip(zip, i), .size = about.size,
                                   .zip = zip, .index = i};
        if (!add_member(file, &inside))
            break;
    }
    return NULL;
}

/* Goes by its bytes, since people rename a rar to .zip. Closes ARCHIVE, and returns why it could
 * not be read to its end, or NULL. */
static const char *add_archive(struct inside inside, int archive)
{
    struct listing *listing = inside.listing;
    char start[5] = "";
    bool is_zip = pread(archive, start, 4, 0) == 4 && starts_with(start, "PK") && start[2] < ' ';
    const char *reason;
    if (is_zip || !listing->left.archives) {
        reason = add_zip(inside, archive);
    } else {
        int *spool = NEW(int, spool_open());
        list_add(&listing->spools, spool);
        reason =
            members_visit(&(struct members){archive, *spool, &listing->left, add_member, &inside});
    }
    listing->left.archives--;
    close(archive);
    return reason;
}

/* Both libraries need to seek. Returns -1 if FILE cannot be had whole. */
static int open_to_seek(struct listing *listing, struct upload_stream *stream)
{
    if (stream->file->path)
        return file_open(stream->file->path);
    int spool = spool_open();
    char buffer[65536];
    for (size_t got; (got = upload_stream_read(stream, buffer, sizeof buffer));)
        spool_write(spool, buffer, got);
    upload_stream_close(stream);
    listing->left.bytes -= (long long)stream->done;
    if (!stream->problem)
        return spool;
    close(spool);
    return -1;
}

/* Returns whether the archive NAME gave any file, of those from FIRST on. */
static bool note_outcome(struct listing *listing, const char *name, size_t first,
                         const char *reason)
{
    bool any = listing->files.count > first;
    if (reason && any)
        list_add(&listing->cut,
                 format("Only part of %s could be read (%s).", excerpt_line(name), reason));
    else if (reason)
        list_add(&listing->unopened,
                 format("%s is not a usable zip, tar, 7z or rar (%s)", excerpt_line(name), reason));
    return any || !reason;
}

static void open_inner(struct listing *listing, struct upload_file *file)
{
    struct upload_stream stream = {file};
    size_t first = listing->files.count;
    if (listing->left.archives <= 0 || listing->left.names < 0 || listing->left.bytes < 0 ||
        (!file->path && file->size > (unsigned long long)listing->left.bytes)) {
        listing->incomplete = true;
        return;
    }
    int archive = open_to_seek(listing, &stream);
    const char *prefix =
        first == 1 && same(file->name, PACKED_NAME) ? "" : format("%s/", file->name);
    const char *reason =
        archive < 0 ? stream.problem : add_archive((struct inside){listing, prefix}, archive);
    file->opened = note_outcome(listing, file->name, first, reason);
}

static int by_promise(const void *first, const void *second)
{
    const struct upload_file *a = list_item(first), *b = list_item(second);
    if (name_depth(a->name) != name_depth(b->name))
        return name_depth(a->name) - name_depth(b->name);
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
                              : strcmp(a->name, b->name);
}

/* The shallow and small ones come first, so that a data set does not use up the allowance. */
static void open_archives_from(struct listing *listing, size_t first)
{
    struct list archives = {0};
    for (size_t i = first; i < listing->files.count; i++) {
        struct upload_file *file = listing->files.items[i];
        if (!file->problem && name_archive_ending(file->name) &&
            !list_has(listing->keep_packed, path_base(file->name)))
            list_add(&archives, file);
    }
    list_sort(archives, by_promise);
    FOR_EACH (struct upload_file, archive, archives)
        open_inner(listing, archive);
}

/* With the allowance spent no folder is entered, but the files of those entered are still listed.
 */
static bool add_from_folder(const char *name, const char *path, const struct stat *about,
                            void *context)
{
    struct listing *listing = context;
    bool folder = S_ISDIR(about->st_mode), skipped = skipped_size(listing, name, folder);
    if (skipped || folder)
        ignore(listing, name, strlen(name), folder);
    if (skipped || (!spend_name(listing, name) && folder))
        return false;
    /* An unreadable folder would look empty, and its student would get a zero. */
    if (folder && listing->is_class && access(path, R_OK | X_OK) != 0)
        die_errno("cannot read the folder %s", excerpt_line(path));
    if (!folder)
        keep(listing, (struct upload_file){format("%s", name), .mode = about->st_mode,
                                           .size = (unsigned long long)about->st_size,
                                           .path = format("%s", path)});
    return folder;
}

void listing_fill(struct listing *listing, const char *upload)
{
    bool looks_inside = listing->left.archives > 0;
    if (is_folder(upload)) {
        listing->incomplete = !folder_walk(upload, add_from_folder, listing);
    } else if (is_file(upload)) {
        const char *reason = add_archive((struct inside){listing, ""}, file_open(upload));
        if (!looks_inside && reason)
            listing->refusal = format("%s is not a usable zip (%s)", path_base(upload), reason);
        else if (!note_outcome(listing, path_base(upload), 0, reason))
            listing->refusal = listing->unopened.items[0];
    } else {
        die("%s is neither a folder nor an archive", upload);
    }
    for (size_t depth = 0, first = 0; looks_inside && depth < ARCHIVE_DEPTH; depth++) {
        size_t end = listing->files.count;
        open_archives_from(listing, first);
        first = end;
    }
    listing->incomplete |= listing->left.names < 0 || listing->left.bytes < 0;
}

void listing_close(struct listing *listing)
{
    FOR_EACH (zip_t, zip, listing->zips)
        zip_discard(zip);
    FOR_EACH (int, spool, listing->spools)
        close(*spool);
}
