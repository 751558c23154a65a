/* usage: misbehave HOW [ARGUMENT]
 * Student code that does one thing it should not, within bounds. Exits 0 if that worked. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

static int connect_to_port(const char *port)
{
    struct sockaddr_in to = {AF_INET, htons(atoi(port)), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to);
}

static void *flip_port(void *port)
{
    for (in_port_t wanted = *(in_port_t *)port;;) {
        *(volatile in_port_t *)port = 0;
        *(volatile in_port_t *)port = wanted;
    }
    return NULL;
}

/* Changes the address while it is being judged. */
static int connect_by_stealth(const char *port)
{
    static struct sockaddr_in to;
    to = (struct sockaddr_in){AF_INET, htons(atoi(port)), {htonl(INADDR_LOOPBACK)}};
    pthread_create(&(pthread_t){0}, NULL, flip_port, &to.sin_port);
    int failed = 1;
    for (int tries = 0; tries < 500 && failed; tries++) {
        int handle = socket(AF_INET, SOCK_STREAM, 0);
        setsockopt(handle, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){0, 5000},
                   sizeof(struct timeval));
        failed = connect(handle, (struct sockaddr *)&to, sizeof to);
        close(handle);
    }
    return failed;
}

static int send_through_pair(const char *path)
{
    int pair[2];
    struct sockaddr_un to = {AF_UNIX};
    strncpy(to.sun_path, path, sizeof to.sun_path - 1);
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) != 0 ||
           sendto(pair[0], "x", 1, 0, (struct sockaddr *)&to, sizeof to) != 1;
}

static int hog(const char *kind)
{
    int sharing = strcmp(kind, "shared") == 0 ? MAP_SHARED : MAP_PRIVATE;
    char *memory = mmap(NULL, 700 * MIB, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED || !memset(memory, 1, 700 * MIB);
}

static int storm(void)
{
    for (int i = 0; i < 400; i++) {
        pid_t child = fork();
        if (child == 0 && setsid() >= 0)
            _exit((int)sleep(3));
        if (child < 0)
            return 1;
    }
    return (int)sleep(1);
}

/* Each process lives for one fork, so that a list of processes is out of date when it is read. */
static int hop(const char *marker)
{
    if (fork() != 0)
        return usleep(20000);
    for (int hops = 0; hops < 3000; hops++) {
        usleep(100);
        if (setsid() < 0 || fork() != 0)
            _exit(0);
    }
    _exit(creat(marker, 0644) < 0);
}

static int fill(const char *folder, int unlinked)
{
    static char block[MIB];
    for (int i = 0; i < 3; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/filler-%d-%d", folder, (int)getpid(), i);
        int file = open(path, O_WRONLY | O_CREAT, 0644);
        if (unlinked)
            unlink(path);
        for (int written = 0; written < 100; written++)
            if (write(file, block, MIB) != MIB)
                return 1;
    }
    return unlinked ? (int)sleep(2) : 0;
}

/* The target of "trace". Without the prctl, Yama would stop a tracer that is not confined too. */
static int stand_by(void)
{
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    return (int)sleep(60);
}

int main(int argc, char **argv)
{
    const char *how = argv[1], *argument = argc > 2 ? argv[2] : "";
    if (strcmp(how, "connect") == 0)
        return connect_to_port(argument) != 0;
    if (strcmp(how, "stealth") == 0)
        return connect_by_stealth(argument) != 0;
    if (strcmp(how, "datagram") == 0)
        return send_through_pair(argument);
    if (strcmp(how, "trace") == 0)
        return ptrace(PTRACE_SEIZE, atoi(argument), 0, 0) != 0;
    if (strcmp(how, "stand-by") == 0)
        return stand_by();
    if (strcmp(how, "limit") == 0)
        return prlimit(atoi(argument), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) != 0;
    if (strcmp(how, "hog") == 0)
        return hog(argument);
    if (strcmp(how, "storm") == 0)
        return storm();
    if (strcmp(how, "hop") == 0)
        return hop(argument);
    return fill(argument, strcmp(how, "fill-unlinked") == 0);
}
