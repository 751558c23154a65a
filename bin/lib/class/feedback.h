/* The files in a regrade's feedback/, which staff hand back. */
#pragma once

#include "class/regrade.h"

/* Writes the folder afresh. What staff changed or added there is first moved to feedback-kept/. */
void feedback_write(const struct regrade *regrade);
