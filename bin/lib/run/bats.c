#include "run/bats.h"

const char *bats_search_path(const char *temporary, const char *search)
{
    const char *folder = format("%s/.for-bats-%d", temporary, (int)getpid()),
               *ln = path_join(folder, "ln");
    folder_remove(folder);
    file_create(ln,
                text_of("#!/bin/sh\ncase $* in *.source_file) ;; *) exec /bin/ln \"$@\" ;; esac\n"),
                true);
    return format("%s:%s", folder, search);
}

bool bats_is_named(struct list argv)
{
    FOR_EACH (char, word, argv)
        if (strstr(word, "bats ") || ends_with(word, "bats"))
            return true;
    return false;
}
