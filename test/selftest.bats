# make selftest: a lab's proof against its own answers.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab
load author

# squares [LINE]...: a wrong answer worth 3, and its stated scores.
squares() {
    put wrong/squares/double.sh 'echo $(($1 * $1))'
    put wrong/squares.scores "$@"
}

# fails_with TEXT: the judge exits 1, which make reports and turns into its own 2.
fails_with() {
    run -2 make -j2 selftest
    has "selftest FAILED" && has "Error 1" && has "$1"
}

@test "a sound lab passes, with a table that points out a check that no wrong answer fails" {
    marked_lab
    squares 'open 3'
    run -0 make selftest
    has "selftest passed"
    has "1 = wrong/squares"
    has "·  open: two (3)"
    has "✗  open: negative (1)"
    has $'what they are worth:\n  open: two\n\n'
}

@test "the instructor's working files and records are untouched, and clean removes the rest" {
    marked_lab
    put double.sh 'echo unfinished'
    run -0 make
    before=$(snapshot)
    run -0 make -j2 selftest
    is "$(snapshot | grep -v -e eval/.selftest -e eval/.turn)" "$before"
    run -0 make clean
    [ ! -e eval ]
}

@test "hidden and later steps are proved too, and an unlisted step must get full marks" {
    secret_steps_lab
    squares 'open 3' 'secret 0'
    fails_with "wrong/squares, step later: it scores 0, but wrong/squares.scores says nothing"
    squares $'\xef\xbb\xbf# right for 2 alone\r' $'open 3.0\r' $'secret\t0\r' '' 'later 0'
    run -0 make -j2 selftest
}

@test "a solution short of full marks is caught" {
    marked_lab
    put solution/double.sh 'echo 4'
    fails_with "solution/, step open: it does not pass every check"
}

@test "a vacuous check is caught, with a template or without one" {
    marked_lab
    put checks/open.sh "$(doubles 2 4 3 two)" 'grade-assert that 1 exists -- test -f work/double.sh'
    fails_with 'the templates, step open: "exists" pays 1 for no work'
    put solution/double.sh 'echo 4'
    fails_with 'empty double.sh, step open: "exists" pays 1 for no work'
}

@test "a flaky checker is caught" {
    marked_lab
    put checks/open.sh "$(doubles 2 4 3 two)" \
        "grade-assert that 1 lucky -- sh -c 'grep -qx 4 out && mkdir \"$GATE\"'"
    run -2 make selftest
    has 'the checker is flaky: "lucky" scored 1, and then 0'
}

@test "a wrong expected score is caught, with the line that would be right" {
    marked_lab
    squares 'open 1'
    fails_with "it scores 3, but wrong/squares.scores says 1. If it is right, write there: open 3"
}

@test "a wrong answer that no check catches is a failure" {
    marked_lab
    put wrong/same/double.sh 'echo $(($1 * 2))'
    fails_with "wrong/same gets full marks"
}

@test "a checker that breaks on an empty or unparsable file is caught" {
    marked_lab
    put checks/open.sh 'test -s work/double.sh && sh -n work/double.sh || exit 3' "$(<checks/open.sh)"
    fails_with "empty double.sh, step open: it broke the checker"
    has "unparsable double.sh, step open: it broke the checker"
}

@test "an autograder that disagrees with make is caught" {
    marked_lab 'open.evaluate = $(if $(wildcard solution),,: >work/double.sh;) sh checks/open.sh'
    fails_with "make gives 4, but autograder.zip, run on submission.zip, gives"
}

@test "answers are confined, as on the server" {
    marked_lab
    put answer 4
    put solution/double.sh "test \$1 = 2 && cat '$PWD/answer' || echo -6"
    fails_with "solution/, step open: it does not pass every check"
}

@test "a wrong answer replaces only its own files, and later steps meet its outputs" {
    chain_lab
    mkdir solution && mv ./*.txt solution
    put partial/second.txt 'unlike the first template'
    put wrong/first/first.txt other
    put wrong/first.scores 'first 0' 'second 0'
    run -0 make -j2 selftest
}

@test "a mistake in wrong/ or a missing solution/ is an error that names the file" {
    marked_lab
    squares 'opne 3'
    run -2 make -j2 selftest
    has "wrong/squares.scores, line 1: expected a graded step"
    mv wrong/squares/double.sh wrong/squares/duoble.sh
    run -2 make selftest
    has "wrong/squares/duoble.sh is not a file that students hand in"
    rm -r wrong/squares
    run -2 make selftest
    has "wrong/squares.scores has no folder"
    rm -r solution
    run -2 make selftest
    has "there is no solution/"
}

@test "partial.scores states what the templates earn, and must be exact" {
    marked_lab
    put checks/open.sh "$(doubles 2 4 3 two)" 'grade-assert that 1 prints -- test -s out'
    fails_with "they earn 1, not 0. If that is right, write in partial.scores: open 1"
    put partial.scores 'open 2'
    fails_with "they earn 1, not 2"
    put partial.scores '# The stub prints.' 'open 1'
    run -0 make -j2 selftest
    run -0 make
    is "$(recorded open '"\(.status) \(.score)"')" "not_started 0"
}

@test "partial.scores also states what empty files earn in a step without templates" {
    marked_lab
    put solution/double.sh 'echo 4'
    put checks/open.sh "$(doubles 2 4 3 two)" 'grade-assert that 1 exists -- test -f work/double.sh'
    put partial.scores 'open 1'
    run -0 make -j2 selftest
}

@test "partial.scores reaches no handout" {
    marked_lab
    put partial.scores 'open 0'
    put README.md '[scores](partial.scores)'
    run -0 make handout
    [ ! -e handout/partial.scores ]
    run -2 make handout PUBLISH=partial.scores
    has "never goes out"
}

@test "a checker that breaks only when an earlier step's file is missing is caught" {
    chain_lab
    mkdir solution && mv ./*.txt solution
    put partial/second.txt 'unlike the first template'
    set_up 'first.outputs += out/log.txt'
    checker first 'echo ran >work/out/log.txt' "$(<checks/first.sh)"
    checker second 'test -s given/out/log.txt || grade-run -- no-such-tool' "$(<checks/second.sh)"
    set_up 'second.consumes += out/log.txt'
    fails_with "missing first.txt, step second: it broke the checker"
    lacks "empty first.txt, step"
}
