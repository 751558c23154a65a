load helpers
load filters

@test "that gives full marks, and no note, when the test holds" {
    run -0 grade-assert that 2.5 'It holds' --note unseen -- true
    gives . '{"name":"It holds","score":2.5,"max_score":2.5}'
}

@test "that exits 1 with the note when the test fails" {
    run -1 grade-assert that 2 'It holds' --note 'it does not' -- false
    gives '[.score, .max_score, .note]' '[0,2,"it does not"]'
}

@test "a failed test worth nothing still shows as failed" {
    run -1 grade-assert that 0 Gate -- false
    gives .passed false
}

@test "what a command prints never passes for a check line" {
    for verb in that attempt; do
        run -0 --separate-stderr grade-assert "$verb" 1 Real -- echo "$(check Printed 9 9)"
        gives .name Real
    done
}

@test "a tool that is not installed is a fault, not a zero" {
    for verb in that attempt; do
        refuses 'no-such-tool is not installed' grade-assert "$verb" 1 Runs -- no-such-tool
    done
}

@test "attempt scores a failure with the hint, the ending and the output, and exits 0" {
    run -0 grade-assert attempt 2 Runs --note hint -- sh -c 'echo out; echo err >&2; exit 3'
    gives '.score, .note' $'0\nhint\nexited with status 3\nout\nerr'
}

@test "attempt scores an endless loop, and a program that was never built" {
    run -0 grade-assert attempt 2 Runs --timeout 0.1 -- sh -c 'while :; do :; done'
    gives '[.score, .note]' '[0,"ran for more than 0.1 s"]'
    run -0 grade-assert attempt 2 Runs -- ./program
    gives .score 0
    has 'could not run ./program'
}

@test "attempt turns a gigabyte of binary output into a head and a tail, in little memory" {
    run -0 command time -o peak -f %M grade-assert attempt 1 Runs -- \
        sh -c 'printf "\033[1mfirst\377"; head -c 1000000000 /dev/zero; echo last; exit 1'
    gives '.note | contains("\nfirst\ufffd\\x00") and endswith("last") and length < 20000' true
    (($(<peak) < 50000))
}

@test "fraction rounds down and clamps" {
    for pair in 0.75=3 3/4=3 2/3=2.666 99999/100000=3.999 7=4 -1=0 0/0=0; do
        run -0 grade-assert fraction "${pair%=*}" 4 Matches
        gives .score "${pair#*=}"
    done
}

@test "zero and note carry any text" {
    for text in --help -- $'"two"\nlines, $$ \\ é'; do
        run -0 grade-assert zero 3 Builds "$text"
        gives '.score, .max_score, .note' $'0\n3\n'"$text"
        run -0 grade-assert note "$text"
        gives .note "$text"
        is "${#lines[@]}" 1
    done
}

@test "a mistake in the arguments is named" {
    refuses 'must be that, attempt' grade-assert
    refuses 'wrong arguments' grade-assert that 1 Holds true
    refuses 'wrong arguments' grade-assert zero 1 Builds
    refuses 'takes --timeout' grade-assert that 1 Holds --timeout 1 -- true
    for number in '' nan inf 1,5; do
        refuses 'FRACTION must be' grade-assert fraction "$number" 1 Matches
        refuses 'POINTS must be' grade-assert that "$number" Holds -- true
    done
}

@test "grade-diff's account of a difference is the check's note, except in a secret step" {
    put expected 42
    put actual 41
    run -1 --separate-stderr grade-assert that 1 same -- grade-diff expected actual
    has 'expected: "42"' "$(jq -r .note <<<"$output")"
    GRADE_STEP=$(step_with '{"secret": true}') run -1 --separate-stderr grade-assert that 1 same -- grade-diff expected actual
    lacks 42 "$output"
}
