#include "ordinary.h"

#include <pthread.h>

static void *where(void *unused)
{
    return (void *)(long)sched_getcpu();
}

int main(void)
{
    int cpu = sched_getcpu();
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    pthread_attr_t pinned;
    pthread_attr_init(&pinned);
    pthread_attr_setaffinity_np(&pinned, sizeof only, &only);
    pthread_t thread;
    void *ran_on;
    assert(pthread_create(&thread, &pinned, where, NULL) == 0);
    assert(pthread_join(thread, &ran_on) == 0 && (long)ran_on == cpu);
    puts("ok");
}
