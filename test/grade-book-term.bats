#!/usr/bin/env bats
# grade-book on several labs' regrades.
load helpers
load downloads

# lab NAME FILE... -- MARKS...: its regrade, in NAME/.
lab() {
    local name=$1 files=()
    while shift && [[ $1 != -- ]]; do files+=("$1"); done
    zip_of download.zip "${files[@]}"
    LAB=$name graded download.zip "${@:2}"
}

@test "several labs give a row a person and a column a lab, and say why a cell is empty" {
    lab lab1 leeann_101_1_a.c leeann_102_2_a.c -- '4 6' '4 error'
    lab lab2 kimbo_103_3_a.c parkann_102_4_a.c -- '1 1' '0 0'
    book -0 lab1 lab2
    prints id,name,lab1,lab2,notes '101,leeann,10,,lab2 absent' '102,leeann,,0,lab1 fault' \
        '103,kimbo,,2,lab1 absent'
    has 'leeann (102) has no total for lab1 (fault)'
}

@test "one roster joins Moodle, Canvas, Gradescope and repositories, whatever their numbers" {
    put people.csv 'id,name,email,account,canvas id,lab1 participant,lab4 group' \
        '7,Ann Lee,ann@example.edu,ann,8,Participant 9,red' '8,Ann Lee,lee@example.edu,al,9,7,red' \
        '9,Bo Kim,,,,,'
    export PEOPLE=people.csv
    lab lab1 'Ann Lee_'{7,9}_assignsubmission_file/a.c -- '1 0' '2 0'
    lab lab2 leeann_8_1_a.c leeann_9_2_a.c -- '3 0' '4 0'
    submission 1 Annie '' ANN@example.edu
    LAB=lab3 graded download '4 1'
    lab lab4 lab4-red/a.c -- '4 2'
    book -0 lab{1,2,3,4}
    prints id,name,lab1,lab2,lab3,lab4,notes '8,Ann Lee,1,4,,6,lab3 absent' '7,Ann Lee,2,3,5,6,' \
        '9,Bo Kim,,,,,lab1 absent | lab2 absent | lab3 absent | lab4 absent'
}

@test "equal names, or numbers of different kinds, join nobody" {
    lab lab1 Ann_7_assignsubmission_file/a.c -- '1 0'
    lab lab2 Ann_7_assignsubmission_file/a.c -- '2 0'
    lab lab3 Ann_7_1_a.c -- '3 0'
    lab lab4 7/a.c -- '4 0'
    for pair in 'lab1 lab2' 'lab1 lab3' 'lab3 lab4'; do
        book -2 "${pair% *}" "${pair#* }"
        has "nobody of ${pair#* } has an id or address that the labs before it have"
        has ROSTER
    done
}

@test "an address joins someone who had no id, but never two ids" {
    submission 1 Ann '' ann@example.edu
    LAB=lab1 graded download '1 0'
    for number in 2 3; do
        rm -r download
        submission 1 Ann "00$number" ann@example.edu
        LAB=lab$number graded download "$number 0"
    done
    book -0 lab1 lab2
    prints id,name,lab1,lab2,notes 002,Ann,1,2,
    book -2 lab1 lab2 lab3
    has 'Ann (003) of lab3 may or may not be Ann (002)'
}

@test "two submissions of one person give no total, and one lab twice is refused" {
    lab lab1 ann/a.c ann.zip -- '1 0' '2 0'
    lab lab2 ann/a.c -- '3 0'
    book -0 lab1 lab2
    prints id,name,lab1,lab2,notes 'ann,ann,,3,lab1 more than one submission'
    book -2 lab2 lab2
    has 'two of the folders are regrades of lab2'
    book -2 --format canvas lab1 lab2
    has "take one regrade's folder"
}
