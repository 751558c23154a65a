# What an earlier step's missing output means for the steps that read it.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

MEND='This step reads out/word.txt, which the step first did not write. Mend first first.'

# brittle_chain: `first` writes nothing for a wrong answer, and `second` cannot bear that.
brittle_chain() {
    chain_lab lab
    checker first 'grep right work/first.txt >word && cp word work/out/word.txt' \
        "$(scores_if 'test -s word')"
    checker second 'test -s given/out/word.txt || exit 3' "$(scores_if true)"
    put first.txt wrong
}

outcome() {
    recorded "$1" '"\(.status) \(.score) \(.checks[0].note)"'
}

@test "a checker that crashes on a failed step's missing output scores 0, and other steps count" {
    brittle_chain
    run -0 make
    has "$MEND"
    is "$(outcome second)" "graded 0 $MEND"
    is "$(jq .score submission/submitted_results.json)" 2
    put first.txt right
    run -0 make
    is "$(jq .score submission/submitted_results.json)" 10
}

@test "so does one whose checks do not add up, and one in Python" {
    brittle_chain
    checker second 'grade-assert that 1 part -- true'
    run -0 make
    is "$(outcome second)" "graded 0 $MEND"
    put checks/second.py 'from makegrade import Checks' 'checks = Checks()' \
        'checks.that(open("given/out/word.txt").readlines()[0] != "", 3, "A line")'
    run -0 make 'second.evaluate=$(PYTHON) checks/second.py'
    is "$(outcome second)" "graded 0 $MEND"
}

@test "the steps after it name the first step to mend, whatever the crash left half written" {
    brittle_chain
    set_up 'second.outputs = table/' 'apart.consumes = table/rows.txt'
    checker second 'echo half >work/table/rows.txt' 'exit 3'
    checker apart 'exit 3'
    run -0 make
    is "$(recorded apart .status)" graded
    has "table/rows.txt, which the step second did not write, after first did not write out/word.txt. Mend first"
}

@test "a checker that copes keeps its partial score, with a note unless that is full marks" {
    brittle_chain
    checker second 'grade-assert that 1 own -- true' 'grade-assert that 2 rest -- false'
    run -0 make
    is "$(recorded second '"\(.score) \(.notes[])"')" "1 $MEND"
    checker second "$(scores_if true)"
    run -0 make
    is "$(recorded second '"\(.score) \(.notes)"')" "3 []"
}

@test "a crash is the lab's fault once the earlier step has full marks, though its output is the same" {
    brittle_chain
    checker first "$(scores_if 'grep -q right work/first.txt')"
    run -0 make
    put first.txt right
    run -2 make
    is "$(recorded second .status)" error
}

@test "a crash is the lab's fault if the failed step left empty only what this one does not read" {
    brittle_chain
    set_up 'first.outputs += out/other.txt'
    checker first 'echo word >work/out/word.txt' "$(scores_if false)"
    checker second 'exit 3'
    run -2 make
    is "$(recorded second .status)" error
}

@test "a missing tool or a killed checker stays a fault beside a missing output" {
    brittle_chain
    run -2 make second.needs=no-such-tool
    has no-such-tool
    is "$(recorded second .status)" error
    for line in 'grade-run -- no-such-tool; exit 3' no-such-tool 'kill -KILL $$'; do
        checker second "$line"
        run -2 make
        is "$(recorded second .status)" error
    done
}

@test "a regrade gives a total to a student who left out the first step's file" {
    brittle_chain
    put ../class/ann/second.txt right
    put ../class/ann/apart.txt right
    run -0 make regrade CLASS=../class
    is "$(jq -c '[.scores[].total]' regrade/scores.json)" '[2]'
}

@test "a step worth nothing that fails is named too" {
    brittle_chain
    run -0 make first.points=0 'first.evaluate=grade-run -- sh -c "exit 7" || exit 1'
    is "$(outcome second)" "graded 0 $MEND"
}
