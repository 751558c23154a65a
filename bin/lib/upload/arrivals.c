#include "upload/arrivals.h"
#include "base/excerpt.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <zip.h>

static void refuse(struct arrivals *arrivals, const char *name, const char *why)
{
    if (!arrivals->refusal)
        arrivals->refusal = format("%s %s", excerpt_line(name), why);
}

static struct arrival *keep(struct arrivals *arrivals, struct arrival arrival)
{
    struct arrival *kept = memcpy(allocate(sizeof arrival), &arrival, sizeof arrival);
    list_add(&arrivals->files, kept);
    return kept;
}

static void refuse_file(struct arrivals *arrivals, const char *name, const char *why)
{
    if (arrivals->each_alone)
        keep(arrivals, (struct arrival){format("%s", name),
                                        .problem = format("%s %s", excerpt_line(name), why)});
    else
        refuse(arrivals, name, why);
}

static bool within_size(struct arrivals *arrivals, unsigned long long bytes)
{
    if (bytes > (unsigned long long)arrivals->bounds.mib * MIB)
        refuse(arrivals, "The upload", format("holds more than %ld MiB", arrivals->bounds.mib));
    return !arrivals->refusal;
}

static bool within_count(struct arrivals *arrivals, unsigned long long more)
{
    if ((arrivals->seen += more) > (unsigned long long)arrivals->bounds.files)
        refuse(arrivals, "The upload", format("holds more than %ld files", arrivals->bounds.files));
    return !arrivals->refusal;
}

/* No student made the class's zip, so damage to it must not cost one their marks. */
static _Noreturn void die_of_damage(const struct arrival *arrival, zip_file_t *file)
{
    die("cannot read %s in the download (%s). Download it again", excerpt_line(arrival->name),
        file ? zip_file_strerror(file) : zip_strerror(arrival->zip));
}

size_t arrival_read_some(struct arrival_stream *stream, char *buffer, size_t size)
{
    const struct arrival *arrival = stream->arrival;
    if (!stream->open && arrival->path)
        stream->file = file_open(arrival->path);
    else if (!stream->open)
        stream->member = zip_fopen_index(arrival->zip, arrival->index, 0);
    stream->open = true;
    if (arrival->path)
        return file_read_some(stream->file, buffer, size, arrival->path);
    zip_int64_t got = stream->member ? zip_fread(stream->member, buffer, size) : -1;
    if (got < 0)
        die_of_damage(arrival, stream->member);
    return (size_t)got;
}

static struct text inflate(struct arrivals *arrivals, const struct arrival *arrival)
{
    struct text content = text_of("");
    char buffer[65536];
    zip_int64_t got = -1;
    zip_file_t *file = zip_fopen_index(arrival->zip, arrival->index, 0);
    /* libzip would go on past the size that the zip declares. */
    while (file && content.size <= arrival->size &&
           (got = zip_fread(file, buffer, sizeof buffer)) > 0)
        text_add(&content, buffer, (size_t)got);
    if (content.size > arrival->size)
        refuse(arrivals, arrival->name, "is larger than its zip says; make the zip again");
    else if (got < 0 && arrivals->each_alone)
        die_of_damage(arrival, file);
    else if (got < 0)
        refuse(arrivals, arrival->name,
               format("cannot be read (%s); make the zip again",
                      file ? zip_file_strerror(file) : zip_strerror(arrival->zip)));
    if (file)
        zip_fclose(file);
    return content;
}

struct text arrival_read(struct arrivals *arrivals, const struct arrival *arrival)
{
    if (!within_size(arrivals, arrivals->read += arrival->size))
        return text_of("");
    return arrival->path ? file_read(arrival->path) : inflate(arrivals, arrival);
}

static bool is_skipped(const struct arrivals *arrivals, const char *name, bool folder)
{
    struct list parts = list_split(name, "/");
    bool skipped = false, students = false;
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        students |= list_has(arrivals->students, part);
        skipped |= is_litter(part);
        if (folder || i + 1 < parts.count)
            skipped |= list_has(arrivals->skipped, part) ||
                       (!students && list_has(arrivals->labs_own, part));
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

/* These show that a student with no usable file exists. */
static void pass_over(struct arrivals *arrivals, const char *name, bool folder)
{
    if (arrivals->each_alone)
        list_add(&arrivals->passed_over, format("%s%s", name, folder ? "/." : ""));
}

static void add_zip(struct arrivals *arrivals, zip_t *zip, const char *prefix, int depth);

static bool open_inner_zip(struct arrivals *arrivals, const struct arrival *arrival, int depth)
{
    size_t size = strlen(arrival->name);
    if (depth >= arrivals->zip_depth || size < 4 ||
        strcasecmp(arrival->name + size - 4, ".zip") != 0 ||
        list_has(arrivals->keep_zipped, path_base(arrival->name)))
        return false;
    struct text bytes = arrival_read(arrivals, arrival);
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, NULL);
    zip_t *zip = source && bytes.size ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (zip)
        add_zip(arrivals, zip, arrival->name, depth + 1);
    return zip;
}

