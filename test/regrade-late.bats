#!/usr/bin/env bats
# DUE and EXTENSIONS in a regrade.
load helpers
load lab
load regrade

# Three right answers: on the deadline, a second after it, and a pair's three days late.
late_class() {
    one_step 'LATE_PENALTY = 10' 'DUE = 2030-01-31T16:00:00-08:00'
    for number in 1 2 3; do put "../class/submission_$number/a.txt" right; done
    export_entry 1 '2030-02-01 00:00:00' ada:001
    export_entry 2 '2030-02-01 00:00:01' ben:002
    export_entry 3 '2030-02-03 12:00:00' cy:003 dee:004
}

# refused_row MESSAGE ROW...
refused_row() {
    put more.csv "${@:2}"
    run -2 regrade EXTENSIONS=more.csv
    has "$1"
}

@test "each started day after DUE costs the penalty, and a new DUE runs no checker" {
    late_class
    run -0 regrade DAILY_LIMIT=1
    is "$(column a) / $(column total)" "10 10 10 10 / 10 9 7 7"
    has "1 day(s) late" "$(cat regrade/feedback/ben*)"
    counted a=3
    run -0 regrade DUE='2030-02-02 00:00Z'
    is "$(column total)" "10 10 8 8"
    run -0 regrade LATE_GRACE=1
    is "$(column total)" "10 10 7 7"
    counted
}

@test "extensions count by id or email, for the whole group, as a spreadsheet saves them" {
    late_class
    run -0 regrade
    printf '%s\r\n' $'\xef\xbb\xbfUntil;Student' '2030-02-02T00:00:00Z;2' ';' \
        '"2030-02-03 00:00 +00:00"; DEE@example.edu' '2030-02-09T00:00:00Z;999' >more.csv
    run -0 regrade EXTENSIONS=more.csv
    has "Grading 2; 1 are up to date."
    has "more.csv, row 5 matches nobody"
    is "$(column total)" "10 10 9 9"
    : >more.csv
    run -0 regrade EXTENSIONS=more.csv
    has "more.csv gives nobody an extension"
}

@test "ids that differ only in their zeros are told apart" {
    late_class
    put ../class/submission_4/a.txt right
    export_entry 4 '2030-02-01 00:00:01' eve:02
    put more.csv 02,2030-03-01T00:00Z
    run -0 regrade EXTENSIONS=more.csv
    is "$(column total)" "10 9 7 7 10"
    refused_row "could mean any of" 2,2030-03-01T00:00Z
}

@test "an extension that could be misread is refused, with its row" {
    late_class
    refused_row "more.csv, row 2: expected an id or email" id,until '002,2/3/2030 23:59'
    refused_row "one time with its offset" 002,2030-02-30T00:00Z
    refused_row "Name one student a row" 002,3,2030-03-01T00:00Z
    refused_row "a second deadline" 002,2030-03-01T00:00Z ben@example.edu,2030-03-02T00:00Z
    run -2 regrade EXTENSIONS=absent.csv
    has absent.csv
    counted
}

@test "a penalty that cannot be computed is refused before anything runs" {
    late_class
    run -2 regrade DUE=
    has "cannot be computed without DUE"
    run -2 regrade DUE='2030-01-31 23:59'
    has "DUE must be a time with its offset"
    put ../canvas/ada_LATE_11_901_a.txt right
    run -2 make regrade CLASS=../canvas
    has "this canvas download does not say when ada submitted"
    counted
    [[ ! -e regrade/grades.csv ]]
    run -0 make regrade CLASS=../canvas LATE_PENALTY=
    is "$(column total)" 10
}

@test "a POLICY that fails for one student is a fault for that one" {
    late_class
    # shellcheck disable=SC2016 # jq's variable
    put own.jq 'if $metadata.users[0].sid == "002" then error("no rule") else .score += 1 end'
    run -2 regrade POLICY=own.jq
    has "Graded 3 of 3"
    is "$(column total)" "11 - 8 8"
    has "no rule" "$(cat regrade/graded/ben*/make.log)"
}

@test "after a regrade that was refused, the last download's totals do not pass for the new one's" {
    late_class
    run -0 regrade
    put ../class/submission_1/a.txt wrong
    run -2 regrade DUE=tomorrow
    grade-book -o now.csv
    is "$(column status now.csv)" "pending pending pending pending"
    run -0 regrade
    is "$(column total)" "0 9 7 7"
}

@test "an extension never brings a deadline forward" {
    late_class
    put more.csv '2,2030-02-01T09:00:00.5+0930' '3,2030-01-30 00:00Z' '4,2030-02-03T04:00:00-08'
    run -0 regrade EXTENSIONS=more.csv DUE=2030-02-01T00:00:02Z
    is "$(column total)" "10 10 10 10"
}
