#!/bin/bash
# A first make of a long lab against a short one: a step should cost the same in both.

# steps_lab COUNT: a solved lab in the folder COUNT. Each step has a student's file and an output.
steps_lab() {
    local step steps
    steps=$(seq -s ' ' -f 's%g' "$1")
    mkdir -p "$1/checks"
    # shellcheck disable=SC2016 # The checker expands these.
    printf '%s\n' 'cp "work/$1.txt" "work/out/$1.copy"' \
        'grade-assert that 1 "It is right" -- grep -qx right "work/$1.txt"' >"$1/checks/check.sh"
    {
        echo "STEPS = $steps"
        for step in $steps; do
            echo right >"$1/$step.txt"
            printf '%s\n' "$step.points = 1" "$step.starts_from = $step.txt" \
                "$step.outputs = out/$step.copy" "$step.evaluate = sh checks/check.sh $step"
        done
        echo "include $ROOT/mk/lab.mk"
    } >"$1/Makefile"
}

steps_lab 20
steps_lab 200
ratio "first make, 200 steps / 20" 12 "make -C 20" "make -C 200" --runs 3 \
    --prepare "make -C 20 clean" --prepare "make -C 200 clean"

# A lab that stopped short of grading would be quick too.
for count in 20 200; do
    grade-show --min "$count" "$count/submission/submitted_results.json" >/dev/null
done
