#!/usr/bin/env bats
# The page, made from real regrades of invented students and read in headless Chromium.
# shellcheck disable=SC2016 # the checker's variables and JavaScript's templates
load helpers

# A quiz: each check passes if its word is in the student's file. "crash" breaks the checker.
quiz_lab() {
    new_lab <<END
LAB = quiz
STEPS = one two
one.title = Part one
one.points = 3
one.starts_from = one.txt
one.accepts = extra/*
one.outputs = plot.svg
one.evaluate = sh checks/words.sh one.txt 1 a b c
two.title = Part two
two.points = 4
two.starts_from = two.txt
two.evaluate = sh checks/words.sh two.txt 2 d e
${1-}
END
    put partial/one.txt TODO
    put partial/two.txt 'TODO too'
    put checks/words.sh <<'END'
file=given/$1 worth=$2
shift 2
! grep -q crash "$file" || exit 3
! grep -q draw "$file" || echo '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>' \
    >work/plot.svg
for word; do
    grade-assert that "$worth" "Has $word" --note "saw $(head -c 200 "$file")" -- \
        grep -qw "$word" "$file"
done
exit 0
END
}

# hands_in NAME ONE TWO
hands_in() {
    put "../class/$1/one.txt" "$2"
    put "../class/$1/two.txt" "$3"
}

# regrade [STATUS]
regrade() {
    run "-${1:-0}" make -j2 regrade CLASS=../class
    run -0 grade-report -o report.html
}

browse() {
    run -0 python3 "$ROOT/test/tools/browse.py" report.html "$@"
}

# These three print actions for browse.
rows() {
    printf %s "Array.from(document.querySelectorAll('$1 tbody tr'), (row) =>
        Array.from(row.cells, (cell) => cell.textContent).join('|')).join('\\n')"
}

text() {
    echo "Array.from(document.querySelectorAll('$1'), (each) => each.textContent).join('|')"
}

# focus SELECTOR [START]: the first whose text or label starts so.
focus() {
    echo "Array.from(document.querySelectorAll('$1'))
        .find((each) => (each.ariaLabel ?? each.textContent).startsWith('${2-}')).focus()"
}

# shows LINE...: the last run printed exactly these.
shows() {
    is "$output" "$(printf '%s\n' "$@")"
}

#          a b c  d e  total
# Ada      1 1 1  2 2  7
# Ben      1 1 0  2 2  6
# Chloé    1 0 0  2 0  3
# Dev      1 0 1  0 0  2
setup_file() {
    cd "$BATS_FILE_TMPDIR" && quiz_lab
    hands_in Ada 'a b c draw' 'd e'
    hands_in Ben 'a b' 'e d'
    hands_in Chloé a d
    hands_in Dev 'a c' none
    regrade
}

four_students() {
    cp -R "$BATS_FILE_TMPDIR"/{lab,class} . && cd lab || return
}

@test "the figures and histograms count each student once" {
    four_students
    browse document.title "$(text '#figures dd')" "$(text '.histogram .hint:first-of-type')" \
        "Array.from(document.querySelectorAll('button.bin'), (bin) => bin.title).join('\n')"
    shows 'quiz: class report' '4|4.5 / 7|4.5 / 7|1|0' \
        'mean 4.5 · median 4.5|mean 2 · median 2|mean 2.5 · median 3' \
        'Total: '{'2 to under 3','3 to under 4','6 to under 7','7 or more'}', 1 submission' \
        'Part one: '{'1 to under 2, 1 submission','2 to under 3, 2 submissions'} \
        'Part one: 3 or more, 1 submission' \
        'Part two: '{'0 to under 1','2 to under 3'}', 1 submission' \
        'Part two: 4 or more, 2 submissions'
}

# Each check against the rest of the total, as products / sqrt(squares * squares):
#   b  1 1 0 0 against 6 5 3 2:  3 / sqrt(1 * 10)       =  0.95
#   c  1 0 0 1 against 6 6 3 1: -1 / sqrt(1 * 18)       = -0.24
#   d  1 1 1 0 against 5 4 1 2:  1 / sqrt(0.75 * 10)    =  0.37
#   e  1 1 0 0 against 5 4 3 2:  2 / sqrt(1 * 5)        =  0.89
@test "pass rates and discrimination are those worked out by hand, without faults or idlers" {
    four_students
    hands_in Eve crash 'd e'
    hands_in Fay TODO 'TODO too'
    regrade 2
    browse "$(rows '#checks')"
    shows 'Part one|Has a|4|0|100%|100%|—' 'Part one|Has b|4|2|50%|50%|0.95' \
        'Part one|Has c|4|2|50%|50%|-0.24' 'Part two|Has d|4|1|75%|75%|0.37' \
        'Part two|Has e|4|2|50%|50%|0.89'
}

@test "partial credit is not a pass, and two checks of one name stay two" {
    quiz_lab 'two.evaluate = sh checks/part.sh'
    put checks/part.sh 'grade-assert fraction "$(cat given/two.txt)" 2 Close' \
        'grade-assert fraction 1 2 Close'
    hands_in Ada 'a b' 1
    hands_in Ben a 0.5
    regrade
    browse "$(rows '#checks')"
    has $'Part two|Close|2|1|50%|75%|1.00\nPart two|Close (2)|2|0|100%|100%|—'
}

@test "a bar and a check each lead to their students, and the filter can be lifted" {
    four_students
    browse "$(focus .bin 'Part two: 4')" key:Enter "$(text '#students .link')" \
        "$(focus '#checks tr:nth-child(3) .link')" key:Enter "$(text '#filter, #students .link')" \
        key:Tab key:Enter "$(text '#students .link')"
    shows 'Ada|Ben' 'Missed: Has c ✕|Ben|Chloé' 'Ada|Ben|Chloé|Dev'
}

@test "the keyboard alone searches, sorts, and goes from student to student" {
    four_students
    browse key:/ type:CHLOE "$(rows '#students')" key:Enter "$(text '#student-name')" key:Escape \
        document.activeElement.id
    shows 'Chloé|1|2|3|' Chloé search
    browse "$(focus '#students th button' Total)" key:Enter "$(text '#students .link')" \
        key:Tab key:Tab key:Enter key:j key:j key:k "$(text '#student-name, #student-place')" \
        key:Escape "$(focus '#students th button' Total)" key:Enter "$(text '#students .link')"
    shows 'Dev|Chloé|Ben|Ada' 'Chloé|2 of 4' 'Ada|Ben|Chloé|Dev'
}

@test "a student opens to their feedback, their source and the re-run's picture" {
    four_students
    browse key:/ key:Enter "$(text 'dialog figcaption, .listing pre:last-child')" \
        "document.images[0].decode().then(() => document.images[0].naturalWidth)" \
        key:j "$(text '#student-body')" document.images.length
    has $'plot.svg from the re-run|a b c draw|d e\n40\n'
    has '✗ (0/1) Has c — saw a b'
    is "${lines[-1]}" 0
}

@test "a forged claim is listed, and a modest or true one is not" {
    four_students
    put ../class/Dev/submitted_results.json \
        '{"tests": [{"name": "Part one", "score": 2}, {"name": "Part two", "score": 4}]}'
    put ../class/Ada/submitted_results.json '{"tests": [{"name": "Part one", "score": 1}]}'
    regrade
    browse "$(rows '#claims')" key:/ type:claimed "$(rows '#students')"
    shows 'Dev|Part two|4|0|+4' 'Dev|2|0|2|claimed more'
}

@test "a self-reported step is marked, and stays out of the checks" {
    quiz_lab 'SELF_REPORTED = two'
    hands_in Ada a anything
    put ../class/Ada/submitted_results.json '{"tests": [{"name": "Part two", "score": 4}]}'
    regrade
    browse "$(text '#findings')" "$(rows '#checks')" key:/ key:Enter "$(text 'dialog summary')"
    has 'Self-reported, so not re-run: Part two.'
    has 'Part two4 / 4self-reported'
    lacks 'Part two|'
}

@test "a mended checker shows whose score moved, also where the total did not" {
    four_students
    browse "$(text '#findings')"
    has 'There is no earlier regrade to compare with.'
    sed -i 's/1 a b c/1 a b z/' Makefile
    hands_in Ben z 'e d'
    hands_in Chloé 'a b z' nothing
    hands_in Eve a e
    regrade
    browse "$(rows '#changes')"
    shows 'Ada|7|6|-1|Part one: 3 → 2' 'Ben|6|5|-1|Part one: 2 → 1' 'Dev|2|1|-1|Part one: 2 → 1' \
        'Chloé|3|3|0|Part one: 1 → 3; Part two: 2 → 0'
}

@test "a fault is not a zero: it has a cause and a last good total, and is in no average" {
    four_students
    hands_in Ben crash 'e d'
    regrade 2
    browse "$(rows '#faults')" "$(text '#figures dd')" "$(rows '#students')" "$(text '#findings')"
    has 'Ben|Part one: the checker' "${lines[0]}"
    has '|6|graded/ben-' "${lines[0]}"
    is "${lines[1]}" '4|4 / 7|3 / 7|1|1'
    has 'Ben|—|4|—|fault'
    has 'changed scores'
}

@test "a student whom the regrade did not reach is pending, not graded on old records" {
    four_students
    rm regrade/graded/ada-*/eval/.results.key
    run -0 grade-report -o report.html
    browse "$(rows '#faults')" "$(rows '#checks')"
    has 'Ada|the regrade did not finish'
    has 'Has a|3|0'
}

