#include "upload/spelling.h"
#include "upload/names.h"

#include <utf8proc.h>

static bool is_plain(const char *name)
{
    while (*name && isascii((unsigned char)*name))
        name++;
    return !*name;
}

static bool stands_for_any(const char *part, struct list parts)
{
    FOR_EACH (char, each, parts)
        if (name_resembles(part, each) || fnmatch(each, part, 0) == 0)
            return true;
    return false;
}

/* Takes over PART. */
static char *respelled(char *part, struct list parts)
{
    utf8proc_uint8_t *(*const forms[])(const utf8proc_uint8_t *) = {utf8proc_NFC, utf8proc_NFD};
    for (size_t i = 0; i < 2 && !stands_for_any(part, parts); i++) {
        char *other = (char *)forms[i]((const utf8proc_uint8_t *)part);
        if (other && stands_for_any(other, parts)) {
            free(part);
            return other;
        }
        free(other);
    }
    return part;
}

void spelling_adopt(struct list files, struct list names, struct list patterns)
{
    struct list accented = {0}, parts_of_all = list_split(list_join(names, "/"), "/");
    list_extend(&parts_of_all, list_split(list_join(patterns, "/"), "/"));
    FOR_EACH (char, part, parts_of_all)
        if (!is_plain(part))
            list_add(&accented, part);
    FOR_EACH (struct upload_file, file, files) {
        if (!accented.count || file->problem || is_plain(file->name))
            continue;
        struct list parts = list_split(file->name, "/");
        for (size_t i = 0; i < parts.count; i++)
            parts.items[i] = respelled(parts.items[i], accented);
        file->name = list_join(parts, "/");
        list_free(&parts);
    }
}
