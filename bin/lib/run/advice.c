#include "run/advice.h"

void advise_on_buffer(const struct student *student, struct ending ending)
{
    if (!student->secret &&
        (ending.crashed || ending.kind == OUT_OF_TIME || ending.kind == CUT_SHORT))
        event_send(EVENT_ADVICE,
                   "When a program crashes or is stopped, output that is still in its buffer is "
                   "lost, so it may have got further than its output shows. To see it all, flush "
                   "after printing: fflush(stdout) in C, std::flush in C++, flush=True in Python.");
}

/* Source code starts with an ASCII character, which tells it from data that only starts with the
 * bytes of a byte-order mark. */
static bool is_utf16_text(const char *path)
{
    unsigned char start[4] = {0};
    int file = file_open(path);
    file_read_some(file, (char *)start, sizeof start, path);
    close(file);
    int first = memcmp(start, "\xFF\xFE", 2) == 0   ? start[3] << 8 | start[2]
                : memcmp(start, "\xFE\xFF", 2) == 0 ? start[2] << 8 | start[3]
                                                    : 0;
    return first < 128 && (isprint(first) || isspace(first));
}

struct search {
    struct list own, found;
};

static bool find_utf16(const char *name, const char *path, const struct stat *about, void *context)
{
    struct search *search = context;
    if (S_ISREG(about->st_mode) && path_within_any(name, search->own) && access(path, R_OK) == 0 &&
        is_utf16_text(path))
        list_add(&search->found, excerpt_line(name));
    return true;
}

const char *advice_on_encoding(void)
{
    const struct step_facts *step = step_facts();
    struct search search = {step->starts_from};
    /* Not work/, where student code could spell a secret in the names of files. */
    if (step->work)
        folder_walk(path_join(path_folder(step->work), "given"), find_utf16, &search);
    if (!search.found.count)
        return NULL;
    return format(
        "%s %s saved as UTF-16, which most compilers and interpreters cannot read. Source "
        "code must be UTF-8: in your editor, choose Save As or Save with Encoding, and "
        "then UTF-8.",
        list_join(search.found, ", "), search.found.count > 1 ? "are" : "is");
}
