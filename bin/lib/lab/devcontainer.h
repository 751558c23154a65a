/* A handout's dev container, for Codespaces and Docker Desktop. It is set up as the server is, and
 * so builds makegrade from source, for whatever processor it has. */
#pragma once

#include "lab/lab.h"

/* Its entries in the handout: none unless DEVCONTAINER asks for it. */
struct list devcontainer_files(const struct lab *lab, struct list handed_out);
