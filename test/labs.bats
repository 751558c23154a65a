#!/usr/bin/env bats
# What every folder of labs/ must do, including those added later.
load helpers

# in_every_lab TARGET COMMAND...: in a copy of each lab, `make TARGET` and then COMMAND succeed.
in_every_lab() {
    for folder in "$ROOT"/labs/*/; do
        cd "$BATS_TEST_TMPDIR" || return
        echo "lab: $folder"
        copy_lab "$(basename "$folder")"
        run make -j2 "$1"
        is "$status" 0 || { echo "$output" && return 1; }
        "${@:2}"
    done
}

handout_is_fit_for_students() {
    run -0 unzip -Z1 handout.zip
    run -1 grep -E '(^|/)(solution|hidden|wrong)/' <<<"$output"
    run -0 make -C handout
    has "TOTAL 0/"
}

@test "every lab passes its selftest" {
    in_every_lab selftest has "selftest passed"
}

@test "every lab gives a handout without the staff's folders, which builds and scores 0" {
    in_every_lab handout handout_is_fit_for_students
}
