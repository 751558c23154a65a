#!/usr/bin/env bats
# A hand step with points outside a regrade: for students, authors and Gradescope.
load helpers
load lab
load marks
load server

solved_lab() {
    essay_class "$@"
    put partial/a.txt TODO
    put partial/essay.md TODO
    put solution/a.txt right
    marks 'ada,essay,4,Reads well but for the ending'
}

@test "students are told what is marked by hand, and their total leaves it out" {
    solved_lab
    run -0 make handout
    cd handout
    put a.txt right
    for goal in submit grades; do
        run -0 make "$goal"
        has $'essay: -/5\n  · marked by hand — its 5 point(s) are not in this total\nTOTAL 10/10'
    done
    is "$(zipped)" "a.txt essay.md submitted_results.json"
    run -0 make help
    has "lab: 15 points"
    has "essay (5 points, marked by hand)"
}

@test "Gradescope's points and results leave a hand step out, and selftest agrees" {
    solved_lab
    run -0 make selftest
    run -0 make autograder
    has "set Autograder Points to 10"
    run -0 make
    start_server DAILY_LIMIT=3
    upload submission/submission.zip
    is "$(result '[.score, (.tests[1] | .score, .max_score, .status)]')" '[10,null,null,null]'
    has "marked by hand" "$(result '.tests[1].output')"
}

@test "the marks reach no handout or autograder, wherever they lie" {
    solved_lab 'MARKS = checks/marks.csv' 'a.uses = checks/'
    mv hidden/marks.csv checks/
    put checks/marks-typed-1.csv student,step,score,reason 'ben,essay,5,Reads well'
    run -0 make handout autograder
    run -1 grep -r 'Reads well' handout autograder_build/lab
    run -2 make handout PUBLISH=checks/marks.csv
    has "handout.zip would hold the class's marks"
    tar -czf data.tgz checks/marks.csv
    run -2 make handout a.consumes=data.tgz
    has "holds all of checks/marks.csv"
}
