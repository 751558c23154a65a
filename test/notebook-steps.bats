#!/usr/bin/env bats
# A notebook's life in a lab: its steps, its keys, the handout and the server.
# shellcheck disable=SC2016 # Make expands these.
load helpers
load lab
load server
load cells

setup_file() {
    export HERE=$BATS_FILE_TMPDIR
    cd "$HERE" && triple_lab
    make -s handout >/dev/null
    unpack_autograder
    lend_objects
    export SERVER RESULTS
}

as_student() {
    unzip -q "$HERE/lab/handout.zip" -d student && cd student || return
}

@test "the cells give a step its points, and each hand-marked one a step, in a handout too" {
    local folder
    for folder in lab lab/handout; do
        run -0 make -s -C "$HERE/$folder" help
        has 'ps (2 points)'
        has 'ps-say-why     Say why (3 points, marked by hand)'
    done
    triple_lab 'ps.points = 10' 'ps.visibility = after_due_date'
    cp solution/ps.ipynb .
    run -0 make submit handout
    is "$(recorded ps '[.score, .checks[].max_score] | join(" ")')" '10 5 5'
    run -0 make -C handout help
    has ps-say-why
}

@test "running and saving a notebook starts nothing and reruns nothing, but the zip follows it" {
    as_student
    run -0 make
    resave ps.ipynb
    resave partial/ps.ipynb
    run -0 make
    is "$(recorded ps .status)" not_started
    lacks 'You edited'
    answer ps.ipynb 'return 3 * number'
    run -0 make
    is "$(recorded ps .score)" 2
    touch eval/ps/not-run-again
    change ps.ipynb '.cells[0].id = "new" | .cells[0].outputs = [] | .metadata.language_info = {}'
    run -0 make
    [ -e eval/ps/not-run-again ]
    zipped ps.ipynb | cmp - ps.ipynb
    run -0 make verify
}

@test "only the server has the hidden tests, and a provisional score is no false claim" {
    run -1 grep -rE '86753091|number \+ number|37037036703|slow way' "$HERE/lab/handout"
    as_student
    run -0 make
    answer ps.ipynb 'print(number); return 3 * number if number < 9 else 0'
    run -0 make
    is "$(recorded ps .score)" 2
    on_server bash "$SERVER/source/setup.sh"
    upload submission/submission.zip
    is "$(result .score)" 1
    run -1 grep -E '86753091|claimed' "$RESULTS"
}

@test "a changed hidden test grades again, and a run of the source does not" {
    triple_lab
    cp solution/ps.ipynb .
    run -0 make
    touch eval/ps/not-run-again
    change solution/ps.ipynb '.cells[1].outputs = [] | .metadata.language_info.version = "4"'
    run -0 make
    [ -e eval/ps/not-run-again ]
    sed -i s/260259273/1/ solution/ps.ipynb
    run -0 make
    is "$(recorded ps .score)" 1
}

@test "a broken notebook scores 0 with its cause, and is handed in" {
    as_student
    head -c 300 partial/ps.ipynb >ps.ipynb
    run -0 make
    has 'ps.ipynb is cut short'
    is "$(recorded ps '"\(.status) \(.score)"')" 'graded 0'
    zipped ps.ipynb | cmp - ps.ipynb
}

@test "a checker gets the saved outputs if partial/ has the template, whatever its text mentions" {
    triple_lab 'ps.points = 1' 'ps.evaluate = sh checks/ran.sh'
    put checks/ran.sh '# Neither grade-notebook, grade-pytest nor student() is used.' \
        'grade-assert that 1 Ran -- grep -q stdout work/ps.ipynb'
    cells partial/ps.ipynb <<<$'--- code\nprint("run me")'
    run -0 make submit handout
    cmp ps.ipynb partial/ps.ipynb
    resave ps.ipynb
    run -0 make
    is "$(recorded ps .score)" 1
    rm partial/ps.ipynb
    run -0 make
    is "$(recorded ps .score)" 0
    lacks say-why
    [ ! -e eval/ps/tests ]
    run -2 make handout
}

@test "grade-notebook inside a script is not graded, and says where it belongs" {
    triple_lab 'ps.points = 2' 'ps.evaluate = sh checks/run.sh'
    put checks/run.sh 'grade-notebook ps.ipynb'
    cp solution/ps.ipynb .
    run -2 make
    has 'has grade-notebook in `evaluate` itself'
}

@test "a Python checker and a pytest suite are not run again for a notebook that was" {
    triple_lab 'STEPS = ps suite' 'ps.points = 1' 'ps.evaluate = $(PYTHON) checks/ps.py' \
        'suite.points = 1' 'suite.consumes = ps.ipynb' 'suite.evaluate = grade-pytest checks/test_ps.py'
    put checks/ps.py 'from makegrade import Checks, student' \
        'Checks().that(student("ps.ipynb").triple(2) == 6, 1, "Triples")'
    put checks/test_ps.py 'from ps import triple' 'def test_it():' '    assert triple(2) == 6'
    cp solution/ps.ipynb .
    run -0 make
    has 'TOTAL 2/2'
    touch eval/{ps,suite}/not-run-again
    resave ps.ipynb
    run -0 make
    ls eval/{ps,suite}/not-run-again
}

@test "selftest catches a wrong notebook by a hidden test" {
    triple_lab
    put wrong/small/ps.ipynb <solution/ps.ipynb
    answer wrong/small/ps.ipynb 'return 3 * number % 100'
    put wrong/small.scores 'ps 1'
    run -0 make -j2 selftest
    has '✗  ps: Triples others'
}

@test "a lab that cannot use its notebook as it says is refused" {
    triple_lab 'SELF_REPORTED = ps'
    run -2 make
    has 'students cannot report ps, whose notebook has hidden tests'
    set_up 'SELF_REPORTED =' 'STEPS += ps-say-why' 'ps-say-why.points = 1'
    run -2 make
    has 'another step has that name'
    put partial/ps.ipynb '{}'
    run -2 make
    has 'solution/ps.ipynb is its own template'
    cells solution/ps.ipynb <<<$'--- code\nx = 1'
    run -2 make
    has 'ps.points is missing'
}
