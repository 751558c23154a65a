#include "ordinary.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

int main(void)
{
    int loop = epoll_create1(0), timer = timerfd_create(CLOCK_MONOTONIC, 0), event = eventfd(1, 0);
    struct epoll_event once = {EPOLLIN | EPOLLONESHOT}, ready;
    assert(timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1000000}, NULL) == 0);
    assert(epoll_ctl(loop, EPOLL_CTL_ADD, timer, &once) == 0);
    assert(epoll_ctl(loop, EPOLL_CTL_ADD, event, &once) == 0);
    assert(epoll_wait(loop, &ready, 1, -1) == 1 && epoll_wait(loop, &ready, 1, -1) == 1);
    puts("ok");
}
