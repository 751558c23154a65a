# shellcheck disable=SC2016 # Checkers and student scripts are quoted.
load helpers
load server

# secret_lab [SETTING]...: prog doubles a number; one step's input and answer are secret.
secret_lab() {
    new_lab <<E2
STEPS = secret open
open.points = 4
open.starts_from = prog
open.evaluate = grade-run -- sh prog 2 >out; grade-assert that 4 doubles -- grep -qx 4 out; echo '{"leaderboard": "Size", "value": 7, "order": "asc"}'
secret.points = 6
secret.starts_from = prog
secret.outputs = secret.out
secret.evaluate = sh hidden/check.sh
secret.uses = hidden/tangerine.in
$(printf '%s\n' "$@")
E2
    put hidden/tangerine.in 86753091
    put hidden/check.sh 'grade-run -- sh prog "$(cat hidden/tangerine.in)" >work/secret.out' \
        'grade-assert attempt 0 runs -- sh prog "$(cat hidden/tangerine.in)"' \
        'grade-assert that 6 "secret case" -- grep -qx 173506182 work/secret.out' \
        "echo '{\"leaderboard\": \"Secret\", \"value\": 1}'"
    put solution/prog 'echo $(($1 * 2))'
    put chatty/prog 'echo "$1" >&2; echo $(($1 * 2)); exit 3'
}

@test "on a student's machine a hidden step is left to the server, and counts in the maximum" {
    secret_lab
    cp solution/prog .
    rm -r hidden solution
    for goal in submit grades verify; do
        run -0 make $goal
        has "(0/6) graded on the server"
        has "TOTAL 4/10"
    done
    run -0 make secret
    has "graded on the server"
    is "$(unzip -Z1 submission/submission.zip | xargs)" "prog submitted_results.json"
}

@test "for staff a missing hidden/ is an error" {
    secret_lab
    rm -r hidden
    for goal in autograder FROM=solution; do
        run -2 make $goal
        has "step secret needs hidden/, which is missing"
    done
}

@test "a hidden step shows its score, but not its files' names or what student code printed" {
    secret_lab
    start_server
    upload chatty
    is "$(result '[.score, .stdout_visibility]')" '[10,"hidden"]'
    for secret in 86753091 173506182 tangerine "status 3"; do lacks "$secret" "$(result .)"; done
    has 86753091 "$(<"$SERVER/grading/eval/secret/checker.log")"
}

@test "a hidden checker's crash does not quote it" {
    secret_lab 'secret.evaluate = grade-run -- sh prog 1 >out || grade-run -- tangerine-tool; sh hidden/check.sh'
    start_server
    upload chatty
    is "$(result '.tests[0].extra_data.status')" error
    lacks tangerine "$(result .)"
}

@test "a step that is shown later keeps everything inside its own entry" {
    secret_lab 'secret.visibility = after_published' 'LATE_PENALTY = 50'
    start_server
    cp "$ROOT/share/policy/example-metadata.json" "$SERVER/submission_metadata.json"
    upload chatty
    is "$(result '[.tests[] | select(.visibility == "visible") | .score]')" '[4,-2]'
    is "$(result '[.tests[] | select(.visibility == "after_published") | .score]')" '[6,-3]'
    is "$(result .leaderboard)" '[{"name":"Size","value":7,"order":"asc"}]'
    lacks 86753091 "$(result 'del(.tests[] | select(.visibility != "visible"))')"
}

@test "a secret step's output never goes in the zip, even for staff" {
    secret_lab
    cp solution/prog .
    run -0 make
    has "TOTAL 10/10"
    is "$(unzip -Z1 submission/submission.zip | xargs)" "prog submitted_results.json"
    run -2 make BUNDLE='prog secret.out'
    has "secret.out is secret"
}

@test "an open step cannot consume a secret one's output" {
    secret_lab 'open.consumes = secret.out'
    run -2 make
    has "more secret"
}

@test "the words of a check's name do not make a step secret" {
    new_lab <<<$'STEPS = s\ns.points = 1\ns.evaluate = grade-assert that 1 "no hidden or wrong solution" -- test ! -e solution'
    put solution/x answer
    put hidden/y secret
    run -0 make
    has "TOTAL 1/1"
}
