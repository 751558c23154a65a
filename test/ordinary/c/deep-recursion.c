#include "ordinary.h"

static int descend(int depth)
{
    volatile char frame[1000];
    frame[0] = 1;
    return depth ? descend(depth - 1) + frame[0] : 0;
}

int main(void)
{
    assert(descend(7000) == 7000);
    puts("ok");
}