@test "copies are identical whatever their line ends, even where they score nothing" {
    four_students
    hands_in Eve $'\xef\xbb\xbfa b\r' $'e d\r'
    hands_in Fay wrong 'TODO too'
    hands_in Gus wrong ''
    hands_in Hal wrong other
    regrade
    browse "$(rows '#identical')"
    shows 'Ben · Eve|2|6' 'Fay · Gus|2|0'
}

@test "templates, blank files and empty uploads are nobody's copy" {
    quiz_lab $'STEPS += style\nstyle.points = 1\nstyle.consumes = one.txt
style.evaluate = grade-assert zero 1 Tidy no'
    for twin in 1 2; do
        hands_in "Idle $twin" TODO 'TODO too'
        hands_in "Blank $twin" '' ' '
        put "../class/Half $twin/one.txt" TODO
        put "../class/Lost $twin/essay.doc" text
    done
    put ../class/stray.txt 'whose is this?'
    regrade
    browse "$(text '#findings > .hint')" "$(text '#refusals .link')" "$(rows '#remarks')"
    has 'identical submissions' "${lines[0]}"
    is "${lines[1]}" 'Lost 1|Lost 2'
    has stray.txt
}

@test "markup in names, feedback, files and pictures stays text" {
    quiz_lab
    local markup='</script><!--<script><img src=x onerror="document.title=1">{{script}}'
    hands_in '<b onclick=x>Mal & "co"' "$markup" $'caf\xe9 \e[31mred'
    put ../class/'<b onclick=x>Mal & "co"/extra/<i>.svg' \
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.document.title=2">
        <script>top.document.title=3</script></svg>'
    regrade
    run -0 iconv -f UTF-8 -t UTF-8 -o /dev/null report.html
    browse key:/ key:Enter "$(text '#student-name, figure b, dialog pre')" \
        'document.images[0].decode().then(() => document.title)' \
        "document.querySelectorAll('img, svg, i, [onclick], script:not([type])').length"
    has '<b onclick=x>Mal & "co"|'
    has "Has a — saw $markup"
    has "|1|$markup|1|caf� red"
    has 'extra/<i>.svg'
    has $'quiz: class report\n2'
}

