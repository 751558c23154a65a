#include "ordinary.h"

int main(void)
{
    char names[][32] = {"/tmp/lab-XXXXXX", "/var/tmp/lab-XXXXXX", "/dev/shm/lab-XXXXXX"};
    for (int i = 0; i < 3; i++) {
        say(mkstemp(names[i]), "kept");
        hear(open(names[i], O_RDONLY), "kept");
        assert(unlink(names[i]) == 0);
    }
    assert(tmpfile());
    puts("ok");
}
