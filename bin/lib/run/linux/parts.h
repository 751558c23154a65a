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

/* Under Landlock the filter sends some calls to us: tmpfile(3)'s, which insists on /tmp, and for an
 * ordinary user those for a file's mode and times, which Landlock does not cover. */
enum filter_kind { UNBROKERED, FOR_GUEST, FOR_USER };
bool broker_send(int channel, int listener);
int broker_receive(int channel);
void broker_serve(const struct cell *cell);

bool bubblewrap_works(void);
void bubblewrap_wrap(const struct cell *cell, struct spawn *spawn);
const char *bubblewrap_enter(struct sock_fprog filter);
