/* The parts of base/ that most files use. */
#pragma once

#include "base/digest.h"
#include "base/entry.h"
#include "base/event.h"
#include "base/excerpt.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/home.h"
#include "base/json.h"
#include "base/list.h"
#include "base/options.h"
#include "base/path.h"
#include "base/spawn.h"
#include "base/text.h"
