#!/usr/bin/env bats
# test/run.sh, whose verdict everything else relies on.
load helpers

# suite NAME BODY...: a bats file with one test for each BODY.
suite() {
    local body number=0
    for body in "${@:2}"; do
        printf '@%s "case %d" {\n%s\n}\n' test $((++number)) "$body"
    done >"$1.bats"
}

# The inner bats must not take this one's variables and private programs for its own.
run_suites() {
    env -i PATH="${PATH//"$BATS_LIBEXEC:"/}" HOME="$PWD" sh "$ROOT/test/run.sh" "$@" 3>&-
}

@test "passing suites are counted together" {
    suite a true true
    suite b true
    run -0 run_suites a.bats b.bats
    is "${lines[-1]}" "3 passed, 0 failed"
}

@test "a failed test fails the run" {
    suite a true false
    run -1 run_suites a.bats
    is "${lines[-1]}" "1 passed, 1 failed"
}

@test "a skipped test counts as failed" {
    suite a true skip 'skip "no tool"'
    run -1 run_suites a.bats
    is "${lines[-1]}" "1 passed, 2 failed"
}

@test "tests that never ran count as failed" {
    suite a true true true
    echo 'setup_file() { false; }' >>a.bats
    run -1 run_suites a.bats
    is "${lines[-1]}" "0 passed, 3 failed"
}

@test "a missing or empty suite fails the run" {
    run -1 run_suites missing.bats
    is "${lines[-1]}" "0 passed, 1 failed"
    suite empty
    run -1 run_suites empty.bats
    is "${lines[-1]}" "0 passed, 1 failed"
}
