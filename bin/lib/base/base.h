/* What nearly every file outside base/ needs: text, lists, paths, files and folders. */
#pragma once

#include "base/file.h"
#include "base/folder.h"
#include "base/list.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