@test "the page's policy refuses any script but its own, and anything from outside" {
    four_students
    sed -i 's|<main>|&<script>document.body.id = "ran"</script><img src="other.png">|' report.html
    run -1 python3 "$ROOT/test/tools/browse.py" report.html '`[${document.body.id}]`'
    has '[]' "${lines[0]}"
    has script-src
    has img-src
}

@test "what is too large, too many or not text is left out, and the page says so" {
    quiz_lab
    hands_in Ada a d
    hands_in Ben b d
    seq 20000 | put ../class/Ada/extra/long.txt
    head -c 1100000 /dev/zero >../class/Ada/extra/huge.png
    printf 'a\0b' >../class/Ada/extra/data.bin
    for number in {1..41}; do put "../class/Ben/extra/$number" "$number"; done
    regrade
    browse "$(text '#omissions li')" key:/ key:Enter "$(text '#student-body')"
    has '1 file, past the first 64 KiB|1 file, left out as a picture over 1024 KiB|'
    has "1 file, left out as neither text nor a picture|3 files, past a student's first 40"
    has /eval/.upload/extra/huge.png
    has $'\n12000\n'
    lacks $'\n19999\n'
}

@test "content that many students share is stored once" {
    four_students
    hands_in Eve 'a shared answer' 'a shared answer'
    hands_in Fay 'a shared answer' d
    regrade
    is "$(grep -c '>"a shared answer"<' report.html)" 1
}

@test "2,000 students with too much to embed share the room, and the table stays one page long" {
    four_students
    python3 "$ROOT/test/tools/enlarge.py" regrade large 2000 30000
    run -0 grade-report -o report.html large
    (($(wc -c <report.html) < 100 * 1024 * 1024))
    browse "document.querySelectorAll('#students tbody tr').length" \
        "$(focus '#students .controls button' Next)" key:Enter "$(text '#students [role=status]')" \
        key:/ 'type:student 1999' key:Enter "$(text '#student-name')" \
        "$(text '#omissions li')" "$(text '#student-body')"
    has $'50\n51–100 of 2000\nStudent 1999\n'
    has 'files, left out for lack of room'
    has 's1999 one.txt'
    rm -r large report.html
}

@test "the same regrade gives the same page, on standard output or from an installed copy" {
    four_students
    make -s -C "$ROOT" install PREFIX="$BATS_TEST_TMPDIR/prefix"
    "$BATS_TEST_TMPDIR/prefix/bin/grade-report" regrade >again.html
    run -0 cmp report.html again.html
}

@test "a device or stream named for the page is written to, not replaced" {
    four_students
    ln -s /dev/null nowhere
    run -0 grade-report -o nowhere regrade
    [[ -L nowhere ]]
    grade-report -o /dev/fd/7 regrade 7>again.html
    run -0 cmp report.html again.html
}

@test "a damaged record is named, and the earlier page is kept whole" {
    four_students
    cp report.html before.html
    echo '{' | tee regrade/graded/dev-*/eval/two.json
    run -2 grade-report -o report.html
    has 'eval/two.json is not valid JSON'
    run -0 cmp report.html before.html
    is "$(find . -name '.makegrade-*')" ''
}

@test "a folder that is no regrade, or two folders, are refused" {
    run -2 grade-report
    has "regrade is not a regrade's folder"
    run -2 grade-report a b
    has 'usage: grade-report'
}
