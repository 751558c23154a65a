#!/usr/bin/env bats
# The manual's own files and commands, followed as a reader would against an installed copy.
load helpers
load reader

setup_file() {
    make -s -C "$ROOT" install PREFIX="$BATS_FILE_TMPDIR/prefix"
    export PATH=$BATS_FILE_TMPDIR/prefix/bin:${PATH#"$ROOT/build/bin:"}
    mkdir "$BATS_FILE_TMPDIR/tutorial" && cd "$BATS_FILE_TMPDIR/tutorial" || return
    follow "$ROOT/share/doc/tutorial.md"
}

setup() {
    PATH=$BATS_FILE_TMPDIR/prefix/bin:$PATH
    cd "$BATS_TEST_TMPDIR" || return
}

enter_tutorial() {
    cp -R "$BATS_FILE_TMPDIR"/tutorial/* . && cd median || return
}

@test "the tutorial's handout holds neither the answer nor the hidden checker" {
    enter_tutorial
    run -0 unzip -p handout.zip
    has "median is not written yet"
    lacks "sorted(values)"
    lacks "random.Random"
}

@test "the tutorial's student gets their own score from the autograder, plus the hidden points" {
    enter_tutorial
    export AUTOGRADER_ROOT=$BATS_TEST_TMPDIR/server
    mkdir "$AUTOGRADER_ROOT"
    unzip -q autograder.zip -d "$AUTOGRADER_ROOT/source"
    unzip -q ../student/submission/submission.zip -d "$AUTOGRADER_ROOT/submission"
    run -0 sh "$AUTOGRADER_ROOT/source/setup.sh"
    run -0 "$AUTOGRADER_ROOT/source/run_autograder"
    is "$(jq .score ../student/submission/submitted_results.json)" 6
    is "$(jq -c '[.score, .tests[].score]' "$AUTOGRADER_ROOT/results/results.json")" '[10,6,4]'
}

@test "the blunt input that the tutorial warns of pays the mean, and selftest says so" {
    enter_tutorial
    sed -i 's/\[9, 1, 4\], 4/[9, 1, 5], 5/' checks/basics.py
    run -2 make selftest
    has "it scores 4, but wrong/mean.scores says 1"
}

@test "the student guide's report is what a student sees" {
    enter_tutorial
    put ../student/stats.py 'def median(values): return sorted(values)[len(values) // 2]'
    run -0 make -C ../student
    has "$(sed -n 's/^    //p' "$ROOT/share/doc/students.md")"
}

@test "the CI job passes a right program, and fails a wrong one after writing its reports" {
    follow "$ROOT/share/doc/ci.md"
    is "$(xmllint --xpath 'count(//testcase[not(failure)])' report/junit.xml)" 2
    sed -i 's/a + b/a > 0 ? a + b : 0/' add.c
    run -1 sh grade.sh
    has "TOTAL 6/10"
    is "$(xmllint --xpath 'count(//failure)' report/junit.xml)" 1
    has negative "$(<report/summary.md)"
}

@test "the CI job tells a fault of its own from a low score" {
    follow "$ROOT/share/doc/ci.md"
    rm -r cases
    run -2 sh grade.sh
}

@test "the semester's page takes a download through marks and an appeal" {
    follow "$ROOT/share/doc/semester.md"
    has '"Kim, Bo",102,A,4' "$(<upload.csv)"
    has '102,kimbo,10,4,14,graded' "$(<regrade/grades.csv)"
}
