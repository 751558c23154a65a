#include "ordinary.h"

#include <mqueue.h>

int main(void)
{
    char name[32], got[16];
    sprintf(name, "/queue-%d", getpid());
    struct mq_attr size = {.mq_maxmsg = 4, .mq_msgsize = sizeof got};
    mqd_t queue = mq_open(name, O_CREAT | O_RDWR, 0600, &size);
    assert(mq_send(queue, "low", 4, 1) == 0 && mq_send(queue, "high", 5, 9) == 0);
    assert(mq_receive(queue, got, sizeof got, NULL) == 5 && mq_unlink(name) == 0);
    puts("ok");
}
