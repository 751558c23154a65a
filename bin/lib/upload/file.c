#include "upload/file.h"

#include <zip.h>

static size_t read_from_zip(struct upload_stream *stream, char *buffer, size_t size)
{
    const struct upload_file *file = stream->file;
    zip_int64_t got = stream->member ? zip_fread(stream->member, buffer, size) : -1;
    stream->damaged = got < 0;
    if (got < 0)
        stream->problem =
            format("cannot be read (%s)",
                   stream->member ? zip_file_strerror(stream->member) : zip_strerror(file->zip));
    /* libzip would go on past the size that the zip declares. */
    else if (stream->done + (size_t)got > file->size)
        stream->problem = "is larger than its zip says";
    return stream->problem ? 0 : (size_t)got;
}

static size_t read_from_spool(const struct upload_stream *stream, char *buffer, size_t size)
{
    const struct upload_file *file = stream->file;
    unsigned long long left = file->size - stream->done;
    ssize_t got = pread(file->spool, buffer, left < size ? (size_t)left : size,
                        (off_t)(file->offset + stream->done));
    if (got < 0)
        die_errno("cannot read a temporary file");
    return (size_t)got;
}

size_t upload_stream_read(struct upload_stream *stream, char *buffer, size_t size)
{
    const struct upload_file *file = stream->file;
    if ((stream->problem = stream->problem ? stream->problem : file->problem))
        return 0;
    if (!stream->open && file->path)
        stream->descriptor = file_open(file->path);
    if (!stream->open && file->zip)
        stream->member = zip_fopen_index(file->zip, file->index, 0);
    stream->open = true;
    size_t got = file->path  ? file_read_some(stream->descriptor, buffer, size, file->path)
                 : file->zip ? read_from_zip(stream, buffer, size)
                             : read_from_spool(stream, buffer, size);
    stream->done += got;
    return got;
}

void upload_stream_close(struct upload_stream *stream)
{
    if (stream->open && stream->file->path)
        close(stream->descriptor);
    if (stream->member)
        zip_fclose(stream->member);
}

struct text upload_stream_whole(struct upload_stream *stream)
{
    struct text content = text_of("");
    char buffer[65536];
    for (size_t got; (got = upload_stream_read(stream, buffer, sizeof buffer));)
        text_add(&content, buffer, got);
    upload_stream_close(stream);
    return content;
}

void upload_stream_require_intact(const struct upload_stream *stream)
{
    if (stream->damaged)
        die("in the download, %s. Download it again",
            upload_file_fault(stream->file, stream->problem));
}

char *upload_file_fault(const struct upload_file *file, const char *problem)
{
    return format("%s %s", excerpt_line(file->name), problem);
}

int spool_open(void)
{
    char *path = path_join(folder_temporary(), "makegrade-XXXXXX");
    int spool = mkostemp(path, O_CLOEXEC);
    if (spool < 0 || unlink(path) != 0)
        die_errno("cannot make a file in %s", folder_temporary());
    free(path);
    return spool;
}

void spool_write(int spool, const char *data, size_t size)
{
    if (!file_write_all(spool, data, size))
        die_errno("cannot unpack an archive in %s", folder_temporary());
}
