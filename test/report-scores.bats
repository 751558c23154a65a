#!/usr/bin/env bats
# The report's figures, histograms and table of checks.
# shellcheck disable=SC2016 # the checker's variables and JavaScript's templates
load helpers
load report

setup_file() {
    grade_four_students
}

@test "the figures and histograms count each student once" {
    four_students
    browse document.title "$(text '#figures dd')" "$(text '.histogram .hint:first-of-type')" \
        "Array.from(document.querySelectorAll('a.bin'), (bin) => bin.title).join('\n')"
    local mean='4.5 / 7|standard deviation 2.06' median='4.5 / 7|middle half 2.75 to 6.25'
    shows 'quiz: class report' "4|from 4 students|$mean|$median|2 to 7|1|0" \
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

@test "a self-reported step is marked, and stays out of the checks" {
    quiz_lab 'SELF_REPORTED = two'
    hands_in Ada a anything
    put ../class/Ada/submitted_results.json '{"tests": [{"name": "Part two", "score": 4}]}'
    regrade
    browse "$(text '#findings')" "$(rows '#checks')" key:/ key:Enter "$(text '#view summary')"
    has 'Self-reported, so not re-run: Part two.'
    has 'Part two4 / 4self-reported'
    lacks 'Part two|'
}

@test "a pair is one submission from two students, and the page says when it was regraded" {
    quiz_lab
    exported 1 '2030-02-01 00:00:00' a d Ada:1 Ben:2
    exported 2 '2030-02-01 00:00:00' b d Cy:3
    local before=$EPOCHSECONDS
    regrade
    (($(jq .date regrade/lab.json) >= before))
    jq '.date = 1896134400' regrade/lab.json >lab.json && mv lab.json regrade
    run -0 grade-report -o report.html
    browse "$(text '#figures > :first-child dd, #date')"
    shows 'Regraded Jan 31, 2030, 4:00 PM PST|2|from 3 students'
}
