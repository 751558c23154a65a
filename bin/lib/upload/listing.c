#include "upload/listing.h"

#include <zip.h>

static void refuse(struct listing *listing, const char *name, const char *why)
{
    if (!listing->refusal)
        listing->refusal = format("%s %s", excerpt_line(name), why);
}

static struct upload_file *keep(struct listing *listing, struct upload_file item)
{
    struct upload_file *kept = memcpy(allocate(sizeof item), &item, sizeof item);
    list_add(&listing->files, kept);
    return kept;
}

static void refuse_file(struct listing *listing, const char *name, const char *why)
{
    if (listing->is_class)
        keep(listing, (struct upload_file){format("%s", name),
                                           .problem = format("%s %s", excerpt_line(name), why)});
    else
        refuse(listing, name, why);
}

static bool within_size(struct listing *listing, unsigned long long bytes)
{
    if (bytes > (unsigned long long)listing->bounds.mib * MIB)
        refuse(listing, "The upload", format("holds more than %ld MiB", listing->bounds.mib));
    return !listing->refusal;
}

static bool within_count(struct listing *listing, unsigned long long more)
{
    if ((listing->seen += more) > (unsigned long long)listing->bounds.files)
        refuse(listing, "The upload", format("holds more than %ld files", listing->bounds.files));
    return !listing->refusal;
}

/* Damage to a class's download is no student's fault, so it stops the run instead of scoring 0. */
static _Noreturn void die_of_damage(const struct upload_file *item, zip_file_t *file)
{
    die("cannot read %s in the download (%s). Download it again", excerpt_line(item->name),
        file ? zip_file_strerror(file) : zip_strerror(item->zip));
}

size_t upload_stream_read(struct upload_stream *stream, char *buffer, size_t size)
{
    const struct upload_file *item = stream->item;
    if (!stream->open && item->path)
        stream->file = file_open(item->path);
    else if (!stream->open)
        stream->member = zip_fopen_index(item->zip, item->index, 0);
    stream->open = true;
    if (item->path)
        return file_read_some(stream->file, buffer, size, item->path);
    zip_int64_t got = stream->member ? zip_fread(stream->member, buffer, size) : -1;
    if (got < 0)
        die_of_damage(item, stream->member);
    return (size_t)got;
}

static struct text inflate(struct listing *listing, const struct upload_file *item)
{
    struct text content = text_of("");
    char buffer[65536];
    zip_int64_t got = -1;
    zip_file_t *file = zip_fopen_index(item->zip, item->index, 0);
    /* libzip would go on past the size that the zip declares. */
    while (file && content.size <= item->size && (got = zip_fread(file, buffer, sizeof buffer)) > 0)
        text_add(&content, buffer, (size_t)got);
    if (content.size > item->size)
        refuse(listing, item->name, "is larger than its zip says; make the zip again");
    else if (got < 0 && listing->is_class)
        die_of_damage(item, file);
    else if (got < 0)
        refuse(listing, item->name,
               format("cannot be read (%s); make the zip again",
                      file ? zip_file_strerror(file) : zip_strerror(item->zip)));
    if (file)
        zip_fclose(file);
    return content;
}

struct text listing_read(struct listing *listing, const struct upload_file *item)
{
    if (!within_size(listing, listing->read += item->size))
        return text_of("");
    return item->path ? file_read(item->path) : inflate(listing, item);
}

static bool is_skipped(const struct listing *listing, const char *name, bool folder)
{
    struct list parts = list_split(name, "/");
    bool skipped = false, students = false;
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        students |= list_has(listing->student_folders, part);
        skipped |= is_litter(part);
        if (folder || i + 1 < parts.count)
            skipped |= list_has(listing->skipped, part) ||
                       (!students && list_has(listing->lab_folders, part));
    }
    list_free(&parts);
    return skipped;
}

static bool is_too_deep(const char *name)
{
    int depth = 1;
    for (; *name; name++)
        depth += *name == '/';
    return depth > FOLDER_DEPTH_LIMIT / 2;
}

/* Ignored names are kept, so that a student with no usable file still appears in the roster. */
static void ignore(struct listing *listing, const char *name, bool folder)
{
    if (listing->is_class)
        list_add(&listing->ignored, format("%s%s", name, folder ? "/." : ""));
}

