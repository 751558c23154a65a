# Ways in which a student could lose a file or points through no fault of their own.
# shellcheck disable=SC2016 # Make expands these.
load helpers
load lab

@test "a file made by hand at an output's path survives the step and make clean" {
    one_step 'a.outputs = plot.txt'
    put a.txt right
    put plot.txt 'by hand'
    run -0 make clean
    is "$(<plot.txt)" 'by hand'
    run -0 make
    has "What was there is kept as eval/.replaced/"
    run -0 make -B
    lacks "is kept as"
    run -0 make clean
    is "$(cat eval/.replaced/*)" 'by hand'
    [[ ! -e plot.txt ]]
}

@test "a mistake in the lab leaves no zip to upload, but one on the command line does" {
    one_step
    put a.txt right
    run -0 make
    run -2 make a.colour=red
    [[ -e submission/submission.zip ]]
    put Makefile 'a.colour = red' "$(<Makefile)"
    run -2 make -n
    [[ -e submission/submission.zip ]]
    run -2 make
    [[ ! -e submission/submission.zip ]]
}

@test "a folder output that was not written is there, empty, for the next step" {
    new_lab <<<$'STEPS = a b\na.points = 0\na.evaluate = true\na.outputs = out/\nb.points = 1
b.consumes = out\nb.evaluate = grade-assert attempt 1 there -- test -d out'
    run -0 make
    has "TOTAL 1/1"
}

@test "a template that only lost its last line end is not started" {
    one_step
    put partial/a.txt right
    printf right >a.txt
    run -0 make
    has "not started"
}

@test "clean keeps a grader's notes among someone's results" {
    one_step 'a.outputs = out/a.log'
    put ../ada/a.txt right
    run -0 make FROM=../ada
    echo 'See me.' >"$(echo graded/ada-*)/comments.txt"
    run -0 make clean
    is "$(ls -A graded/ada-*)" comments.txt
}

@test "an edit to a step's copy of a student's file survives the step and make clean" {
    one_step
    put a.txt wrong
    run -0 make
    put eval/a/work/a.txt 'first edit'
    run -0 make -B
    has "you edited eval/a/work/a.txt"
    put eval/a/given/a.txt 'second edit'
    run -0 make clean
    is "$(cat eval/.replaced/*)" $'first edit\nsecond edit'
}

@test "what a step itself did to a copy is not taken for an edit" {
    one_step 'a.evaluate = echo more >>work/a.txt; grade-assert that $$GRADE_POINTS fine -- true'
    put a.txt right
    run -0 make
    run -0 make -B
    run -0 make clean
    [[ ! -e eval ]]
}
