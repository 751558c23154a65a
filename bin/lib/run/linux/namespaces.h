/* Linux namespaces, by direct calls. An ordinary user gets them inside a user namespace. */
#pragma once

#include "base/base.h"

/* Can we have them all, with a /proc of their own? */
bool namespaces_work(void);

/* KINDS are clone(2)'s flags. A new network has its loopback up. False if they are denied. */
bool namespaces_enter(int kinds);

/* After CLONE_NEWPID: forks, and returns only in the child. The parent ends as the child does. */
void namespaces_become_first(void);
