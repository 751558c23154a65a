#!/bin/sh
# usage: shard.sh LAB MAKE [ARGUMENT]...
# One task of a regrade's job array.
cd "$1" || exit 2
shift
exec "$@" -j"${SLURM_CPUS_PER_TASK:-1}" mg_shard="$SLURM_ARRAY_TASK_ID"
