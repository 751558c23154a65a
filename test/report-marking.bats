#!/usr/bin/env bats
# Marking in the report: what is typed there, saved, and counted by the next regrade.
load helpers
load report

ESSAY='STEPS += essay
essay.title = Essay
essay.points = 5
essay.starts_from = why.md
MARKS = hidden/marks.csv'

# The checkers give Ada 7, Ben 3, and Cy and Dee 2. Ben is a day late.
setup_file() {
    cd "$BATS_FILE_TMPDIR" && quiz_lab "$ESSAY"$'\nLATE_PENALTY = 10\nDUE = 2030-02-01T00:00Z'
    put partial/why.md TODO
    mkdir hidden
    exported 1 '2030-01-31 00:00:00' 'a b c' 'd e' Ada:001
    exported 2 '2030-02-01 09:00:00' a d Ben:002
    exported 3 '2030-01-31 00:00:00' 'a b' none Cy:003 Dee:004
    for number in 1 2 3; do put "../class/submission_$number/why.md" "Essay $number"; done
    regrade
}

setup() {
    cd "$BATS_TEST_TMPDIR" && cp -R "$BATS_FILE_TMPDIR"/{lab,class} . && cd lab || return
    grade-report -o report.html
}

# These are actions for browse.
SAVE="document.getElementById('save').click()"
SAVED=("$SAVE" save:hidden)
STATUS="document.getElementById('marking-status').textContent"
FIELDS="Array.from(document.querySelectorAll('.marking label > *'), (each) => each.value).join('|')"
RETYPE="document.querySelector('[name=essay]').select()"
REGRADE='run:make regrade CLASS=../class >log 2>&1 && cp regrade/report.html .'

@test "unmarked students are no fault, and their checks are counted" {
    browse "$(rows '#unmarked')" "$(text '#faults')" "$(text '#figures > :last-child dd')" \
        "$(rows '#checks')" key:n "$(text '#files summary')"
    has $'Ada|Essay\nBen|Essay\nCy, Dee|Essay\n\n3|3 unmarked\nPart one|Has a|3|0|'
    has $'\nwhy.md8 bytes|one.txt'
}

@test "marks are typed, outlast a reload, are saved, and count before the late penalty" {
    browse key:n type:5 key:Enter 'type:Très bien' key:Ctrl+Enter type:2,5 go:0 "$FIELDS" \
        "$STATUS" key:n type:0 key:Ctrl+Enter key:Enter save:hidden "$REGRADE" go:0 "$STATUS" \
        "$(rows '#students')" key:Escape "$(click '#students td a' Ada)" "$(text .mark)" pdf:ada.pdf
    shows '2,5|' '1 unmarked. 2 marks to save. ' '' 'Ada|001|12|3|4|5|' \
        'Ben|002|4.95|1|2|2.5|late -0.55' 'Cy, Dee|003, 004|2|2|0|0|' 'Marked by hand: Très bien'
    is "$(column total)" '12 4.95 2 2'
    run -0 pdftotext ada.pdf -
    has 'Marked by hand: Très bien'
    lacks Reason
}

@test "an override is shown as such, with the checker's score and feedback, and can be taken back" {
    browse key:/ type:ben key:Enter "$(click '#view button' Override)" type:3 key:Enter \
        'type:On appeal' "${SAVED[@]}" "$REGRADE" go:0 \
        "$(text '#feedback details:nth-of-type(2)')" \
        "document.querySelector('[name=one]').select()" type: "${SAVED[@]}"
    has 'Part one3 / 3overriddenMarked by hand, in place of 1: On appeal✓ (1/1) Has a✗ (0/1) Has b'
    is "$(column one)" '3 3 2 2'
    regrade
    is "$(column one)" '3 1 2 2'
}

