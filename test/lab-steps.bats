# How lab.mk runs one step, and what comes of it.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

@test "a step sees what it declares and nothing else" {
    one_step 'a.consumes = data/in.txt' 'a.uses = expected'
    put data/in.txt in
    put data/other.txt other
    put expected/out.txt out
    put checks/unrelated.sh true
    run -0 make a
    is "$(cd eval/a && find . -type f | LC_ALL=C sort | xargs)" "./checks/a.sh ./expected/out.txt \
./given/a.txt ./given/data/in.txt ./work/a.txt ./work/data/in.txt"
}

@test "what student code does to work/ reaches neither given/ nor the lab" {
    one_step
    checker a "grade-run -- sh -c 'echo spoilt >a.txt'" "$(scores_if 'grep -q right given/a.txt')"
    run -0 make a
    has "a: 10/10"
    is "$(cat eval/a/work/a.txt a.txt | xargs)" "spoilt right"
}

@test "a checker gets the programs and its points, and none of make's variables" {
    one_step 'a.extra = 2'
    checker a 'env >work/env' "$(scores_if true)"
    run -0 env PATH="${PATH//$ROOT\/build\/bin:/}" make a COLOUR=red
    run -0 grep -E '^(GRADE_POINTS|MAKEFLAGS|MAKELEVEL|MFLAGS|COLOUR)=' eval/a/work/env
    is "$output" GRADE_POINTS=12
}

@test "a record names the SHA-256 of its inputs" {
    one_step
    run -0 make a
    is "$(recorded a '.inputs["a.txt"]')  a.txt" "$(sha256sum a.txt)"
}

@test "a low score does not stop the build" {
    chain_lab
    put first.txt wrong
    run -0 make
    has "TOTAL 2/10"
    is "$(zipped submitted_results.json | jq -c '[.score, .tests[].score]')" "[2,0,0,2]"
}

@test "a step runs with what it needs, and shows its score again when nothing has to run" {
    chain_lab
    run -0 make second
    ran first second
    run -0 make second
    ran
    is "${lines[0]}" "second: 3/3"
}

@test "outputs reach the lab, later steps and the flat zip" {
    graded_chain
    is "$(cat out/word.txt eval/second/work/out/word.txt | xargs)" "right right"
    is "$(zipped)" "apart.txt first.txt second.txt submitted_results.json word.txt"
}

@test "an output that was not written is empty and not executable, and later steps score" {
    graded_chain
    chmod +x out/word.txt
    checker first "$(scores_if false)"
    run -0 make
    [[ -f out/word.txt && ! -s out/word.txt && ! -x out/word.txt ]]
    is "$(recorded second '"\(.status) \(.score)"')" "graded 0"
}

@test "an output folder holds the latest run's files" {
    one_step 'a.outputs = plots/'
    checker a 'touch "work/plots/$(cat work/a.txt).png"' "$(scores_if true)"
    run -0 make
    put a.txt other
    run -0 make
    is "$(ls plots)" other.png
    is "$(zipped)" "a.txt plots/other.png submitted_results.json"
}

@test "an output becomes a folder even when the record of its empty stand-in is lost" {
    one_step 'a.outputs = plots'
    run -0 make
    rm -r eval
    checker a 'mkdir work/plots && touch work/plots/one.png' "$(scores_if true)"
    run -0 make
    is "$(ls plots)" one.png
}

@test "a check's name in evaluate is prose, whatever its words" {
    one_step 'a.evaluate = grade-assert that 10 "It is prepared and run/well." -- true'
    rm a.txt
    put partial/a.txt TODO
    run -0 make
    is "$(recorded a .status)" not_started
}

@test "execute bits pass from template to work/, outputs and the zip" {
    one_step 'a.starts_from += run' 'a.outputs = made'
    put partial/run '#!/bin/sh' 'cp run made'
    chmod +x partial/run
    checker a "$(scores_if 'grade-run -- ./run')"
    run -0 make
    has "TOTAL 10/10"
    unzip -q submission/submission.zip -d ../unzipped
    [[ -x made && -x ../unzipped/run && -x ../unzipped/made && ! -x ../unzipped/a.txt ]]
}

@test "extra credit goes beyond the maximum shown" {
    one_step 'a.extra = 2.5'
    run -0 make
    has "TOTAL 12.5/10"
}

