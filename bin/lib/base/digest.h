/* SHA-256, in hexadecimal: how a record names the bytes that it was computed from. */
#pragma once

#include "base/file.h"
#include "base/folder.h"

char *digest_of(struct text content);
char *digest_file(const char *path);
