#!/usr/bin/env bats
# The fuzz harnesses, on their seeds. To look for new faults, run test/fuzz/run.sh itself.

load helpers

@test "every parser keeps its properties on every seed, under the sanitizers" {
    local folder seeds
    run -0 sh "$ROOT/test/fuzz/run.sh" 0
    for folder in "$ROOT"/test/fuzz/seeds/*; do
        seeds=("$folder"/*)
        has "${folder##*/}: ${#seeds[@]} seeds replayed"
    done
}