@test "adding typed marks keeps every row and column, and a group's rows change together" {
    put hidden/marks.csv 'By;Step;Student;Score;Reason' 'JL;essay;1;4,5;"Good; ""clear"""' \
        'JL;essay;999;1;Has left' 'MK;essay;003;1;' 'MK;essay;dee@example.edu;1;'
    regrade
    browse key:/ type:dee key:Enter "$RETYPE" type:2 \
        key:Ctrl+Enter type:3.5 "${SAVED[@]}"
    chmod 600 hidden/marks.csv
    regrade
    is "$(stat -c '%n %a' hidden/*)" 'hidden/marks.csv 600'
    sed -i -E 's/;u[0-9a-f]{8}/;UPLOAD/' hidden/marks.csv
    run -0 tr -d '\r' <hidden/marks.csv
    shows $'\xef\xbb\xbfBy;Step;Student;Score;Reason;upload' 'JL;essay;1;"4,5";"Good; ""clear""";' \
        'JL;essay;999;1;Has left;' 'MK;essay;'{003,dee@example.edu}';2;;UPLOAD' ';essay;002;"3,5";;UPLOAD'
}

@test "a reason is no formula in a spreadsheet, and reaches the student as it was typed" {
    local reason=$'=1+1, -2 for "style"; \'@home\n+ </script> é'
    browse key:n type:4 key:Enter "type:$reason" "${SAVED[@]}" "$REGRADE" go:0 \
        "$(text .mark)" "$FIELDS" "$STATUS"
    shows "Marked by hand: $reason" "4|$reason" '2 unmarked. '
    has $'"\'=1+1, \'-2 for ""style""; \'\'@home\n\'+ </script> é"' "$(<hidden/marks.csv)"
}

@test "a score that the regrade would refuse is pointed out, kept, and not saved" {
    browse key:n type:50 "$(text '.marking [role=status] span')" key:Escape key:j "$SAVE" \
        "$(text '#student-name')" "$FIELDS" "$STATUS"
    shows 'Give a number from 0 to 5, with at most three decimals.' Ada '50|' \
        '3 unmarked. Mend the mark for Ada before saving.'
}

@test "a mark for an earlier upload needs a look, until someone says that it stands" {
    put hidden/marks.csv student,step,score,reason 001,essay,4,Thin
    regrade
    put ../class/submission_1/why.md 'A longer essay'
    regrade
    browse "$(rows '#outdated')" "$(click '#outdated a')" "$(click '#view button' 'It still')" \
        "${SAVED[@]}" "$REGRADE" go:0 "$(text '#outdated, .mark')"
    shows 'Ada|Essay|4 · Thin' 'Marked by hand: Thin'
}

@test "a typed mark is held back where a colleague's has come in, and joins it elsewhere" {
    put theirs.csv student,step,score,reason 001,essay,2,Theirs
    browse key:n type:5 key:Ctrl+Enter type:1 'run:cp theirs.csv hidden/marks.csv' "$REGRADE" go:0 \
        "$(rows '#held')" "${SAVED[@]}" "$REGRADE" 'run:cp regrade/grades.csv before.csv' \
        go:0 key:k "$(click '#view button' 'Use it')" "${SAVED[@]}"
    shows 'Ada|Essay|5|2 · Theirs'
    is "$(column essay before.csv)" '2 1 - -'
    regrade
    is "$(column essay)" '5 1 - -'
}

@test "two markers who save from the same report both count, overrides included" {
    put hidden/marks.csv student,step,score,reason 001,essay,3,Thin
    regrade
    browse key:/ type:ada key:Enter "$RETYPE" type:4 "${SAVED[@]}"
    browse key:/ type:ben key:Enter "$(click '#view button' Override)" type:3 "${SAVED[@]}"
    regrade
    has 'Added 2 new mark(s) from 2 saved file(s) to hidden/marks.csv.'
    is "$(column essay) / $(column one)" '4 - - - / 3 3 2 2'
}

@test "two marks for one step both reach the file, and stop the regrade until one is deleted" {
    browse key:n type:5 "${SAVED[@]}" key:Ctrl+Enter type:1 "${SAVED[@]}"
    browse key:n type:4 key:Enter type:Superb "${SAVED[@]}"
    regrade 2
    has 'hidden/marks.csv, line 4 gives Ada 4 for essay, but hidden/marks.csv, line 2 gives 5'
    sed -i 2d hidden/marks.csv
    regrade
    is "$(column essay)" '4 1 - -'
    has '001,essay,4,Superb,' "$(<hidden/marks.csv)"
}

