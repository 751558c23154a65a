#include "ordinary.h"

int main(void)
{
    say(creat("file", 0644), "text");
    assert(mkdir("folder", 0755) == 0 && link("file", "folder/hard") == 0);
    assert(symlink("folder/hard", "soft") == 0 && unlink("file") == 0);
    hear(open("soft", O_RDONLY), "text");
    assert(rename("folder/hard", "moved") == 0);
    puts("ok");
}
