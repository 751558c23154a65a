#include "ordinary.h"

#include <sys/inotify.h>

int main(void)
{
    int watcher = inotify_init();
    assert(inotify_add_watch(watcher, ".", IN_CREATE) >= 0 && creat("new", 0644) >= 0);
    union {
        struct inotify_event event;
        char room[256];
    } got;
    assert(read(watcher, &got, sizeof got) > 0 && strcmp(got.event.name, "new") == 0);
    puts("ok");
}