static void add(struct arrivals *arrivals, struct arrival arrival, mode_t mode, int depth)
{
    if (mode & S_IFMT && !S_ISREG(mode)) {
        refuse_file(arrivals, arrival.name, "is a link or a special file; upload the file itself");
        return;
    }
    arrival.executable = mode & S_IXUSR;
    struct arrival *added = keep(arrivals, arrival);
    added->opened = open_inner_zip(arrivals, added, depth);
}

static mode_t mode_in_zip(zip_t *zip, zip_uint64_t index)
{
    zip_uint8_t system;
    zip_uint32_t attributes;
    bool known = zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0;
    return known && system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
}

static void add_zip(struct arrivals *arrivals, zip_t *zip, const char *prefix, int depth)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);
    within_count(arrivals, count);
    for (zip_uint64_t i = 0; i < count && !arrivals->refusal; i++) {
        zip_stat_t about;
        if (zip_stat_index(zip, i, 0, &about) != 0) {
            refuse(arrivals, "The zip", "is damaged; make it again");
            return;
        }
        char *given = replaced(about.name, "\\", "/"), *name = path_inside(given);
        bool has_drive = isalpha((unsigned char)given[0]) && starts_with(given + 1, ":/");
        if (same(given, "./") || same(given, "/"))
            continue;
        if (!name || has_drive)
            refuse_file(arrivals, given, "is a name that leads out of the upload");
        else if (strlen(name) > 1000 || is_too_deep(name))
            refuse_file(arrivals, given, "is too long a name, or is nested too deep");
        else if (ends_with(given, "/") || is_skipped(arrivals, name, false))
            pass_over(arrivals, name, ends_with(given, "/"));
        else if (arrivals->each_alone || (within_size(arrivals, about.size) &&
                                          within_size(arrivals, arrivals->declared += about.size)))
            add(arrivals,
                (struct arrival){path_join(prefix, name), .zip = zip, .index = i,
                                 .size = about.size},
                mode_in_zip(zip, i), depth);
        free(given);
        free(name);
    }
}

static bool add_from_folder(const char *name, const char *path, const struct stat *about,
                            void *context)
{
    struct arrivals *arrivals = context;
    if (is_litter(name) || S_ISDIR(about->st_mode))
        pass_over(arrivals, name, S_ISDIR(about->st_mode));
    if (is_litter(name) || !within_count(arrivals, 1))
        return false;
    if (is_too_deep(name)) {
        refuse_file(arrivals, name, "is nested too deep");
        return false;
    }
    if (S_ISDIR(about->st_mode)) {
        bool wanted = !is_skipped(arrivals, name, true);
        /* It would pass for an empty one, and earn a zero. */
        if (wanted && arrivals->each_alone && access(path, R_OK | X_OK) != 0)
            die_errno("cannot read the folder %s", excerpt_line(path));
        return wanted;
    }
    add(arrivals,
        (struct arrival){format("%s", name), .path = format("%s", path),
                         .size = (unsigned long long)about->st_size},
        about->st_mode, 0);
    return false;
}

void arrivals_list(struct arrivals *arrivals, const char *upload)
{
    zip_error_t error;
    int code;
    if (is_folder(upload)) {
        folder_walk(upload, add_from_folder, arrivals);
        return;
    }
    if (!is_file(upload))
        die("%s is neither a folder nor a zip", upload);
    zip_t *zip = zip_open(upload, ZIP_RDONLY, &code);
    if (zip) {
        add_zip(arrivals, zip, ".", 0);
        return;
    }
    zip_error_init_with_code(&error, code);
    if (code == ZIP_ER_OPEN || code == ZIP_ER_READ || code == ZIP_ER_MEMORY)
        die("cannot read %s: %s", upload, zip_error_strerror(&error));
    refuse(arrivals, path_base(upload),
           format("is not a usable zip (%s)", zip_error_strerror(&error)));
}
