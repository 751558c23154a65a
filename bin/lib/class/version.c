#include "class/version.h"
#include "notebook/write.h"
#include "platform/gradescope-results.h"
#include "upload/listing.h"
#include "upload/names.h"

enum { MOST_ARCHIVES = 8, MOST_SECONDS = 60 };

static int by_name(const void *first, const void *second)
{
    const struct upload_file *a = list_item(first), *b = list_item(second);
    int order = strcmp(path_base(a->name), path_base(b->name));
    return order ? order : strcmp(a->name, b->name);
}

static bool add_content(struct text *digests, const struct upload_file *file)
{
    struct upload_stream stream = {file};
    struct text bytes = upload_stream_whole(&stream);
    struct text content = is_notebook_name(file->name) ? notebook_essence(bytes) : bytes;
    SCOPED char *digest = digest_of(content);
    text_put(digests, digest);
    if (content.data != bytes.data)
        text_free(&content);
    text_free(&bytes);
    return !stream.problem;
}

/* Names only set the order, since browsers add to them. False if anything went unread. */
static bool add_contents(struct text *digests, const char *folder)
{
    unsigned long long room = UPLOAD_MIB * MIB;
    struct listing listing = {.left = {UPLOAD_FILES, UPLOAD_MIB * MIB, MOST_ARCHIVES, MOST_SECONDS},
                              .skipped = names_of_installations()};
    listing_fill(&listing, folder);
    bool whole = !listing.incomplete && !listing.cut.count;
    list_sort(listing.files, by_name);
    FOR_EACH (struct upload_file, file, listing.files) {
        if (whole && !file->opened && !file->problem &&
            !same(path_base(file->name), RESULTS_NAME)) {
            whole = file->size <= room && add_content(digests, file);
            room -= file->size;
        }
        free((char *)file->name);
    }
    listing_close(&listing);
    list_free(&listing.files);
    return whole;
}

static bool add_bytes(const char *name, const char *path, const struct stat *about, void *digests)
{
    SCOPED char *digest = S_ISREG(about->st_mode) ? digest_file(path) : NULL;
    if (digest)
        text_put(digests, digest);
    return true;
}

/* It starts with a letter, or a spreadsheet would take some digests for numbers. */
char *version_of_upload(const struct regrade *regrade, const struct member *member)
{
    SCOPED char *folder = format("%s/class/%s", regrade->folder, member->key);
    struct text digests = {0};
    if (is_folder(folder) && !add_contents(&digests, folder)) {
        text_free(&digests);
        folder_walk(folder, add_bytes, &digests);
    }
    SCOPED char *digest = digest_of(digests);
    text_free(&digests);
    return format("u%.8s", digest);
}
