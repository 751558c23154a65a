/* The parts that confine.c puts together. */
#pragma once

#include "run/confine.h"

#include <linux/filter.h>

/* The parts of /etc that compilers, interpreters and their libraries need. */
struct list system_settings(void);

/* 0 where the kernel has no Landlock. From LANDLOCK_ENOUGH on it also scopes signals. */
int landlock_version(void);
enum { LANDLOCK_ENOUGH = 6 };
int landlock_ruleset(const struct cell *cell);
bool landlock_enter(int ruleset);

/* Whether we can take another uid and give it files. */
bool guest_possible(void);
void guest_give(const char *folder, uid_t guest);
const char *guest_become(uid_t guest); /* what it could not do, or NULL */

/* Landlock does not cover a file's mode and times, so the filter sends those calls to us. */
bool broker_send(int channel, int listener);
int broker_receive(int channel);
void broker_serve(const struct cell *cell);

bool bubblewrap_works(void);
void bubblewrap_wrap(const struct cell *cell, struct spawn *spawn);
const char *bubblewrap_enter(struct sock_fprog filter);
