load helpers
load filters

xpath() {
    xmllint --xpath "$1" - <<<"$output"
}

@test "records and their results read the same" {
    { check Count 4 4; check Range 2 3 'too big'; check Moves 0 3 'stuck\nat 0'; } |
        grade-check --step a --points 10 --title Model >a.json
    record b 0 5
    jq '.status = "not_started" | .checks = [] | .reason = "b.py is unchanged"' b.json >new.json
    run -0 grade-show a.json new.json
    is "$output" 'Model: 6/10
  ✓ (4/4) Count
  ~ (2/3) Range — too big
  ✗ (0/3) Moves — stuck
      at 0
b: 0/5
  · (0/5) not started — b.py is unchanged
TOTAL 6/15'
    is "$(grade-merge a.json new.json | grade-show)" "$output"
}

@test "--min exits 1 below the minimum, and says so" {
    record a 9.999 10
    run -0 grade-show --min 9.999 a.json
    run -1 --separate-stderr grade-show --min 10 a.json
    has 'TOTAL 9.999/10' "$output"
    has 'is below --min 10' "${stderr-}"
}

@test "another tool's results are totalled as Gradescope would" {
    jq -n '{tests: [range(3) | {score: (10 / 3), max_score: (10 / 3)}]}' >results.json
    run -0 grade-show --min 10 results.json
    has 'TOTAL 10/10'
    run -1 grade-show --min 10 < <(jq '.score = 9.9999 | .output = "Late"' results.json)
    has Late
    has 'TOTAL 9.999/10'
}

@test "terminal escapes in a file never reach the terminal" {
    run -0 grade-show <<<'{"tests": [{"name": "\u001b[2JA", "output": "\u001b]0;x\u0007b"}]}'
    is "$output" $'A: 0/0\n  b\nTOTAL 0/0'
}

@test "markdown keeps titles and notes as text" {
    check Works 0 1 '```' | grade-check --step a --points 1 --title 'a|b <i> *c*' >a.json
    run -0 grade-show --format markdown a.json
    has '| a\|b &lt;i&gt; \*c\* | 0/1 |'
    has '| **TOTAL** | **0/1** |'
    has $'````text\n✗ (0/1) Works — ```\n````'
}

@test "JUnit XML has a case for each check, and tells failures from errors" {
    { check Fine 1 1; check 'a < b' 0 1 ']]> & \u0001\uffff'; } |
        grade-check --step a --points 2 --title '"Café" & co' >a.json
    run -2 record broken 5 1
    run -0 grade-show --format junit a.json broken.json
    is "$(xpath 'concat(/*/@tests, /*/@failures, /*/@errors)')" 311
    is "$(xpath 'concat(count(//testcase), count(//failure), count(//error))')" 311
    is "$(xpath 'string(//testsuite/@name)')" '"Café" & co'
    is "$(xpath 'string(//testcase[@name="a < b"]/failure)')" ']]> & \x01�'
}

@test "an empty, truncated or wrong-shaped record is refused with its file and place" {
    refuses_bad_records grade-show
}

@test "wrong-shaped results are refused with their place" {
    refuses '"tests" must be of type array' grade-show <<<'{"tests": 1}'
    refuses 'test 2: expected a JSON object' grade-show <<<'{"tests": [{}, 1]}'
    refuses 'test 1: "score" is not a usable' grade-show <<<'{"tests": [{"score": NaN}]}'
}

@test "a mistake in the options is named" {
    refuses 'no format named html' grade-show --format html
    refuses '--min must be a number' grade-show --min 80%
}

@test "colour appears only on a terminal, and not with NO_COLOR" {
    grade-assert fraction 1 1 fine | grade-check --step s --points 1 >record.json
    run -0 env -u NO_COLOR script -qec 'grade-show record.json' /dev/null
    has $'\e[32m✓'
    run -0 env NO_COLOR=1 script -qec 'grade-show record.json' /dev/null
    lacks $'\e'
    run -0 env -u NO_COLOR grade-show record.json
    lacks $'\e'
}
