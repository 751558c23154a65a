#!/bin/sh
# usage: shard.sh MAKE [ARGUMENT]...
# One task of a regrade's job array.
exec "$@" -j"$SLURM_CPUS_PER_TASK" mg_shard="$SLURM_ARRAY_TASK_ID"
