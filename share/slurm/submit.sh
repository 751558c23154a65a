#!/bin/sh
# usage: submit.sh FOLDER [PASS MAKE [ARGUMENT]...]
# Grades the students in FOLDER/queue as one Slurm job array, and waits for it. The students of a
# shard that is lost stay unfinished, and the next pass takes them.
# With FOLDER alone, it ends the shards that a killed regrade left running there.
set -eu

die() {
    echo "makegrade: $*" >&2
    exit 2
}

require_count() {
    case $2 in
    0* | *[!0-9]*) die "$1 must be a whole number above 0, not \"$2\"" ;;
    esac
}

cancel() {
    scancel --name "$name" --user "$(id -u)"
}

# It asks ever less often, and outlasts a controller's restart, as the shards do.
wait_for_shards() {
    asked=0
    until left=$(squeue --noheader --name "$name" --user "$(id -u)") && [ -z "$left" ]; do
        asked=$((asked + 1))
        sleep $((asked < 150 ? 1 + asked / 10 : 15))
    done
}

largest_array() {
    scontrol show config | awk 'BEGIN { most = 1000 }
        $1 == "MaxArraySize" { most = $3 }
        match($0, /max_array_tasks=[0-9]+/) { tasks = substr($0, RSTART + 16, RLENGTH - 16) + 0 }
        END { print (tasks && tasks < most ? tasks : most) }'
}

# Slurm expands % in a log's name, unless the name holds a backslash.
literally() {
    printf '%s\n' "$1" | sed -e 's/\\/&&/g' -e t -e 's/%/%%/g'
}

command -v sbatch >/dev/null || die 'ENGINE=slurm needs sbatch on PATH'
size=${SHARD_SIZE:-10} cpus=${SHARD_CPUS:-1}
require_count SHARD_SIZE "$size"
require_count SHARD_CPUS "$cpus"
folder=$(CDPATH='' cd -- "$1" && pwd -P)
name=makegrade-$(printf %s "$folder" | cksum | cut -d ' ' -f 1)
if [ $# = 1 ]; then
    cancel || die 'Slurm does not answer. Leave out ENGINE=slurm to grade on this machine'
    wait_for_shards
    exit
fi

shards=$((($(wc -l <"$folder/queue") + size - 1) / size)) most=$(largest_array)
[ "$most" -gt 0 ] || die 'ENGINE=slurm needs job arrays, and MaxArraySize is 0 on this cluster'
[ "$shards" -le "$most" ] || shards=$most
[ "$2" != alone ] || shards=1 cpus=1
shift 2

# The settings from make's command line go along; its flags, which name our descriptors, do not.
MAKEFLAGS="-- ${MAKEFLAGS#*-- }"
export MAKEFLAGS
trap 'cancel; exit 130' HUP INT TERM
: >"$folder/slurm.log"
sbatch --no-requeue --export ALL --job-name "$name" --array "0-$((shards - 1))" \
    --output "$(literally "$folder/slurm.log")" --open-mode append --cpus-per-task "$cpus" \
    "$(dirname "$0")/shard.sh" "$@" mg_shards="$shards" ||
    die 'sbatch refused the job. Its message above says why'
wait_for_shards &
tail -n +1 -f -s 0.2 --pid $! "$folder/slurm.log" &
wait
[ -s "$folder/slurm.log" ] ||
    echo 'makegrade: no shard wrote anything. Can every node reach the lab and its results?' >&2
