load helpers
load filters

@test "records become one test each, in order, with an exact total" {
    record b 0.1 0.1 --title 'Café, "quoted" $$'
    record a 0.2 1
    run -0 grade-merge b.json a.json
    gives '.score, .tests[].name' $'0.3\nCafé, "quoted" $$\na'
    gives '.tests[1] | [.score, .max_score, .output]' '[0.2,1,"~ (0.2/1) Works — look again"]'
    gives '[.tests[].status]' '["passed","failed"]'
    is "$(cat b.json a.json | grade-merge)" "$output"
}

@test "every output is marked as text, which Gradescope would otherwise take for HTML" {
    record a 0 1
    run -0 grade-merge a.json
    gives '[.output_format, .tests[].output_format]' '["text","text"]'
}

@test "an error record scores zero and says whose fault it is" {
    run -2 record a 5 1
    run -0 grade-merge a.json
    gives '[.score, .tests[0].max_score]' '[0,1]'
    has 'not of your work'
}

@test "a step worth nothing is reported only when it fails" {
    record failed 0 0
    check Tidy 0 0 | grade-check --step passed --points 0 >passed.json
    run -0 grade-merge passed.json failed.json
    gives '[.tests[] | .name, .status]' '["failed","failed"]'
}

@test "a hidden step stays hidden, and off the leaderboard" {
    echo '{"leaderboard": "Cycles", "value": 812, "order": "asc"}' >checks
    check Works 1 1 >>checks
    grade-check --step a --points 1 <checks >a.json
    jq '.step = "b" | .visibility = "hidden"' a.json >b.json
    run -0 grade-merge a.json b.json
    gives '[.tests[].visibility]' '["visible","hidden"]'
    gives .leaderboard '[{"name":"Cycles","value":812,"order":"asc"}]'
}

@test "an output too long for Gradescope keeps the failures" {
    seq 5000 | jq -c '{name: "Case number \(.)", score: (if . == 2500 then 0 else 1 end),
        max_score: 1}' | grade-check --step a --points 5000 >a.json
    run -0 grade-merge a.json
    gives '.tests[0].output | length < 100000' true
    has '✗ (0/1) Case number 2500'
}

@test "a check's name stays on one line" {
    record a 1 1
    run -0 grade-merge < <(jq '.checks[0].name = "two\nlines"' a.json)
    gives '.tests[0].output' '✓ (1/1) two lines'
}

@test "a step cannot count twice" {
    record a 1 1
    refuses 'step a was given twice' grade-merge a.json a.json
}

@test "an empty, truncated or wrong-shaped record is refused with its file and place" {
    refuses_bad_records grade-merge
}

@test "a step that was not run here, and a claimed score, reach the results" {
    for state in not_run on_server; do
        jq -n --arg state "$state" '{format: 1, step: "a", status: $state, score: 0, max_score: 2,
            checks: [], claimed_score: 1.5}' | grade-merge >results.json
        is "$(jq -r '.tests[0].extra_data | "\(.status) \(.claimed_score)"' results.json)" "$state 1.5"
    done
}
