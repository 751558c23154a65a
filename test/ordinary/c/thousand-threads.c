#include "ordinary.h"

#include <pthread.h>

enum { THREADS = 1000 };
static pthread_barrier_t all_started;

static void *meet(void *unused)
{
    pthread_barrier_wait(&all_started);
    usleep(100000);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&all_started, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        assert(pthread_create(&threads[i], NULL, meet, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        assert(pthread_join(threads[i], NULL) == 0);
    puts("ok");
}
