# shellcheck disable=SC2016 # jq programs are quoted.
load helpers
load server

DUE=2030-07-01T23:59:00.000000-07:00

# submit_at TIME [FOLDER [FILTER]]: uploads, with the earlier submissions of this test as history.
submit_at() {
    [[ -e history ]] || echo '[]' >history
    jq -n --arg now "$1" --arg due "$DUE" --slurpfile history history \
        '{created_at: $now, assignment: {due_date: $due}, users: [{}], previous_submissions: $history[0]}
        | '"${3:-.}" >"$SERVER/submission_metadata.json"
    upload "${2:-solution}"
    jq --arg now "$1" --slurpfile results "$RESULTS" 'map(del(.results)) + [{submission_time: $now,
        score: $results[0].score, autograder_error: false, results: $results[0]}]' history >history.new
    mv history.new history
}

@test "a late penalty is a percentage of the earned score for each started day, in its own row" {
    two_step_lab 'LATE_PENALTY = 15'
    start_server
    for case in 2030-07-02T06:59:00.000000Z=10 2030-07-01T23:59:00.000001-07:00=8.5 \
        2030-07-03T12:29:00+05:30=8.5 2030-07-03T12:29:01+05:30=7 2031-03-01T00:00:00-08:00=0; do
        submit_at "${case%=*}"
        is "$(result .score)" "${case#*=}"
        is "$(result '[.tests[].score] | add')" "${case#*=}"
    done
    put half/a.txt right
    submit_at 2030-07-02T12:00:00-07:00 half
    is "$(result '[.score, .tests[2].name, .tests[2].score, .tests[2].max_score]')" '[3.4,"Late penalty",-0.6,0]'
}

@test "grace, a personal extension and a group's latest one move the deadline" {
    two_step_lab 'LATE_PENALTY = 10' 'LATE_GRACE = 15'
    start_server
    submit_at 2030-07-02T00:14:00-07:00
    is "$(result .score)" 10
    submit_at 2030-07-02T00:14:01-07:00
    is "$(result .score)" 9
    submit_at 2030-07-05T12:00:00-07:00 solution '.users += [{assignment: {due_date: "2030-07-04T23:59:00-07:00"}}]'
    is "$(result .score)" 9
    submit_at 2030-07-05T12:00:00-07:00 solution '.users = []'
    is "$(result .score)" 6
    submit_at 2030-07-05T12:00:00-07:00 solution '.assignment.due_date = null'
    is "$(result .score)" 10
}

@test "past the daily limit the previous result is kept, and not penalised again" {
    two_step_lab 'DAILY_LIMIT = 2' 'LATE_PENALTY = 10'
    start_server
    put half/a.txt right
    put half/b.txt wrong
    submit_at 2030-07-02T10:00:00-07:00 half
    submit_at 2030-07-02T11:00:00-07:00 half
    has "submission 2 of the 2" "$(result .output)"
    for time in 02T12:00 03T08:30; do
        submit_at "2030-07-$time:00-07:00"
        is "$(result '[.score, (.tests | length)]')" '[3.6,3]'
    done
    is "$(result .output)" "This submission was not graded: the limit is 2 in 24 hours. Your previous \
result stands, and is shown here. You can submit again in 1 h 30 min."
    submit_at 2030-07-03T10:00:00-07:00
    is "$(result .score)" 8
}

@test "a refused upload and a run that the lab broke are free" {
    two_step_lab 'DAILY_LIMIT = 1' 'a.evaluate = grep -q boom work/a.txt && exit 9; grade-assert fraction 1 4 fine'
    start_server
    mkdir empty
    put broken/a.txt boom
    submit_at 2030-07-01T10:00:00-07:00 empty
    submit_at 2030-07-01T10:01:00-07:00 broken
    has "does not count towards your limit" "$(result .output)"
    submit_at 2030-07-01T10:02:00-07:00
    is "$(result .score)" 10
    submit_at 2030-07-01T10:03:00-07:00 empty
    is "$(result .score)" 10
}

@test "a run that Gradescope timed out neither counts nor stands" {
    two_step_lab 'DAILY_LIMIT = 1'
    start_server
    echo '[{"submission_time": "2030-07-01T09:00:00-07:00", "score": 0, "results": {"score": 0}}]' >history
    submit_at 2030-07-01T10:00:00-07:00
    is "$(result .score)" 10
}

@test "an instructor's own policy gets the metadata, after the late penalty" {
    two_step_lab 'POLICY = early.jq'
    put early.jq 'include "time";' \
        'if ($metadata | due) - ($metadata.created_at | epoch) > 86400 then .score += 1 else . end'
    start_server
    submit_at 2030-06-01T10:00:00-07:00
    is "$(result .score)" 11
    submit_at 2030-07-01T10:00:00-07:00
    is "$(result .score)" 10
}

@test "a policy that cannot work stops make autograder" {
    two_step_lab 'POLICY = mine.jq'
    for case in '.score +:not a valid jq program' '.score:expected a JSON object' '., .:exactly one' \
        'error("oops"):mine.jq failed: oops'; do
        put mine.jq "${case%%:*}"
        run -2 make autograder
        has "${case#*:}"
    done
}

@test "a penalty that cannot be computed is the lab's fault, not a free pass" {
    two_step_lab 'LATE_PENALTY = 10'
    start_server
    submit_at yesterday
    is "$(result '[.score, .tests[0].extra_data.status]')" '[0,"error"]'
}

@test "crashing one checker does not buy endless free runs of the other steps" {
    two_step_lab 'DAILY_LIMIT = 1' 'a.evaluate = grep -q boom work/a.txt && exit 9; grade-assert fraction 1 4 fine'
    start_server
    put broken/a.txt boom
    put broken/b.txt right
    for minute in 1 2 3; do
        submit_at 2030-07-01T10:0$minute:00-07:00 broken
        has "does not count towards your limit" "$(result .output)"
    done
    submit_at 2030-07-01T10:04:00-07:00 broken
    has "submission 1 of the 1" "$(result .output)"
    submit_at 2030-07-01T10:05:00-07:00
    is "$(result .score)" 6
}

@test "a run that left no results does not lift the daily limit, or lose the previous score" {
    two_step_lab 'DAILY_LIMIT = 1'
    start_server
    echo '[{"submission_time": "2030-07-01T08:00:00-07:00", "score": "4.0"},
        {"submission_time": "2030-07-01T09:00:00-07:00", "score": 0, "results": {"score": 0}}]' >history
    for time in 01T10:00=4 01T11:00=4 02T08:00=10; do
        submit_at "2030-07-${time%=*}:00-07:00"
        is "$(result .score)" "${time#*=}"
    done
}
