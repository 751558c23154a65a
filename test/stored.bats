#!/usr/bin/env bats
# What users stored with the first release opens whole. stored/format-1/README.md describes the
# samples. Nothing here depends on whether their records count as current.
load helpers
load server

ZIP=../handout/submission/submission.zip
STUDENTS_FILES=(greet.sh count.sh essay.txt parts/name.txt notes.txt out/mine.txt)
HEADING=id,name,greet,count,exam,adjustment,total,status
ROWS='001,Ada Example,2.5,3,3,0,8.5,graded
002,Ben Example,4,3,3,-2,8,graded
003,Cy Example,4,3,0,0,7,graded
004,Dee Example,0,0,0,0,0,refused'
ADAS_CHECKS='A greeting: 2.5/4
  ✓ (2.5/2.5) It says hello
  ✗ (0/1.5) It names the world
Counting the words: 3/3
  ✓ (3/3) It counts the greeting'

# unpack SAMPLE...
unpack() {
    local sample
    for sample; do tar -xzf "$ROOT/test/stored/format-1/$sample.tar.gz" --no-same-owner; done
}

old_handout() {
    unpack handout && cd handout || return
}

# old_lab [SAMPLE]: enters the lab, which holds that regrade folder, beside the other samples.
old_lab() {
    unpack lab handout class gradescope && cd lab && unpack "$@"
}

regrade() {
    make regrade CLASS=../class LATE_PENALTY=10 DUE=2030-02-01T00:00Z
}

# scores RESULTS: the total, then each step's score.
scores() {
    jq -c '[.score, .tests[].score]' "$1"
}

# gradebook_is ROWS [CSV]: grade-book prints these, or the file holds them.
gradebook_is() {
    is "$(if (($# > 1)); then cat "$2"; else grade-book; fi | tr -d '\r')" "$HEADING"$'\n'"$1"
}

# table REPORT SECTION: its rows as a browser shows them.
table() {
    python3 "$ROOT/test/tools/browse.py" "$1" \
        "Array.from(document.querySelectorAll('#$2 tbody tr'), (row) =>
            Array.from(row.cells, (cell) => cell.textContent).join('|')).join('\\n')"
}

@test "make grades shows an old handout's scores, and changes nothing" {
    old_handout
    cp -R . ../before
    run -0 make grades
    has "A greeting: 2.5/4"
    has "✗ (0/1.5) It names the world"
    has "Counting the words: 3/3"
    has "TOTAL 5.5/10"
    diff -r ../before .
}

@test "make submit in an old handout gives the same total and files, and sets nothing aside" {
    old_handout
    cp -R . ../before
    run -0 make submit
    has "$ADAS_CHECKS"
    has "TOTAL 5.5/10"
    is "$(scores submission/submitted_results.json)" '[5.5,2.5,3,0]'
    is "$(cksum "${STUDENTS_FILES[@]}")" "$(cd ../before && cksum "${STUDENTS_FILES[@]}")"
    unzip -q ../before/submission/submission.zip -d ../old
    unzip -q submission/submission.zip -d ../new
    diff -r -x submitted_results.json ../old ../new
    [ ! -e eval/.replaced ]
}

@test "a new answer replaces an old output, which is not taken for someone else's file" {
    old_handout
    put parts/name.txt world
    run -0 make submit
    has "TOTAL 7/10"
    is "$(unzip -p submission/submission.zip greeting.txt)" "hello world"
    [ ! -e eval/.replaced ]
}

@test "make clean removes an old build, and nothing else" {
    old_handout
    cp -R . ../expected
    rm -r ../expected/{eval,submission,out/greeting.txt}
    run -0 make clean
    diff -r ../expected .
}

@test "grade-show and grade-merge read old records and results" {
    old_handout
    run -0 grade-show eval/{greet,count}.json
    is "$output" "$ADAS_CHECKS"$'\nTOTAL 5.5/7'
    run -0 grade-show submission/submitted_results.json
    has "$ADAS_CHECKS"
    has "TOTAL 5.5/10"
    grade-merge eval/{greet,count}.json >merged.json
    is "$(jq -c '[.score, (.tests[] | [.name, .score, .max_score])]' merged.json)" \
        '[5.5,["A greeting",2.5,4],["Counting the words",3,3]]'
}

@test "grade-show and grade-merge read an old regrade's records and results" {
    old_lab regrade
    run -0 grade-show regrade/graded/ben-*/results.json
    has "Late penalty: -1.4/0"
    has "TOTAL 8/10"
    grade-merge regrade/graded/ben-*/eval/{greet,count,exam}.json >merged.json
    is "$(jq -c '[.score, .tests[2].visibility]' merged.json)" '[10,"after_published"]'
}

