#!/usr/bin/env bats
# Finding students in the report, and the addresses of its views.
# shellcheck disable=SC2016 # the checker's variables and JavaScript's templates
load helpers
load report

setup_file() {
    grade_four_students
}

@test "a bar and a check each lead to their students, and the filter can be lifted" {
    four_students
    browse "$(focus .bin 'Part two: 4')" key:Enter "$(text '#students td a')" \
        "$(focus '#checks tr:nth-child(3) a')" key:Enter "$(text '#filter, #students td a')" \
        "$(click '#filter')" "$(text '#students td a')"
    shows 'Ada|Ben' 'Missed in Part one: Has c ✕|Ben|Chloé' 'Ada|Ben|Chloé|Dev'
}

@test "the keyboard alone searches, sorts, and goes from student to student" {
    four_students
    browse key:/ type:CHLOE "$(rows '#students')" key:Enter "$(text '#student-name')" key:Escape \
        document.activeElement.id
    shows 'Chloé|3|1|2|' Chloé search
    browse "$(focus '#students th button' Total)" key:Enter "$(text '#students td a')" \
        key:Tab key:Tab key:Tab key:Tab key:Enter key:j key:j key:k \
        "$(text '#student-name, #student-place')" \
        key:Escape "$(focus '#students th button' Total)" key:Enter "$(text '#students td a')"
    shows 'Dev|Chloé|Ben|Ada' 'Chloé|2 of 4' 'Ada|Ben|Chloé|Dev'
}

@test "a student's address survives a reload, Back and Forward, and can be passed on" {
    four_students
    local showing="[document.title, document.getElementById('class').hidden].join()"
    browse "$(click '#students a' Ben)" location.hash go:0 "$showing" key:j "$showing" \
        go:-1 "$showing" go:-1 "$showing" go:2 "$showing"
    local address=${lines[0]}
    shows "$address" {Ben,Chloé,Ben}' · quiz,true' 'quiz: class report,false' 'Chloé · quiz,true'
    run -0 python3 "$ROOT/test/tools/browse.py" "report.html$address" "$(text '#view h2')" \
        'open:report.html#student/%nobody' "$(text '#view h2')"
    shows Ben 'Not found'
}

@test "the search box and the list agree after Back, Forward and a reload" {
    four_students
    local state
    state="\`[\${search.value}] \${$(text '#students td a')}\`"
    browse "$(click 'nav a' Scores)" "$(click 'nav a' Students)" key:/ type:ben key:Enter \
        go:-1 "$state" go:-1 "$state" go:1 "$state" go:0 "$state"
    shows '[ben] Ben' '[] Ada|Ben|Chloé|Dev' '[ben] Ben' '[ben] Ben'
}

@test "a filter has an address, and does not narrow a later search" {
    four_students
    browse "$(click .bin 'Part two: 4')" go:0 "$(text '#students td a')" \
        key:/ type:dev "$(text '#filter:not([hidden]), #students td a')"
    shows 'Ada|Ben' Dev
}

@test "names are found as people type them, the exact one first" {
    quiz_lab
    local name actions=()
    for name in 'Dana Mock' 'Dana Amock' "Pat O'Example" "Kit D’Example" 'Đặng Mẫu' 'Søren Prøve' \
        'Al Lin' 'Bo Li' 'Li Bo'; do
        put "../class/$name/other.bin" x
    done
    regrade
    for name in 'Mock, Dana' "o’example" "d'example" 'dang mau' soren li 'li bo'; do
        actions+=('search.select()' "type:$name" "$(text '#students td a')")
    done
    browse "$(click '#students th button' Student)" "${actions[@]}"
    shows 'Dana Mock|Dana Amock' "Pat O'Example" "Kit D’Example" 'Đặng Mẫu' 'Søren Prøve' \
        'Bo Li|Li Bo|Al Lin' 'Li Bo|Bo Li'
}

@test "pages hold everyone once, and the page, order and scroll are kept while a student is open" {
    four_students
    python3 "$ROOT/test/tools/enlarge.py" regrade large 120
    run -0 grade-report -o report.html large
    local next place
    next=$(click '#students .controls button' Next) place=$(text '#students [role=status]')
    browse "$(text '#students td a')" "$next" "$(text '#students td a')" "$next" "$next" \
        "$(text '#students td a')"
    is "${output//|/$'\n'}" "$(printf 'Student %s\n' {0..119})"
    browse "$(click '#students th button' ID)" "$(click '#students th button' ID)" "$next" \
        "$(focus '#students td a' 'Student 20')" scrollY key:Enter scrollY key:j \
        "$(text '#student-name, #student-place')" key:Escape scrollY "$place" go:0 "$place" \
        "$(text '#students tr:first-child td a')"
    ((lines[0] > 0))
    shows "${lines[0]}" 0 'Student 19|101 of 120' "${lines[0]}" '51–100 of 120'{,} 'Student 69'
}

@test "on a phone the totals are on screen, and nothing is wider than it" {
    quiz_lab $'one.title = Characteristically long title\ntwo.title = Another unabbreviated title'
    exported 1 '2030-02-01 00:00:00' "a $(printf %0200d 0)" d \
        Wolfeschlegelsteinhausenberger:12345678
    regrade
    local fits='document.documentElement.scrollWidth <= 390'
    browse width:390 "$fits" \
        "document.querySelector('#students td b').getBoundingClientRect().right < 390" \
        key:/ key:Enter "$fits"
    shows True True True
}
