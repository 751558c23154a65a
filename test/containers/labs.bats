# The autograder.zip of every folder of labs/, including those added later.
# shellcheck disable=SC2016 # Make, awk or jq expands these.
load docker

# expected [SCORES-FILE]: the full marks of each step that has any, unless the file differs.
expected() {
    make -s full-marks --eval 'full-marks: ; @printf "%s\n" $(foreach s,$(STEPS),\
        $(if $($s.evaluate),"$s $($s.points) $($s.extra)"))' | cat - "$@" |
        awk '/^[^#]/ { if (!($1 in score) && $2 + $3) steps[++n] = $1; score[$1] = $2 + $3 }
            END { for (i = 1; i <= n; i++) print score[steps[i]] }' | jq -cs .
}

@test "every lab's autograder gives its solution and a wrong answer their exact scores" {
    for folder in "$ROOT"/labs/*/; do
        cd "$BATS_TEST_TMPDIR"
        echo "lab: $folder"
        copy_lab "$(basename "$folder")"
        deploy
        mkdir -p partial
        submit partial solution
        scores_are "$(expected)"
        wrong=(wrong/*.scores)
        submit partial solution "${wrong[0]%.scores}"
        scores_are "$(expected "${wrong[0]}")"
    done
}
