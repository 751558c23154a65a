#include "base/event.h"

bool event_send(enum event_kind kind, const char *text)
{
    /* No memory is allocated here, because running out of it is one of the faults to report. */
    char path[PATH_MAX];
    const char *step = getenv("GRADE_STEP");
    if (!step || snprintf(path, sizeof path, "%s" EVENTS_SUFFIX, step) >= (int)sizeof path)
        return false;
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return false;
    char letter = (char)kind;
    struct iovec parts[] = {{&letter, 1}, {(void *)text, strlen(text) + 1}};
    /* On a full disk nothing can be written, so grade-check takes a missing file as a fault. */
    if (writev(file, parts, 2) != (ssize_t)parts[1].iov_len + 1)
        unlink(path);
    close(file);
    return true;
}
