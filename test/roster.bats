#!/usr/bin/env bats
# A roster file: who is behind each folder, number and group of a download.
# shellcheck disable=SC2016 # the dollars are make's
load helpers
load downloads

# identify STATUS NAME...: splits a download of those files with people.csv.
identify() {
    zip_of download.zip "${@:2}"
    run "$1" grade-split -o class --roster people.csv --name lab1 download.zip
}

# people_are MEMBER...: each as its people's ids.
people_are() {
    is "$(jq -r '.members[] | [.people[].id] | join("+")' class/roster.json | xargs)" "$*"
}

classroom() {
    put people.csv '"identifier","github_username","github_id","name","group_name"' \
        '"0042","Ann","7","Ann Lee","Team 2"' '"bo@example.edu","mary-ann","8","","Team 2"' \
        '"0044","cy","9","Cy Öz",""' '"0045","","","",""'
}

@test "GitHub Classroom's roster names the people behind repositories, and both sides' strays" {
    classroom
    identify -0 hw-{ann,mary-ann,jo-ann,7,cy}/a.c
    people_are 0042 bo@example.edu hw-jo-ann hw-7 0044
    has 'hw-jo-ann is not in the roster file'
    has '0045 handed in nothing'
    is "$(jq -r '.members[1].people[0].email' class/roster.json)" bo@example.edu
}

@test "a group's repository is each member's" {
    classroom
    identify -0 lab1-team-2/a.c
    people_are 0042+bo@example.edu
}

@test "the end of a lone folder's name is not taken for an account" {
    classroom
    identify -2 lab1-jo-ann/a.c
    has 'names nobody of this download, such as lab1-jo-ann. Give it a column headed account'
    [ ! -e class ]
}

@test "a lab's own column stands in for the plain one" {
    put people.csv 'id,group,Lab 1 group,lab2 group' 1,red,blue,red 2,blue,blue,red 3,red,,blue
    identify -0 blue/a.c 3/a.c
    people_are 1+2 3
}

@test "a roster reads the same as spreadsheets save it" {
    printf '%b\r\n' '\xef\xbb\xbfOur class;;' '' 'Account ;First name;Last name;Student ID' \
        'ann;Ann;Lee;="0042"' ';;;' 'ann2;Ann;Lee;0042' " BO ;Bo;Kim;'007" >people.csv
    identify -0 ann2/a.c bo/a.c
    people_are 0042 007
    is "$(jq -c '[.members[].people[].name, .absent]' class/roster.json)" '["Ann Lee","Bo Kim",null]'
}

@test "a roster that leaves a doubt is refused, with its cause" {
    put people.csv id,name,account 1,Ann,ann 2,Anne,ann
    identify -2 ann/a.c
    has 'the submission of ann could be that of Ann (1), or of Anne (2)'
    put people.csv id,name,account 1,Ann,ann 1,Bo,bo
    identify -2 ann/a.c
    has 'row 3 has the id of row 2, 1, but is someone else'
    put people.csv id,account,group 1,red, 2,bo,red
    identify -2 red/a.c
    has 'or of the group of that name'
    put people.csv id,account 1.23457E+11,ann
    identify -2 ann/a.c
    has 'row 2: a spreadsheet has rounded the id'
    put people.csv 1,ann
    identify -2 ann/a.c
    has 'no column that identifies people'
}

@test "Canvas's gradebook is a roster, and a group's total reaches each member's row" {
    put people.csv 'Student,ID,SIS User ID,SIS Login ID,Section,group,lab1 (55)' \
        '    Points Possible,,,,,,10' '"Lee, Ann",101,102,ann@example.edu,A,Team 1,' \
        '"Kim, Bo",102,0043,bo@example.edu,A,Team 1,' '"Oz, Cy",103,0044,cy@example.edu,A,,'
    zip_of download.zip team1_102_1_a.c ozcy_103_2_a.c
    PEOPLE=people.csv graded download.zip '4 6' '1 1'
    book -0 --fill people.csv
    is "$(sed '1,2d; s/.*,//' <<<"$output" | xargs)" '10 10 2'
    book -0 --format canvas
    has '"Lee, Ann",101,102,ann@example.edu,,10'
    identify -2 team1_103_1_a.c
    has 'or of a group that they are not in'
}

@test "Moodle's worksheet is a roster, where a group's number is nobody's" {
    put people.csv 'Identifier,Full name,Email address,Group,Grade' \
        'Participant 7,Ann Lee,ann@example.edu,Blue,' 'Participant 8,Bo Kim,bo@example.edu,Red,'
    identify -0 {Red_7,Green_8}_assignsubmission_file/a.c
    people_are bo@example.edu 8
    identify -0 {'Kim Bo_8','Ann Lee_7'}_assignsubmission_file/a.c
    people_are bo@example.edu ann@example.edu
    identify -0 Participant_{8,7}_assignsubmission_file/a.c
    people_are bo@example.edu ann@example.edu
}

# class_lab ROSTER
class_lab() {
    new_lab lab1 <<'MAKE'
STEPS = answer
answer.points = 10
answer.starts_from = answer.txt
answer.uses = checks/
answer.evaluate = grade-assert that 10 Right -- grep -q 42 work/answer.txt
MAKE
    put partial/answer.txt TODO
    put solution/answer.txt 42
    put ../download/lab1-ann/answer.txt 42
    put ../download/lab1-team-2/answer.txt 41
    put checks/notes.txt 'For the checker'
    put "$1" id,name,account,group '0042,Ann Lee,ann,' '43,Bo Kim,,Team 2' \
        '44,Cy Oz,,Team 2' '45,Di Ray,di,'
}

@test "ROSTER reaches the gradebook, marks, feedback and report, and grades nobody again" {
    class_lab "hidden/our \$class.csv"
    run -0 make regrade CLASS=../download
    sed -i '1i ROSTER = hidden/our $$class.csv' Makefile
    run -0 make regrade CLASS=../download
    has 'Grading 0; 2 are up to date'
    put hidden/marks.csv student,step,score 0042,answer,9
    run -0 make regrade CLASS=../download MARKS=hidden/marks.csv
    is "$(sed 1d regrade/grades.csv | cut -d, -f1-5)" "$(printf '%s\n' '0042,Ann Lee,9,9,graded' \
        '43,Bo Kim,0,0,graded' '44,Cy Oz,0,0,graded' '45,Di Ray,,,absent')"
    has 'lab1: Bo Kim, Cy Oz' "$(cat regrade/feedback/lab1team2-*)"
    has 'Di Ray (45) handed in nothing' "$(<regrade/report.html)"
}

@test "the roster reaches no handout or autograder" {
    class_lab checks/people.csv
    run -0 make handout autograder ROSTER=checks/people.csv
    run -1 grep -r 'Di Ray' handout autograder_build/lab
    run -2 make handout ROSTER=checks/people.csv PUBLISH=checks/people.csv
    has "handout.zip would hold the class's roster"
}
