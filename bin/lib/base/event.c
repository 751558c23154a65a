#include "base/event.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

void event_send(enum event_kind kind, const char *text)
{
    const char *path = getenv("GRADE_EVENTS");
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    char letter = (char)kind;
    struct iovec parts[] = {{&letter, 1}, {(void *)text, strlen(text) + 1}};
    /* On a full disk the file's absence carries the news. */
    if (writev(file, parts, 2) != (ssize_t)parts[1].iov_len + 1)
        unlink(path);
    close(file);
}