@test "a mark that was added and then deleted comes back from neither its file nor its page" {
    browse key:/ type:ben key:Enter "$(click '#view button' Override)" type:3 "${SAVED[@]}" \
        'run:make regrade CLASS=../class >log 2>&1 && sed -i /one/d hidden/marks.csv' \
        key:Escape key:n type:2 "${SAVED[@]}" 'run:cp regrade/marks-kept/* hidden' "$REGRADE" go:0 "$STATUS"
    shows '2 unmarked. '
    has 'Added 1 new mark(s) from 2 saved file(s)' "$(<log)"
    is "$(column one)" '3 1 2 2'
}

@test "another lab's saved marks are refused, and stay where they are" {
    browse key:n type:5 "${SAVED[@]}"
    regrade 2 LAB=other OUT=../other
    has 'line 2 is a mark for the lab'
    is "$(echo hidden/* | cut -d - -f 1,2)" hidden/marks-typed
}

@test "one's own saved mark can be changed, or taken back, with or without a regrade between" {
    browse key:n type:5 "${SAVED[@]}" "$RETYPE" type:4 "${SAVED[@]}" \
        'run:make regrade CLASS=../class >log 2>&1 && cp hidden/marks.csv before.csv' \
        "$RETYPE" type: go:0 "${SAVED[@]}"
    regrade
    has 001,essay,4, "$(<before.csv)"
    has 001,essay,, "$(<hidden/marks.csv)"
}

@test "a saved file that is copied over the marks loses none of them" {
    put ../staff.csv student,step,score 002,essay,3
    mkdir -p hidden && ln -s ../../staff.csv hidden/marks.csv
    regrade
    browse key:n type:5 "${SAVED[@]}"
    cp hidden/marks-typed-* hidden/marks.csv && rm hidden/marks-typed-*
    regrade
    has 'which is back as the last regrade read it'
    is "$(column essay)" '5 3 - -'
    is "$(grep -c essay ../staff.csv)" 2
}

@test "a mark typed for one upload is held back from the next" {
    browse key:n type:5 'run:echo more >>../class/submission_1/why.md' "$REGRADE" go:0 "$FIELDS" \
        "$STATUS"
    shows '|' '3 unmarked. 1 held back. '
}

@test "typed marks stay with their regrade, wherever its page is, and an older page cannot mark" {
    jq '.date += 60' regrade/lab.json >lab.json
    cp -R regrade other
    grade-report -o other.html other
    mv lab.json regrade
    grade-report -o newer.html
    browse key:n type:5 open:other.html key:n "$FIELDS" open:newer.html "$STATUS" \
        open:report.html "$STATUS" key:/ key:Enter "$FIELDS"
    shows '|' '2 unmarked. 1 mark to save. ' \
        'There is a newer report of this regrade. Open that one to mark.'
}

@test "a browser that cannot keep marks says so, and still saves them" {
    browse 'void (Storage.prototype.setItem = () => { throw new DOMException("full") })' \
        key:n type:5 "$STATUS" "${SAVED[@]}"
    has 'This browser cannot keep them'
    has '"001","essay","5",' "$(cat hidden/marks-typed-*)"
}

@test "an essay that came as another kind of file needs a look, and the marker can open it" {
    printf '%%PDF\0' >../class/submission_1/thoughts.pdf
    rm ../class/submission_1/why.md
    regrade
    browse "$(rows '#missing')" "$(click '#missing a')" "$(text '#files a')"
    shows 'Ada|why.md|Essay|—' "$(cd regrade && echo class/ada-*/thoughts.pdf)"
}

@test "ids that differ only in their zeros each keep their own row" {
    exported 4 '2030-01-31 00:00:00' a d Eve:1
    put ../class/submission_4/why.md 'Essay 4'
    put hidden/marks.csv student,step,score 001,essay,4 1,essay,2
    regrade
    browse key:/ type:eve key:Enter "$RETYPE" type:3 "${SAVED[@]}"
    regrade
    is "$(tail -n +2 hidden/marks.csv | cut -d , -f 1-3 | xargs)" '001,essay,4 1,essay,3'
}
