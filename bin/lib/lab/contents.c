#include "lab/contents.h"
#include "upload/members.h"

#include <archive.h>
#include <archive_entry.h>

enum { MOST_NESTED = 4, MOST_FILES = 100000 };

static struct archive *reader_for(const char *name, struct text content)
{
    struct archive *reader = members_reader();
    /* This one has no signature, and an array of small numbers passes for it. */
    if (ends_with(name, ".lzma"))
        archive_read_support_filter_lzma(reader);
    archive_read_support_format_zip(reader);
    archive_read_support_format_raw(reader); /* a single compressed file, or no archive at all */
    archive_read_support_format_empty(reader);
    archive_read_open_memory(reader, text_string(&content), content.size);
    return reader;
}

static bool add_members(struct list *entries, const struct entry *entry, int depth, long *room)
{
    struct archive *reader = reader_for(entry->name, entry->content);
    struct archive_entry *header;
    char buffer[65536];
    int status;
    bool whole = true;
    while (whole && (status = archive_read_next_header(reader, &header)) != ARCHIVE_EOF) {
        bool raw = archive_format(reader) == ARCHIVE_FORMAT_RAW;
        if (raw && archive_filter_count(reader) == 1)
            break;
        whole = status >= ARCHIVE_WARN && depth < MOST_NESTED && entries->count < MOST_FILES;
        struct text content = text_of("");
        for (la_ssize_t got; whole && (got = archive_read_data(reader, buffer, sizeof buffer));) {
            whole = got > 0 && (*room -= got) >= 0;
            text_add(&content, buffer, whole ? (size_t)got : 0);
        }
        if (whole && content.size) {
            const char *name = archive_entry_pathname(header);
            struct entry *member =
                entry_new(format("%s/%s", entry->name, name ? name : "?"), content, false);
            list_add(entries, member);
            whole = add_members(entries, member, depth + 1, room);
        }
    }
    archive_read_free(reader);
    return whole;
}

bool contents_add(struct list *entries, const struct entry *entry)
{
    return add_members(entries, entry, 0, &(long){FILE_LIMIT});
}
