#!/usr/bin/env bats
# Scores, files and faults in containers.
# shellcheck disable=SC2016 # the commands are for the container's shell
load engines

@test "either engine gives the host's score, and each case starts from fresh files" {
    three_cases
    put answer.sh 'mkdir made /tmp/made && cat'
    on_both earns 2
    has "runs on podman, in the image $TEST_IMAGE" "$(<log)"
    is "$(ls tmp)" ''
}

@test "the first engine that has the image is used, or else the host" {
    put answer.sh 'ls /.dockerenv /run/.containerenv 2>/dev/null | tail -1'
    shows /.dockerenv --engine ''
    DOCKER_HOST=unix://$PWD/none shows /run/.containerenv --engine ''
    TEST_IMAGE=makegrade-absent environment
    earns 0 --engine ''
    has 'runs on the confined host' "$(<log)"
    on_both is_a_fault 'lacks the image makegrade-absent, which is never pulled'
}

@test "the shipped environments compile and run" {
    question '{input: "21", expected: "42\n43"}'
    put main.c '#include <stdio.h>' 'int main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    put main.py 'print(2 * int(input()))'
    for id in c-output python-output; do
        jq '.action.grade.image = env.TEST_IMAGE' "$ROOT/share/env/$id/env.json" | put "$id/env.json"
        ENV_ID=$id on_both earns 4
    done
}

@test "a lab's step is graded in a container" {
    new_lab <<<'STEPS = a
a.points = 8
a.starts_from = answer.sh
a.evaluate = grade-env grade env --question checks/q'
    environment
    put checks/q/expected.txt /tmp/tiny-run
    put upload/answer.sh pwd
    graded() {
        run -0 make FROM=upload OUT="$MAKEGRADE_ENGINE"
        has 'TOTAL 8/8'
        has "runs on $MAKEGRADE_ENGINE" "$(<"$MAKEGRADE_ENGINE/eval/a/env.log")"
    }
    on_both graded
}

@test "commands share copyTo and /tmp, wherever these lie on either side" {
    export TMPDIR=$PWD/'a, "b": c'
    mkdir "$TMPDIR"
    for folder in / /tmp /tmp/a/b; do
        environment "shows(\"cat here /tmp/there\") | .action.test.copyTo = \"$folder\" |
            .action.test.commands |= [\"echo 1 >here; echo 2 >/tmp/there\"] + ."
        on_both shows $'1\n2'
    done
}

@test "a tool that the image lacks is a fault, and an answer that fails as an engine would is not" {
    put answer.sh 'exit 125'
    on_both stops_with 'exited with status 125'
    environment '.action.grade.commands = ["no-such-compiler"]'
    on_both is_a_fault 'it lacks no-such-compiler'
}

@test "a container that cannot start is a fault" {
    environment '.action.grade.copyTo = "/usr"'
    on_both is_a_fault 'cannot run the environment in the image'
}

@test "a student's value stays text" {
    environment 'shows("echo %word.output.value")'
    put word '$(echo x); y'
    on_both shows '$(echo x); y' --input word=word
}
