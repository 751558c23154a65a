# The solution as a control experiment, and the tools that a handout remembers from it.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab
load regrade

# tool NAME: puts a program of that name on PATH, which copies its input.
tool() {
    put "$BATS_TEST_TMPDIR/tools/$1" '#!/bin/sh' 'exec cat "$@"'
    chmod +x "$BATS_TEST_TMPDIR/tools/$1"
    PATH=$BATS_TEST_TMPDIR/tools:$PATH
}

# solved LINE...: one_step with a solution, a template, this checker and a class of one.
solved() {
    one_step
    checker a "$@"
    mkdir solution && mv a.txt solution
    put partial/a.txt TODO
    put ../class/ada/a.txt right
}

hand_over() {
    make -s handout && cp -R handout ../student && cd ../student || return
}

@test "a lab that fails its own solution makes no handout or autograder, and grades nobody" {
    solved "$(scores_if 'sh -c "spell work/a.txt | grep -q right"')"
    for goal in handout autograder regrade; do
        run -2 make $goal CLASS=../class
        has "solution/ does not get full marks for a on this machine"
        has "spell: not found"
    done
    [[ ! -e handout.zip && ! -e autograder.zip && ! -e regrade/grades.csv ]]

    tool spell
    run -0 make handout autograder regrade CLASS=../class
    is "$(column total)" 10
    lacks unproved
}

@test "a proof that is current is free, and a failed one withdraws the older copy" {
    solved "$(scores_if 'grep -q right work/a.txt')"
    for goal in handout autograder; do
        run -0 make $goal
        ran a
        run -0 make $goal
        ran
    done
    put solution/a.txt wrong
    run -2 make -k handout autograder
    [[ ! -e handout.zip && ! -e autograder.zip ]]
}

@test "a failed proof leaves the last regrade as it was" {
    solved "$(scores_if 'grep -q right work/a.txt')"
    run -0 regrade
    checker a "$(scores_if 'grep -q rihgt work/a.txt')"
    run -2 regrade
    grade-book regrade >again.csv
    is "$(column total) $(column total again.csv)" "10 10"
}

@test "a self-reported step is proved for a handout if it runs here, and never for a server" {
    solved "$(scores_if 'grep -q other work/a.txt')"
    set_up 'SELF_REPORTED = a'
    run -0 make autograder
    run -2 make handout
    checker a 'grade-assert attempt 10 Simulates -- vendor-simulator'
    run -0 make handout
    has "a is not proved"
}

@test "without a solution a regrade says so, and names the checks that nobody passed" {
    solved 'grep -q broken work/a.txt && exec grade-assert zero 10 Builds no' \
        'grade-assert that 4 Easy -- grep -q right work/a.txt' 'grade-assert that 6 Hard -- false'
    rm -r solution
    put ../class/ben/a.txt wrong
    put ../class/cy/a.txt broken
    run -0 regrade
    has "These grades are unproved"
    has $'Nobody passed these checks of a, so the fault may be the lab\'s:\n  Hard\n'
    is "$(column total)" "4 0 0"
}

@test "a handout remembers the programs that scripts and makefiles ran, and blames their absence" {
    tool spell && tool polish && tool unused
    solved '# Not unused, nor java.' 'grade-run -- make -s -f build.mk' \
        "$(scores_if 'sh -c "polish work/out | grep -q right"')"
    put build.mk 'out: ; spell a.txt >$@'
    set_up 'a.consumes = build.mk'
    hand_over
    is "$(grep needs .makegrade/copy.mk)" "a.needs = grep make polish sh spell"
    put a.txt wrong
    rm ../tools/unused
    run -0 make
    has "TOTAL 0/10"

    put a.txt right
    mv ../tools/spell ../spell
    run -2 make
    has "a was not graded: spell is not installed"
    mv ../spell ../tools
    run -0 make
    has "TOTAL 10/10"
}

@test "a handout remembers the Python modules that the checker and student code imported" {
    /usr/bin/python3 -m venv --without-pip env
    local site python=$PWD/env/bin/python
    site=$("$python" -c 'import site; print(site.getsitepackages()[0])')
    put "$site/abacus.py" 'import beads'
    put "$site/beads.py" 'ONE = 1'
    put "$site/ruler/__init__.py" 'ONE = 1'
    new_lab <<<$'STEPS = a\na.points = 1\na.starts_from = m.py\na.evaluate = $(PYTHON) checks/c.py'
    put checks/c.py 'import ruler' 'from makegrade import Checks, student' \
        'with Checks().attempt(1, "One"): assert student("m").one() == ruler.ONE'
    put solution/m.py 'import abacus' 'def one(): return abacus.beads.ONE'
    put partial/m.py '# TODO'
    PYTHON=$python hand_over
    lacks abacus "$(<.makegrade/copy.mk)"
    has python:ruler "$(<.makegrade/copy.mk)"
    lacks python:m "$(<.makegrade/copy.mk)"
    cp ../lab/solution/m.py .
    rm "$site/abacus.py"
    PYTHON=$python run -2 make
    has "the Python module abacus is not installed for $python"

    put m.py 'def one(): return 2'
    PYTHON=$python run -0 make
    has "TOTAL 0/1"
}

@test "declared needs replace what was seen, and stop only a step that lost points" {
    solved "$(scores_if 'grep -q right work/a.txt')"
    set_up 'a.needs = nonesuch python:no.such'
    hand_over
    lacks needs "$(<.makegrade/copy.mk)"
    put a.txt right
    run -0 make
    put a.txt wrong
    run -2 make
    has "nonesuch is not installed, or is not on PATH; the Python module no.such is not installed"
}

@test "a module or script that the student left out is the student's zero" {
    one_step 'a.accepts = *.py *.sh'
    for command in '$(PYTHON) -m test_main' 'sh -c ". ./lib.sh; solve"' 'env X=1 ./run.sh'; do
        run -0 make "a.evaluate=grade-assert attempt 10 A -- $command"
        has "TOTAL 0/10"
    done
}

@test "a step that the solution does not answer is unproved, and the others are still proved" {
    chain_lab
    mkdir solution ../class ../class/ada
    cp ./*.txt ../class/ada && mv apart.txt second.txt solution && rm first.txt
    put ../class/ada/first.txt wrong
    run -0 make handout autograder regrade CLASS=../class
    has "first is not proved: solution/ has no answer to it"
    has "second is not proved"
    has "Nobody passed these checks of first"
    is "$(column total)" 2

    put solution/apart.txt wrong
    run -2 make handout
    has "solution/ does not get full marks for apart"
}
