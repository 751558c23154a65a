/* What make must know of a lab, as assignments:
 *
 *     mg_out               OUT, under a name that make can use in a target, with a final slash
 *     mg_manifest_file     and mg_manifest, the option by which a helper finds it
 *     mg_steps, mg_graded  every step; those that run here, the secret ones last
 *     mg_options.STEP      for grade-check, and mg_checker.STEP its command, quoted for the shell
 *     mg_after.STEP        the steps whose outputs it reads
 *     mg_needs.STEP        the files that one of the lab's own rules may build; mg_needs, all such
 *     mg_merge_arguments   for grade-merge
 *     mg_current           the keys that hold at this moment
 *     mg_from_upload, mg_keep_going, mg_as_server
 */
#pragma once

#include "lab/lab.h"

void lab_plan(const struct lab *lab, bool dry_run);

/* For a regrade, the assignments that all students share go beside it, in a .mk file. */
void lab_write_manifest(const struct lab *lab);
