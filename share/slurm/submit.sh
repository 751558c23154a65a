#!/bin/sh
# usage: submit.sh PASS FOLDER MAKE [ARGUMENT]...
# Grades the students in FOLDER/queue as one Slurm job array, and waits for it. The students of a
# shard that is lost stay unfinished, and the next pass takes them.
set -eu
pass=$1 folder=$2
shift 2

students=$(wc -l <"$folder/queue")
[ "$students" -gt 0 ] || exit 0
command -v sbatch >/dev/null || { echo 'ENGINE=slurm needs sbatch on PATH' >&2 && exit 2; }

most=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 }')
shards=$(((students + ${SHARD_SIZE:-10} - 1) / ${SHARD_SIZE:-10}))
[ "$shards" -le "${most:-1000}" ] || shards=${most:-1000}
[ "$pass" != alone ] || shards=1

# The settings from make's command line go along; its flags, which name our descriptors, do not.
MAKEFLAGS="-- ${MAKEFLAGS#*-- }"
export MAKEFLAGS
name=makegrade-$$
trap 'scancel --name "$name" --user "$(id -un)"; exit 130' HUP INT TERM
mkdir -p "$folder/slurm"
job=$(sbatch --parsable --wait --export ALL --job-name "$name" --array "0-$((shards - 1))" \
    --output "$folder/slurm/%A_%a.log" "$(dirname "$0")/shard.sh" "$@" mg_pass="$pass" mg_shards="$shards") ||
    [ -n "$job" ] || exit 2
