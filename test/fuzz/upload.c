/* The input is an upload, and also the names in one, a line each. */
#include "base/archive.h"
#include "fuzz.h"
#include "upload/names.h"
#include "upload/unpack.h"

static void assert_only_wanted_is_taken(const char *upload)
{
    struct wanted wanted = {LIST("l\303\266sung.py", "src", "built.o"),
                            LIST("include/*.h", "*.txt"), LIST("built.o")};
    struct unpacked found = unpack(upload, wanted);
    FOR_EACH (struct entry, entry, found.entries) {
        assert(path_inside(entry->name) && same(path_inside(entry->name), entry->name));
        assert(path_within_any(entry->name, wanted.names) ||
               name_matches_any(entry->name, wanted.patterns));
        assert(is_safe_to_show(entry->name));
        FOR_EACH (struct entry, other, found.entries)
            assert(other == entry || !path_within(other->name, entry->name));
    }
    FOR_EACH (struct note, note, found.notes)
        assert(is_safe_to_show(note->text));
    assert(!found.refusal || (is_safe_to_show(found.refusal) && !found.entries.count));
}

static void write_zip_of(const char *path, struct list names)
{
    struct list entries = {0};
    list_sort_unique(&names);
    FOR_EACH (char, name, names)
        if (is_safe_to_show(name))
            list_add(&entries, entry_new(name, text_of(name), false));
    if (entries.count)
        archive_write(path, entries);
}

void examine(struct text input)
{
    const char *folder = folder_make_unique(path_join(folder_temporary(), "fuzz-")),
               *upload = path_join(folder, "upload");
    file_create(upload, input, false);
    assert_only_wanted_is_taken(upload);
    write_zip_of(upload, list_split(input.data, "\n"));
    assert_only_wanted_is_taken(upload);
    folder_remove(folder);
}
