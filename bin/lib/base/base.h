/* What nearly every file outside base/ needs: text, lists, paths, files and folders. */
#pragma once

#include "base/file.h"
#include "base/folder.h"
#include "base/list.h"
#include "base/path.h"
#include "base/text.h"