static void add_zip(struct listing *listing, zip_t *zip, const char *prefix, int depth);

static bool open_inner_zip(struct listing *listing, const struct upload_file *item, int depth)
{
    size_t size = strlen(item->name);
    if (depth >= listing->zip_depth || size < 4 || strcasecmp(item->name + size - 4, ".zip") != 0 ||
        list_has(listing->keep_zipped, path_base(item->name)))
        return false;
    struct text bytes = listing_read(listing, item);
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, NULL);
    zip_t *zip = source && bytes.size ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (zip)
        add_zip(listing, zip, item->name, depth + 1);
    return zip;
}

static void add(struct listing *listing, struct upload_file item, mode_t mode, int depth)
{
    if (mode & S_IFMT && !S_ISREG(mode)) {
        refuse_file(listing, item.name, "is a link or a special file; upload the file itself");
        return;
    }
    item.executable = mode & S_IXUSR;
    struct upload_file *added = keep(listing, item);
    added->opened = open_inner_zip(listing, added, depth);
}

static mode_t mode_in_zip(zip_t *zip, zip_uint64_t index)
{
    zip_uint8_t system;
    zip_uint32_t attributes;
    bool known = zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0;
    return known && system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
}

static void add_zip(struct listing *listing, zip_t *zip, const char *prefix, int depth)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);
    within_count(listing, count);
    for (zip_uint64_t i = 0; i < count && !listing->refusal; i++) {
        zip_stat_t about;
        if (zip_stat_index(zip, i, 0, &about) != 0) {
            refuse(listing, "The zip", "is damaged; make it again");
            return;
        }
        char *given = replaced(about.name, "\\", "/"), *name = path_inside(given);
        bool has_drive = isalpha((unsigned char)given[0]) && starts_with(given + 1, ":/");
        if (same(given, "./") || same(given, "/"))
            continue;
        if (!name || has_drive)
            refuse_file(listing, given, "is a name that leads out of the upload");
        else if (strlen(name) > 1000 || is_too_deep(name))
            refuse_file(listing, given, "is too long a name, or is nested too deep");
        else if (ends_with(given, "/") || is_skipped(listing, name, false))
            ignore(listing, name, ends_with(given, "/"));
        else if (listing->is_class || (within_size(listing, about.size) &&
                                       within_size(listing, listing->declared += about.size)))
            add(listing,
                (struct upload_file){path_join(prefix, name), .zip = zip, .index = i,
                                     .size = about.size},
                mode_in_zip(zip, i), depth);
        free(given);
        free(name);
    }
}

static bool add_from_folder(const char *name, const char *path, const struct stat *about,
                            void *context)
{
    struct listing *listing = context;
    if (is_litter(name) || S_ISDIR(about->st_mode))
        ignore(listing, name, S_ISDIR(about->st_mode));
    if (is_litter(name) || !within_count(listing, 1))
        return false;
    if (is_too_deep(name)) {
        refuse_file(listing, name, "is nested too deep");
        return false;
    }
    if (S_ISDIR(about->st_mode)) {
        bool wanted = !is_skipped(listing, name, true);
        /* An unreadable folder would look empty, and its student would get a zero. */
        if (wanted && listing->is_class && access(path, R_OK | X_OK) != 0)
            die_errno("cannot read the folder %s", excerpt_line(path));
        return wanted;
    }
    add(listing,
        (struct upload_file){format("%s", name), .path = format("%s", path),
                             .size = (unsigned long long)about->st_size},
        about->st_mode, 0);
    return false;
}

void listing_fill(struct listing *listing, const char *upload)
{
    zip_error_t error;
    int code;
    if (is_folder(upload)) {
        folder_walk(upload, add_from_folder, listing);
        return;
    }
    if (!is_file(upload))
        die("%s is neither a folder nor a zip", upload);
    zip_t *zip = zip_open(upload, ZIP_RDONLY, &code);
    if (zip) {
        add_zip(listing, zip, ".", 0);
        return;
    }
    zip_error_init_with_code(&error, code);
    if (code == ZIP_ER_OPEN || code == ZIP_ER_READ || code == ZIP_ER_MEMORY)
        die("cannot read %s: %s", upload, zip_error_strerror(&error));
    refuse(listing, path_base(upload),
           format("is not a usable zip (%s)", zip_error_strerror(&error)));
}
