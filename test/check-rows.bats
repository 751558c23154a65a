# Checks that state their own visibility: a row each in the results, and none of them in a handout.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab
load regrade

# rows_lab VISIBILITY [SETTING]...: worth 5 and 1 extra, of which a.txt earns 2 openly and 4 so shown.
rows_lab() {
    one_step 'a.points = 5' 'a.extra = 1' 'a.title = Suite' "${@:2}"
    checker a 'grep -q right work/a.txt && open=2 later=4 || open=1 later=0' 'cat <<END' \
        '{"name": "Open", "score": $open, "max_score": 2, "note": "apple", "visibility": "visible", "number": "1.1", "tags": ["easy"]}' \
        '{"name": "Later", "score": $later, "max_score": 4, "note": "tangerine", "visibility": "'"$1"'"}' \
        '{"note": "it printed marmalade"}' END
    put solution/a.txt right
    put partial/a.txt TODO
    put ../class/ada/a.txt wrong
}

@test "each check has a row, the notes wait for the last, and the rows read back as one step" {
    rows_lab after_due_date
    run -0 make FROM=../class/ada OUT=../out
    has $'Suite: 1/5\n  ~ (1/2) Open — apple\n  ✗ (0/4) Later [after_due_date] — tangerine\n    it printed marmalade\nTOTAL 1/5'
    is "$(jq -c '[.score, (.tests[] | [.name, .score, .max_score, .visibility, .output, .number, .tags[0]])]' \
        ../out/submission/submitted_results.json)" \
        '[1,["Open",1,2,"visible","apple","1.1","easy"],["Later",0,4,"after_due_date","tangerine",null,null],["Suite: notes",0,0,"after_due_date","it printed marmalade",null,null]]'
}

@test "no check is shown sooner than its step" {
    rows_lab after_due_date 'a.visibility = after_published'
    run -0 make
    is "$(jq -c '[.tests[].visibility] | unique' submission/submitted_results.json)" '["after_published"]'
}

@test "a regrade gives the step one column, and hands back only the visible checks" {
    rows_lab hidden
    put ../class/ben/a.txt right
    run -0 regrade
    is "$(column total)" "1 6"
    run -0 cat regrade/feedback/ada*
    has $'Suite: 1/5\n  ~ (1/2) Open — apple\nTOTAL 1/5'
}

@test "a self-reported step's rows are added up" {
    rows_lab visible 'SELF_REPORTED = a'
    run -0 make
    run -0 make verify
    has "TOTAL 6/5"
}

@test "a file with a test that is not visible stays out of the handout, however that is spelled" {
    rows_lab hidden 'a.uses = checks/test_a.py'
    for decorator in "@visibility('hidden')" '@decorators.visibility(LATER)'; do
        put checks/test_a.py "    $decorator"
        run -0 make handout
        has "a is graded only on the server"
        [[ ! -e handout/checks ]]
    done
    put checks/test_a.py '@secretly'
    run -2 make handout
    has "a has checks that are not visible"
}

@test "visible tests, and talk of visibility, go out" {
    rows_lab visible 'a.uses = checks/test_a.py'
    put checks/test_a.py '@visibility("visible")' '# @visibility("hidden")' 'def visibility(fog): pass' \
        '@pytest.mark.parametrize("visibility", [1])'
    run -0 make handout
    [[ -f handout/checks/test_a.py ]]
}

@test "a misspelled visibility is the lab's fault, and never means visible" {
    rows_lab hiden
    run -2 make
    has '"visibility" must be visible, after_due_date, after_published or hidden'
}

@test "a check with a row of its own keeps its output when it passes" {
    rows_lab visible
    run -0 make
    is "$(jq -r '.tests[0].output' submission/submitted_results.json)" apple
}

@test "why a Gradescope suite crashed is in the log, and not in the results" {
    one_step 'a.evaluate = grade-import --trust-report results.json -- sh -c "cat a.txt >&2; exit 1"'
    put ../class/ada/a.txt swordfish
    run -0 make FROM=../class/ada OUT=../out
    has checker.log
    grep -q swordfish ../out/eval/a/checker.log
    run -1 grep swordfish ../out/eval/a.json ../out/submission/submitted_results.json
}

@test "a step that trusts a report is tagged in the results and the class report" {
    rows_lab visible 'a.extra = 0' "a.evaluate = grade-import --trust-report --expect 1 -- printf '1..1\\nok\\n'"
    run -0 regrade
    is "$(jq -c '.tests[0].tags' regrade/graded/*/results.json)" '["trusted-report"]'
    has '"trustedReport":true' "$(<regrade/report.html)"
}
