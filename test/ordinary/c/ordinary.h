/* What the C programs share. Each asserts its way to the end, and then prints "ok". */
#pragma once
#define _GNU_SOURCE

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static inline void say(int descriptor, const char *text)
{
    assert(write(descriptor, text, strlen(text)) == (ssize_t)strlen(text));
}

static inline void hear(int descriptor, const char *text)
{
    char heard[64] = "";
    assert(read(descriptor, heard, sizeof heard - 1) > 0 && strcmp(heard, text) == 0);
}

static inline int status_of(pid_t child)
{
    int status;
    assert(child > 0 && waitpid(child, &status, 0) == child);
    return status;
}
