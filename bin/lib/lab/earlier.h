/* EARLIER: the regrade folders and downloads of earlier terms, which a regrade compares with. */
#pragma once

#include "lab/lab.h"

/* What the setting's patterns match. One that matches nothing stands for itself. */
struct list earlier_terms(const struct lab *lab);

/* Dies if one lies in the lab, from where a step's files could take it into a copy. */
void earlier_validate(const struct lab *lab);
