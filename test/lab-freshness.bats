# A score belongs to bytes: what makes a step run again, and what does not.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

@test "a second make runs no checker and rewrites nothing" {
    graded_chain
    before=$(ls -i eval/*.json submission/*)
    run -0 make
    has "TOTAL 10/10"
    ran
    is "$(ls -i eval/*.json submission/*)" "$before"
}

@test "touch alone runs nothing" {
    graded_chain
    touch -t 203701010000 ./*.txt out/word.txt checks/* partial/*
    run -0 make
    ran
}

@test "an edit runs its own step alone" {
    graded_chain
    put second.txt wrong
    run -0 make
    ran second
    has "TOTAL 7/10"
}

@test "a changed output runs the steps that read it, and an unchanged one does not" {
    graded_chain
    put first.txt right 'a comment'
    run -0 make
    ran first
    put first.txt 'right again'
    run -0 make
    ran first second
    has "TOTAL 7/10"
}

@test "other bytes with the same size and an equal or older time are regraded" {
    graded_chain
    put ../other wrong
    touch -r apart.txt ../other
    cp -p ../other apart.txt
    run -0 make
    has "TOTAL 8/10"
    put apart.txt right
    touch -t 200001010000 apart.txt
    run -0 make
    has "TOTAL 10/10"
}

@test "an edit while its step runs leaves no zip, and is graded next time" {
    one_step
    gate a
    make >../log 2>&1 3>&- &
    await test -e "$GATE.reached"
    put a.txt wrong
    touch "$GATE.open"
    wait $! || ended=$?
    is "${ended-0}" 2
    has "changed while" "$(<../log)"
    [[ ! -e submission/submission.zip ]]
    run -0 make
    is "$(zipped a.txt) $(zipped submitted_results.json | jq .score)" "wrong 0"
}

@test "bundle gives no score to a file that was edited while its step ran" {
    one_step
    checker a "echo wrong >'$PWD/a.txt'" "$(scores_if 'grep -q right work/a.txt')"
    run -0 make bundle
    is "$(zipped a.txt) $(zipped submitted_results.json | jq .score)" "wrong 0"
}

@test "a changed setting regrades its step, in the Makefile or on the command line" {
    graded_chain
    set_up 'apart.points = 4'
    run -0 make
    ran apart
    has "TOTAL 12/12"
    run -0 make second.timeout=60
    ran second
}

@test "a description, a try command or a comment regrades nothing" {
    graded_chain
    set_up 'apart.description = New' 'apart.try = true' '# A comment'
    run -0 make
    ran
}

@test "a changed checker or template regrades its step" {
    graded_chain
    checker apart "$(scores_if false)"
    cp second.txt partial/
    run -0 make
    ran second apart
    has "TOTAL 5/10"
}

@test "a deleted or edited output is made again" {
    graded_chain
    rm out/word.txt
    run -0 make
    ran first
    put out/word.txt forged
    run -0 make
    ran first
    is "$(zipped word.txt)" right
}

@test "adding or removing an input, or its execute bit, regrades" {
    one_step 'a.accepts = *.h'
    run -0 make
    for change in 'touch new.h' 'mv new.h other.h' 'rm other.h' 'chmod +x a.txt'; do
        $change
        run -0 make
    done
    ran a a a a a
}

@test "an execute bit that an output gains later reaches neither the next step nor the zip" {
    graded_chain
    cp submission/submission.zip ../before.zip
    chmod +x out/word.txt
    run -0 make
    ran
    cmp submission/submission.zip ../before.zip
}

@test "an edited, truncated or deleted record is graded again" {
    graded_chain
    sed -i 's/"score": 5/"score": 50/' eval/first.json
    truncate -s 40 eval/second.json
    rm eval/apart.json
    run -0 make
    ran first second apart
    has "TOTAL 10/10"
}

@test "a damaged zip or results file is made again without grading" {
    graded_chain
    before=$(snapshot submission)
    for file in submission/*; do
        echo damage >>"$file"
        run -0 make
        is "$(snapshot submission)" "$before"
    done
    ran
}

@test "an edit to a file graded by hand reaches the zip" {
    one_step 'STEPS += report' 'report.starts_from = report.md'
    put report.md draft
    run -0 make
    put report.md final
    run -0 make
    is "$(zipped report.md)" final
    ran a
}

@test "a step that the wall clock cut short runs again" {
    one_step 'a.timeout = 0.1'
    checker a '[ -e "$GATE.open" ] || sleep 30' "$(scores_if true)"
    run -0 make
    has "TOTAL 0/10"
    touch "$GATE.open"
    run -0 make
    has "TOTAL 10/10"
}

@test "an outdated zip is gone even when another step or a rule stops the build" {
    graded_chain
    put apart.txt wrong
    run -0 make first
    [[ ! -e submission/submission.zip ]]
    run -0 make
    put apart.txt right
    set_up 'first.uses = table' 'table: ; false'
    run -2 make
    [[ ! -e submission/submission.zip ]]
}

@test "grades marks an edited step and those after it, and runs and writes nothing" {
    graded_chain
    put first.txt wrong
    before=$(snapshot)
    run -0 make grades
    has "first: 5/5 (out of date"
    has "second: 3/3 (out of date"
    has $'apart: 2/2\n'
    is "$(snapshot)" "$before"
    ran
}

@test "grades shows the whole total of a lab that has never run, and seeds nothing" {
    chain_lab
    rm ./*.txt
    before=$(snapshot)
    run -0 make grades
    has "TOTAL 0/10"
    is "$(snapshot)" "$before"
}