@test "an old zip grades the same under FROM" {
    old_lab
    run -0 make FROM="$ZIP" OUT=../ada
    has "$ADAS_CHECKS"
    is "$(scores ../ada/submission/submitted_results.json)" '[8.5,2.5,3,3]'
}

@test "an old zip grades the same on the server, with nothing to complain of" {
    old_lab
    start_server
    upload "$ZIP"
    is "$(scores "$RESULTS")" '[8.5,2.5,3,3]'
    is "$(result .output)" null
    lacks claimed "$(result '.tests[].output')"
}

@test "the server takes an old zip's self-reported scores" {
    old_lab
    start_server SELF_REPORTED='greet count'
    upload "$ZIP"
    is "$(scores "$RESULTS")" '[8.5,2.5,3,3]'
    is "$(result '[.tests[].tags]')" '[["self-reported"],["self-reported"],null]'
}

@test "the first release's server scripts work as a SHARED folder" {
    old_lab
    start_server SHARED=../gradescope
    cmp ../gradescope/setup.sh "$SERVER/source/setup.sh"
    cmp ../gradescope/run_autograder "$SERVER/run_autograder"
    [ ! -e "$SERVER/source/solution" ]
    upload "$ZIP"
    is "$(scores "$RESULTS")" '[8.5,2.5,3,3]'
    is "$(result .output)" null
}

@test "the first release's setup.sh still refuses a wrong solution" {
    old_lab
    unpack_autograder SHARED=../gradescope
    lend_objects
    put "$SERVER/source/solution/count.sh" 'echo 2'
    run -2 on_server bash "$SERVER/source/setup.sh"
    has "solution/ does not get full marks for exam"
}

@test "grade-book and grade-report open an old regrade with the same rows" {
    old_lab regrade
    gradebook_is "$ROWS" regrade/grades.csv
    gradebook_is "$ROWS"
    grade-report -o report.html
    is "$(table report.html students)" 'Ada Example|001|8.5|2.5|3|3|
Ben Example|002|8|4|3|3|late -2
Cy Example|003|7|4|3|0|
Dee Example|004|0|0|0|0|refused'
    has "A word is what wc counts." "$(<report.html)"
}

@test "a new regrade gives an old one's rows and feedback, and keeps none aside" {
    old_lab regrade
    cp -R regrade ../before
    run -0 regrade
    gradebook_is "$ROWS" regrade/grades.csv
    is "$(jq -S .scores regrade/scores.json)" "$(jq -S .scores ../before/scores.json)"
    is "$(cd regrade/feedback && grep TOTAL ./*)" "$(cd ../before/feedback && grep TOTAL ./*)"
    [ ! -e regrade/feedback-kept ]
}

@test "a changed checker shows as a change from an old regrade's scores" {
    old_lab regrade
    cp regrade/scores.json ../before.json
    put hidden/exam.sh "grade-assert that 3 'It is there' -- test -s work/count.sh"
    run -0 regrade
    gradebook_is "${ROWS/4,3,0,0,7/4,3,3,0,10}" regrade/grades.csv
    is "$(jq -S .scores regrade/previous.json)" "$(jq -S .scores ../before.json)"
    is "$(table regrade/report.html changes)" 'Cy Example|7|10|+3|Counting other words: 0 → 3'
    has "TOTAL 10/10" "$(cat regrade/feedback/cy-*)"
    [ ! -e regrade/feedback-kept ]
}

@test "old feedback that someone edited is kept" {
    old_lab regrade
    echo 'Well done.' >>regrade/feedback/ada-example-0666867b.txt
    cp regrade/feedback/ada-* ../edited.txt
    run -0 regrade
    find regrade/feedback-kept -type f -exec cat {} + | cmp - ../edited.txt
}

@test "whom an old regrade did not finish is pending, until a new one carries on" {
    old_lab interrupted
    cp regrade/scores.json ../before.json
    is "$(scores regrade/graded/cy-*/results.json)" '[7,4,3,0]'
    gradebook_is "$(head -n 2 <<<"$ROWS")
003,Cy Example,,,,,,pending
004,Dee Example,,,,,,pending"
    run -0 regrade
    gradebook_is "$ROWS"
    is "$(jq -S .scores regrade/previous.json)" "$(jq -S .scores ../before.json)"
    [ ! -e regrade/feedback-kept ]
}
