#include "ordinary.h"

#include <pthread.h>
#include <sys/resource.h>

static void *step_back(void *unused)
{
    assert(setpriority(PRIO_PROCESS, gettid(), 19) == 0);
    assert(pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0}) == 0);
    assert(pthread_setname_np(pthread_self(), "background") == 0);
    return NULL;
}

int main(void)
{
    pthread_t thread;
    assert(pthread_create(&thread, NULL, step_back, NULL) == 0 && pthread_join(thread, NULL) == 0);
    puts("ok");
}
