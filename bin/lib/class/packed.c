#include "class/packed.h"
#include "base/archive.h"
#include "upload/names.h"

#include <zip.h>

static zip_source_t *source_of(zip_t *zip, const struct upload_file *file)
{
    if (file->problem)
        return zip_source_buffer(zip, "", 0, 0);
    return file->path ? zip_source_file(zip, file->path, 0, -1)
                      : zip_source_zip(zip, file->zip, file->index, ZIP_FL_COMPRESSED, 0, -1);
}

static bool add_file(zip_t *zip, const struct submitted_file *submitted)
{
    const struct upload_file *file = submitted->source;
    /* Written as a link, a file with a problem stays one that nothing takes. */
    zip_uint32_t mode = file->problem ? S_IFLNK : S_IFREG | (file->mode & 0777);
    zip_source_t *source = source_of(zip, file);
    zip_int64_t added = source ? zip_file_add(zip, submitted->name, source, ZIP_FL_ENC_GUESS) : -1;
    zip_uint64_t index = (zip_uint64_t)added;
    /* Two names in different encodings can be the same name to libzip. */
    if (added < 0)
        return zip_error_code_zip(zip_get_error(zip)) == ZIP_ER_EXISTS;
    /* With a date in it, the same work would count as a new upload. */
    return zip_file_set_dostime(zip, index, 0, FIRST_DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0 &&
           (!file->path || zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0);
}

void packed_write(struct list files, const char *folder)
{
    SCOPED char *path = path_join(folder, PACKED_NAME);
    entries_write((struct list){0}, folder);
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (!zip)
        die_errno("cannot write %s", path);
    FOR_EACH (struct submitted_file, file, files)
        if (!add_file(zip, file))
            die("cannot copy %s: %s", excerpt_line(file->source->name), zip_strerror(zip));
    if (zip_close(zip) != 0)
        die("cannot write %s: %s", path, zip_strerror(zip));
}
