#include "base/archive.h"

#include <zip.h>

static int by_name(const void *a, const void *b)
{
    const struct entry *first = list_item(a), *second = list_item(b);
    return strcmp(first->name, second->name);
}

static void add_entry(zip_t *zip, const struct entry *entry)
{
    zip_uint32_t mode = S_IFREG | (entry->executable ? 0755 : 0644);
    zip_source_t *source = zip_source_buffer(zip, entry->content.data, entry->content.size, 0);
    zip_int64_t added = source ? zip_file_add(zip, entry->name, source, ZIP_FL_ENC_GUESS) : -1;
    zip_uint64_t index = (zip_uint64_t)added;
    if (added < 0 && zip_error_code_zip(zip_get_error(zip)) == ZIP_ER_EXISTS)
        die("two files would both be named %s in the zip; rename one", entry->name);
    if (added < 0 || zip_file_set_dostime(zip, index, 0, FIRST_DOS_DATE, 0) != 0 ||
        zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode << 16) != 0)
        die("cannot add %s to the zip: %s", entry->name, zip_strerror(zip));
    if (ends_with(entry->name, ".gz")) /* compressing it again would only take time */
        zip_set_file_compression(zip, index, ZIP_CM_STORE, 0);
}

struct text archive_bytes(struct list entries)
{
    struct text bytes = {0};
    char buffer[65536];
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = memory ? zip_open_from_source(memory, ZIP_TRUNCATE, NULL) : NULL;
    if (!zip)
        die("out of memory");
    zip_source_keep(memory);
    list_sort(entries, by_name);
    FOR_EACH (struct entry, entry, entries)
        add_entry(zip, entry);
    if (zip_close(zip) != 0 || zip_source_open(memory) != 0)
        die("out of memory");
    for (zip_int64_t got; (got = zip_source_read(memory, buffer, sizeof buffer)) > 0;)
        text_add(&bytes, buffer, (size_t)got);
    return bytes;
}

struct text archive_write(const char *path, struct list entries)
{
    struct text bytes = archive_bytes(entries);
    if (same(path, "-"))
        fwrite(text_string(&bytes), 1, bytes.size, stdout);
    else
        file_replace(path, bytes, false);
    return bytes;
}
