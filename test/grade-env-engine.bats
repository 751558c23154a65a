#!/usr/bin/env bats
# Containers, through a stand-in for both engines: no real one is ever asked.
# shellcheck disable=SC2016 # the commands are for the container's shell
load helpers
load env

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p engines/containers
    cp "$ROOT/test/tools/engine.sh" engines/docker
    cp "$ROOT/test/tools/engine.sh" engines/podman
    chmod +x engines/docker engines/podman
    export PATH=$PWD/engines:$PATH ENGINE_STATE=$PWD/engines MAKEGRADE_ENGINE=
    put engines/images 'docker tiny' 'podman tiny'
    environment
    three_cases
}

no_container_is_left() {
    is "$(ls engines/containers)" ''
}

@test "either engine gives the host's score, with a container for each case, all removed" {
    for engine in docker podman; do
        earns 2 --engine "$engine"
        has "runs on $engine, in the image tiny" "$(<log)"
        is "$(grep -c "^$engine run" engines/calls)" 3
        no_container_is_left
    done
}

@test "a container has limits, no network and no folder of the host's, and nothing is pulled" {
    GRADE_STEP=$(step_with '{"memory": 100}') earns 2 --timeout 4
    run -0 grep -m 1 '^docker run' engines/calls
    for option in '--network none' '--pull never' --rm '--memory 100m' '--memory-swap 100m' \
        '--pids-limit 256' '--ulimit cpu=4' '--cap-drop ALL' no-new-privileges; do
        has "$option"
    done
    lacks "$PWD"
}

@test "the first engine that has the image is used, or else the host" {
    put answer.sh 'echo "${IN_CONTAINER:-host}"'
    shows docker
    put engines/images 'podman tiny'
    shows podman
    put engines/images 'docker other'
    shows host
}

@test "no engine is asked when the host is chosen, or the action is one command" {
    earns 2 --engine host
    environment '.action.test = "echo plain"'
    shows plain
    [ ! -e engines/calls ]
}

@test "an engine that is insisted on must have the image" {
    put engines/images 'podman tiny'
    is_a_fault 'lacks the image tiny, which is never pulled' --engine docker
}

@test "an engine that fails is a fault, and leaves no container" {
    for verb in run cp exec; do
        ENGINE_FAILS=$verb is_a_fault 'cannot connect to the daemon'
        no_container_is_left
    done
}

@test "a tool that the image lacks is a fault, and a failing answer is not" {
    put answer.sh no-such-tool
    earns 0
    environment '.action.grade.commands = ["no-such-compiler"]'
    is_a_fault 'the image tiny lacks no-such-compiler'
    no_container_is_left
}

@test "an endless answer scores 0, and its container is removed" {
    question '{expected: "a"}'
    put answer.sh 'sleep 30'
    earns 0 --timeout 0.5
    no_container_is_left
}

@test "a student's value stays text in a container" {
    environment 'shows("echo %word.output.value")'
    shows '$(echo x); y' --input word=- <<<'$(echo x); y'
}

@test "the expected output is in a container only for the command that names it" {
    environment '.action.grade.commands |=
        ["mkdir expected.tx\"\"t", {cmd: "cat expected.txt", output: "log"}] + .'
    question '{expected: "sesame"}'
    put answer.sh 'cat *'
    earns 0
    is "$(grep -c sesame log)" 1
    lacks tiny-run "$(<log)"
}

@test "a case goes no further where a secret cannot be taken away" {
    environment '.action.grade.commands |= ["test -f expected.txt"] + .'
    question '{expected: "sesame"}'
    put answer.sh 'cat expected.txt'
    ENGINE_FAILS_INSIDE='rm' earns 0
    has 'can no longer be written'
}
