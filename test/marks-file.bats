#!/usr/bin/env bats
# Reading the file that MARKS names.
load helpers
load lab
load regrade
load marks

# refused_marks MESSAGE ROW...
refused_marks() {
    marks "${@:2}"
    run -2 regrade
    has "hidden/marks.csv, $1"
}

@test "it is read as a spreadsheet saves it" {
    essay_class
    run -0 regrade
    key=$(basename regrade/class/ben-*)
    mkdir hidden
    printf '%s\r\n' $'\xef\xbb\xbfMarker;Score;Step; Student;Reason' ';;;;' \
        $'JL;4,5;Essay; ADA ;"\'-0,5: trop long;\r\nmais sûr"' "JL;2.000;essay;$key" 'JL;1;essay;zoe' \
        >hidden/marks.csv
    run -0 regrade
    has "hidden/marks.csv, line 6 matches nobody in the download: zoe"
    totals_are "14.5 2" "graded graded"
    has $'— -0,5: trop long;\n      mais sûr' "$(cat regrade/feedback/ada-*)"
    is "$(jq -c '.rows[2]' regrade/marks.json)" \
        '{"student":"zoe","step":"essay","score":"1","reason":""}'
}

@test "a row that could be misread is refused by its line, before anyone is graded" {
    essay_class
    for score in 5.5 -1 4/5 0x2; do
        refused_marks "line 3: the score for essay must be a number from 0 to 5" '' "ada,essay,$score"
    done
    refused_marks 'line 2: "esay" is not a step' ada,esay,1
    refused_marks "line 2 names no student" ,essay,1
    refused_marks "line 2 has more cells" 'ada,essay,4,5,Good'
    refused_marks "line 2 is not UTF-8" $'ada,essay,4,s\xfbr'
    marks 'ada,essay,"1,200"'
    run -2 regrade essay.points=2000
    has "line 2: 1,200 could be in thousands"
    put hidden/marks.csv ada,essay,4,Good
    run -2 regrade
    has 'line 1: no column is headed "student"'
    counted
}

@test "an id that two students could have is refused" {
    essay_class
    mv ../class/ada ../class/01
    mv ../class/ben ../class/001
    refused_marks "line 2: 1 could mean any of" 1,essay,4
}

@test "marks do not vanish unnoticed with their file or their setting" {
    essay_class
    marks {ada,ben},essay,5
    run -0 regrade
    mv hidden/marks.csv ..
    run -2 regrade
    has "there is no hidden/marks.csv now"
    sed -i /^MARKS/d Makefile
    run -2 regrade
    has "MARKS is not set now"
    totals_are "15 5" "graded graded"
    run -0 regrade MARKS=
    totals_are "- -" "unmarked unmarked"
}
