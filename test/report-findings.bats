#!/usr/bin/env bats
# What the report says needs a look.
load helpers
load report

setup_file() {
    grade_four_students
}

@test "a forged claim is listed, and a modest or true one is not" {
    four_students
    put ../class/Dev/submitted_results.json \
        '{"tests": [{"name": "Part one", "score": 2}, {"name": "Part two", "score": 4}]}'
    put ../class/Ada/submitted_results.json '{"tests": [{"name": "Part one", "score": 1}]}'
    regrade
    browse "$(rows '#claims')" key:/ type:claimed "$(rows '#students')"
    shows 'Dev|Part two|4|0|+4' 'Dev|2|2|0|claimed more'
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
    browse "$(rows '#faults')" "$(text '#figures dd:not(.hint)')" "$(rows '#students')" \
        "$(text '#findings')"
    has 'Ben|Part one: the checker' "${lines[0]}"
    has '|6|graded/ben-' "${lines[0]}"
    is "${lines[1]}" '4|4 / 7|3 / 7|2 to 7|1|1'
    has 'Ben|—|—|4|fault'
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
    browse "$(text '#findings > .hint')" "$(text '#refusals a')" "$(rows '#remarks')"
    has 'identical submissions' "${lines[0]}"
    is "${lines[1]}" 'Lost 1|Lost 2'
    has stray.txt
}

@test "late work is listed with how late it is and its cost, even where that is nothing" {
    quiz_lab $'LATE_PENALTY = 10\nDUE = 2030-01-31T16:00:00-08:00\nEXTENSIONS = more.csv'
    put more.csv '3,2030-02-02 09:30 +0930'
    exported 1 '2030-02-01 00:00:00' 'a b c' 'd e' Ada:1
    exported 2 '2030-02-01 00:00:01' none nothing Ben:2
    exported 3 '2030-02-03 03:05:00' 'a b' 'e d' Cy:3 Dee:4
    regrade
    browse "$(rows '#late')" key:/ type:late "$(text '#students td .tag')" \
        "$(click '#late a' Cy)" "$(text '#view')"
    has 'Cy, Dee|Feb 2, 2030, 7:05 PM PST|Feb 1, 2030, 4:00 PM PST|1 d 3 h 5 min|-1.2|4.8
Ben|Jan 31, 2030, 4:00 PM PST|Jan 31, 2030, 4:00 PM PST|1 min|0|0
late|late -1.2'
    has 'Late penalty-1.22 day(s) late: 20% of the 6 points earned.'
    regrade 0 LATE_PENALTY=
    browse "$(text '#late td:is(:first-child, .number)')"
    shows 'Cy, Dee|1 d 3 h 5 min|0|6|Ben|1 min|0|0'
    regrade 0 LATE_PENALTY= DUE= EXTENSIONS=
    browse "$(text '#findings > .hint')"
    has 'Late work is not known'
}

@test "work that Canvas calls late is listed, without a time" {
    quiz_lab
    put ../class/exampleada_LATE_11_901_one.txt a
    put ../class/exampleben_12_902_one.txt a
    regrade
    browse "$(rows '#late')"
    shows 'exampleada|—|—|unknown|0|1'
}

@test "a missing file needs a look, and is not a check" {
    four_students
    rm ../class/Ada/one.txt
    regrade
    browse "$(rows '#missing')" "$(text '#checks td:nth-child(2)')"
    shows 'Ada|one.txt|Part one|4' 'Has a|Has b|Has c|Has d|Has e'
}

@test "a refused upload shows the files that came" {
    four_students
    put ../class/Eve/essay.md 'the wrong homework'
    put ../class/Eve/notes.md 'and more of it'
    regrade
    browse "$(click '#refusals a')" "$(text .listing)"
    shows 'the wrong homework|and more of it'
}
