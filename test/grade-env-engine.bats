#!/usr/bin/env bats
# Where no engine answers. The suites in engines/ try real ones.
load helpers
load env

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    # Each client, if installed, is sent to a socket that does not exist.
    export DOCKER_HOST=unix://$PWD/none CONTAINER_HOST=unix://$PWD/none MAKEGRADE_ENGINE=
    environment
    three_cases
}

@test "when no engine answers, the host is used" {
    earns 2
    has 'runs on the confined host' "$(<log)"
}

@test "an engine that is insisted on must answer" {
    for engine in docker podman; do
        is_a_fault "$engine is not running, or lacks the image tiny" --engine "$engine"
    done
}

@test "an action that is one command runs on the host, whichever engine is named" {
    environment '.action.test = "echo plain"'
    shows plain --engine docker
}
