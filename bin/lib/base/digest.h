/* SHA-256, in hexadecimal: how a record names the bytes that it was computed from. */
#pragma once

#include "base/base.h"

char *digest_of(struct text content);
char *digest_file(const char *path);
