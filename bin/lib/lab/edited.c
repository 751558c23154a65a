#include "lab/edited.h"
#include "lab/made.h"

static const char *list_of_copies(const struct lab *lab, const struct step *step)
{
    return lab_out(lab, format("eval/.%s.copies", step->name));
}

static const char *folder_of(const struct lab *lab, const struct step *step)
{
    return lab_out(lab, path_join("eval", step->name));
}

/* Student code may have left anything under a file's name. */
static const char *digest_of_copy(const char *path)
{
    struct stat about;
    bool plain = lstat(path, &about) == 0 && S_ISREG(about.st_mode) && access(path, R_OK) == 0;
    return plain ? digest_file(path) : NULL;
}

void edited_watch(const struct lab *lab, const struct step *step, const struct inputs *inputs)
{
    const char *folder = folder_of(lab, step);
    jv digests = jv_object();
    if (lab->from)
        return;
    FOR_EACH (struct input, input, inputs->files) {
        FOR_EACH (char, side, LIST("work", "given")) {
            const char *copy = path_join(side, input->name);
            const char *digest =
                input->owner == STUDENT ? digest_of_copy(path_join(folder, copy)) : NULL;
            if (digest)
                json_set_text(&digests, copy, digest);
        }
    }
    file_replace(list_of_copies(lab, step), json_line(digests), false);
}

void edited_rescue(const struct lab *lab, const struct step *step)
{
    const char *folder = folder_of(lab, step), *list = list_of_copies(lab, step);
    jv digests = is_file(list) ? json_load(list) : jv_object();
    FOR_EACH (char, copy, json_keys(digests)) {
        const char *digest = path_inside(copy) ? digest_of_copy(path_join(folder, copy)) : NULL;
        if (digest && !same(digest, json_get_text(digests, copy, "")))
            say("you edited eval/%s/%s, which is only a copy and is not graded. It is kept as %s",
                step->name, copy, made_keep(lab, path_join(folder, copy)));
    }
    file_remove(list);
}
