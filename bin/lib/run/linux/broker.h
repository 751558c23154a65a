/* Under Landlock the filter sends some calls to us: tmpfile(3)'s, which insists on /tmp, and for an
 * ordinary user those for a file's mode and times, which Landlock does not cover. */
#pragma once

#include "run/sandbox.h"

enum filter_kind { UNBROKERED, FOR_GUEST, FOR_USER };
bool broker_send(int channel, int listener);
int broker_receive(int channel);
void broker_serve(const struct sandbox *sandbox);