@test "a 0-point step is reported only when it fails" {
    one_step 'STEPS += style' 'style.points = 0' 'style.consumes = a.txt' \
        'style.evaluate = ! grep -q ugly work/a.txt'
    run -0 make
    lacks style
    put a.txt 'right but ugly'
    run -0 make
    has "style: 0/0"
    has "TOTAL 10/10"
}

@test "a step graded by hand is seeded and bundled, and has no score" {
    one_step 'STEPS += report' 'report.starts_from = report.md'
    put partial/report.md TODO
    run -0 make report
    has "report: marked by hand"
    run -0 make
    is "$(zipped report.md)" TODO
    is "$(jq -c '[.tests[].name]' submission/submitted_results.json)" '["a"]'
}

@test "a step that runs out of time keeps its checks so far" {
    one_step 'a.timeout = 0.3'
    checker a 'grade-assert that 4 Early -- true' 'while :; do :; done'
    run -0 make
    has "timed out"
    has "TOTAL 4/10"
}

@test "checks that do not add up stop the build, naming both numbers" {
    one_step
    checker a 'grade-assert that 8 Most -- true'
    run -2 make
    [[ $output == *8*10* || $output == *10*8* ]]
    has "make bundle"
    is "$(recorded a '"\(.status) \(.score)"')" "error 0"
}

@test "a crashed checker leaves an error record, stops the build and runs again" {
    one_step
    checker a "$(scores_if true)" 'echo broken pipe dream >&2' 'exit 3'
    run -2 make
    has "broken pipe dream"
    is "$(recorded a '"\(.status) \(.score)/\(.max_score)"')" "error 0/10"
    run -2 make
    ran a a
    [[ ! -e submission/submission.zip ]]
}

@test "bundle goes on past a broken step, which scores zero with the steps after it" {
    graded_chain
    checker first 'exit 3'
    run -0 make bundle
    is "$(zipped submitted_results.json | jq -c '[.score, .tests[].score]')" "[2,0,0,2]"
    run -2 make submit
    [[ ! -e submission/submission.zip ]]
}

@test "a tool that is not installed is an error, never a student's zero" {
    one_step
    checker a 'grade-assert attempt 10 Simulates -- no-such-simulator'
    run -2 make
    has no-such-simulator
    is "$(recorded a .status)" error
}

@test "an instructor's file that does not exist is an error that names the setting" {
    one_step 'a.uses = expected.txt'
    run -2 make
    has "a.uses: expected.txt does not exist"
}

@test "try-STEP runs in work/ on the terminal, and neither scores nor fails" {
    chain_lab
    set_up 'second.try = cat out/word.txt - && exit 3'
    run -0 make try-second <<<typed
    has $'right\ntyped'
    has "status 3"
    ran first
    [[ ! -e eval/second.json ]]
}

@test "try-STEP of a step graded by hand makes what it consumes" {
    chain_lab
    set_up 'STEPS += report' 'report.starts_from = apart.txt' 'report.consumes = out/word.txt' \
        'report.try = cat out/word.txt'
    run -0 make try-report
    is "$output" right
}

@test "try-STEP says when there is nothing to try" {
    one_step
    run -2 make try-a
    has "a.try is not set"
}

@test "an ordinary rule builds a step's input, and a change to its source regrades" {
    one_step 'a.uses = expected.txt' 'expected.txt: expected.in ; cp $< $@'
    checker a "$(scores_if 'cmp -s expected.txt work/a.txt')"
    put expected.in right
    run -0 make
    has "TOTAL 10/10"
    put expected.in other
    touch -t 200001010000 expected.txt
    run -0 make
    has "TOTAL 0/10"
    is "$(zipped submitted_results.json | jq .score)" 0
}

@test "what a failed rule left behind is never graded against" {
    one_step 'a.uses = expected.txt' 'expected.txt: ; echo half >$@ && false'
    run -2 make
    run -2 make
    ran
}

@test "a title comes through unchanged" {
    local title='It'\''s "5, $5" \n #1 (é) `id`  100%; a=b'
    local escaped=${title//\$/\$\$}
    one_step "a.title = ${escaped//#/\\#}"
    run -0 make
    has "$title: 10/10"
    is "$(jq -r '.tests[0].name' submission/submitted_results.json)" "$title"
    run -0 make help
    has "$title"
}

@test "help lists steps, points and descriptions, and writes nothing" {
    one_step 'a.description = Say the word' 'a.try = true'
    before=$(snapshot)
    run -0 make help
    has "10 points"
    has "Say the word"
    has "make try-a"
    is "$(snapshot)" "$before"
}
