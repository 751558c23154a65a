#!/bin/sh
# usage: run.sh [SECONDS] [NAME]...
# Fuzzes the named harnesses, or all of them, for SECONDS each (default 60), one at a time. With 0
# it only replays test/fuzz/seeds/. An input that fails is saved in build/fuzz/findings/; give it
# to build/fuzz/bin/NAME to see it fail again, and make it a seed once it is fixed.
set -eu
cd "$(dirname "$0")/../.."

seconds=${1-60}
case $seconds in
'' | *[!0-9]*) echo 'usage: run.sh [SECONDS] [NAME]...' >&2 && exit 2 ;;
esac
[ $# = 0 ] || shift
# shellcheck disable=SC2046 # our own names, without blanks
[ $# -gt 0 ] || set -- $(ls test/fuzz/seeds)

# The modules keep what they allocate once, so a process lasts for only one short round.
export ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1
round='-runs=20000 -max_len=1000 -rss_limit_mb=1500 -timeout=60 -close_fd_mask=2'

# launch NAME ARGUMENT...: shows the harness's log only if it fails.
launch() {
    log=build/fuzz/$1.log harness=build/fuzz/bin/$1
    shift
    "$harness" "$@" >"$log" 2>&1 || {
        tail -n 60 "$log" >&2
        exit 1
    }
}

replay() {
    launch "$1" "test/fuzz/seeds/$1"/*
    echo "$1: $(grep -ac '^Executed ' "$log") seeds replayed"
}

fuzz() {
    mkdir -p "build/fuzz/corpus/$1" build/fuzz/findings
    runs=0 end=$(($(date +%s) + seconds))
    while left=$((end - $(date +%s))) && [ "$left" -gt 0 ]; do
        # shellcheck disable=SC2086 # a list of options
        launch "$1" $round -max_total_time="$left" -artifact_prefix="build/fuzz/findings/$1-" \
            "build/fuzz/corpus/$1" "test/fuzz/seeds/$1"
        runs=$((runs + $(sed -n 's/^Done \([0-9]*\) runs.*/\1/p' "$log")))
    done
    echo "$1: $runs executions"
}

for name; do
    [ -d "test/fuzz/seeds/$name" ] || { echo "run.sh: there is no harness $name" >&2 && exit 2; }
    make -s -f test/fuzz/fuzz.mk "build/fuzz/bin/$name"
    replay "$name"
    [ "$seconds" = 0 ] || fuzz "$name"
done
