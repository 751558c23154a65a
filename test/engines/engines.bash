# Shared by the suites that run.sh starts, with TEST_IMAGE in both engines.
load ../helpers
load ../env

setup() {
    : "${TEST_IMAGE:?run these suites with test/engines/run.sh}"
    cd "$BATS_TEST_TMPDIR" || return
    mkdir tmp
    export TMPDIR=$PWD/tmp
    environment
    question '{expected: "a"}'
}

teardown() {
    for engine in docker podman; do
        containers "$engine" | xargs -r "$engine" rm --force
    done
}

# containers ENGINE: the ids of those that have a folder of this test's.
containers() {
    "$1" ps --all --quiet | xargs -r "$1" inspect --format '{{.Id}} {{.Mounts}}' 2>/dev/null |
        grep -F "$BATS_TEST_TMPDIR/" | cut -d ' ' -f 1
}

# on_both COMMAND...: runs it with each engine, which must be left with no container.
on_both() {
    for MAKEGRADE_ENGINE in docker podman; do
        echo "on $MAKEGRADE_ENGINE"
        "$@"
        is "$(containers "$MAKEGRADE_ENGINE")" ''
    done
}

# stops_with TEXT [OPTION]...: the answer earns nothing, and is told TEXT.
stops_with() {
    earns 0 "${@:2}"
    has "$1"
}
