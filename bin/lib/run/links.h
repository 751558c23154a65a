/* Protecting a checker that reads work/. A link that leads out of it could show the checker its own
 * answers, and a named pipe could block it. While no student code runs, each is therefore a link to
 * nowhere, which remembers what it was. */
#pragma once

#include "base/base.h"

/* The target of the link NAME in the open FOLDER, which the caller frees; "" for anything else. */
char *link_target(int folder, const char *name);

/* Might TARGET lead out of ROOT, from a link that lies DEPTH folders beneath it? */
bool link_leads_out(const char *target, const char *root, int depth);

/* Both keep the owner. The second does nothing to what the first did not make. */
void link_disarm(int folder, const char *name, const struct stat *about);
void link_rearm(int folder, const char *name, const struct stat *about);
