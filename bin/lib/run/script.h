/* What an instructor's shell command refers to, as far as can be told without running it. */
#pragma once

#include "base/base.h"

/* The programs that it runs by bare name. It stops reading where the script gets too clever. */
struct list script_tools(const char *script);

/* Every word that could be a file's name. Inside quotes, which also hold prose, it takes a dot or
 * a slash. */
struct list script_words(const char *script);

/* Is TOOL one of its commands, however far in? */
bool script_runs(const char *script, const char *tool);

/* Is all the code that it reads in, by source or eval, among PATHS? */
bool script_sources_only(const char *script, struct list paths);

/* The names in LOG that a shell did not find. */
struct list script_complaints(const char *log);

/* The tool that a shell's "not found" message names in LOG, the log of the checker ARGV that ran
 * in FOLDER, if the checker uses that tool and it is indeed not on PATH. */
const char *script_missing_tool(const char *log, struct list argv, const char *folder);
