#!/usr/bin/env bats
load helpers
load downloads

from_canvas() {
    zip_of download.zip leeann_101_1_a.c leeann_102_2_a.c kimbo_103_3_a.c
    graded download.zip "${1:-4 3.5}" "${2:-0 0}" "${3:-4 6}"
}

from_moodle() {
    zip_of download.zip {'Ann Lee_7','Ann Lee_8'}_assignsubmission_file/a.c
    graded download.zip '4 3.5' '1 1'
}

from_gradescope() {
    submission 1 Ann 0042 ann@example.edu 'Zoë' 101 zoe@example.edu
    submission 2 Bob '' Bob@Example.edu
    graded download '4 3.5' '1 1'
}

canvas_gradebook() {
    put book.csv 'Student,ID,SIS User ID,SIS Login ID,Section,lab1 (55),Quiz (56),Final Score' \
        '    Points Possible,,,,,10.00,5.00,(read only)' \
        '"Lee, Ann",101,0042,ann@example.edu,A,,4.00,80.00' \
        '"Lee, Ann",102,101,zoe@example.edu,A,9.00,"",' \
        '"Kim, Bo",103,0044,bob@example.edu,A,1.00, EX ,'
}

# The lab's column of canvas_gradebook. Each name there holds a comma.
filled() {
    tail -n +3 <<<"$output" | cut -d, -f7 | paste -sd'|'
}

@test "the sheet has a row for each person of a group, and ids keep their zeros" {
    from_gradescope
    book -0
    prints id,name,build,run,total,status 0042,Ann,4,3.5,7.5,graded 101,Zoë,4,3.5,7.5,graded \
        Bob@Example.edu,Bob,1,1,2,graded
    grade-book -o out.csv regrade
    is "$(<out.csv)" "$output"
}

@test "a fault and an unfinished regrade are empty cells, and an adjustment makes a row add up" {
    from_canvas '4 error' pending '4 6 7.5'
    book -0
    prints id,name,build,run,adjustment,total,status 101,leeann,4,,,,fault \
        102,leeann,,,,,pending 103,kimbo,4,6,-2.5,7.5,graded
}

@test "a step that was added since a student was graded is not a zero" {
    from_moodle
    touch regrade/unplanned
    sed -i 's/6}/&, {"name": "new", "points": 1}/' regrade/lab.json
    book -0
    prints id,name,build,run,new,total,status '7,Ann Lee,,,,,pending' '8,Ann Lee,,,,,pending'
}

@test "no name or id can become a formula, whichever delimiter the spreadsheet expects" {
    zip_of download.zip '=1+1/a' '@A1/a' '-2/a' ' +3/a' 'a;=1/a' 'b,"=1/a' Smith-Lee/a
    graded download.zip pending pending pending pending pending pending pending
    book -0
    is "$(sed '1d; s/,,,,pending//' <<<"$output")" "'=1+1,'=1+1
'@A1,'@A1
'-2,'-2
'+3,'+3
a;'=1,a;'=1
\"b,\"\"'=1\",\"b,\"\"'=1\"
Smith-Lee,Smith-Lee"
    graded download.zip '1 1' '1 1' '1 1' '1 1' '1 1' '1 1' '1 1'
    book -0 --format canvas --column '=Lab'
    has "Section,'=Lab"
    has "'@A1,,'@A1,'@A1,,"
}

@test "--format canvas puts Canvas's own ids under ID, and no empty cell, which would clear a grade" {
    from_canvas '4 3.5' '4 error'
    book -0 --format canvas --column 'Lab 1, again'
    prints 'Student,ID,Section,"Lab 1, again"' 'Points Possible,,,10' leeann,101,,7.5 kimbo,103,,10
    has 'leeann (102) is left out: there is no total (fault)'
    book -2 --format canvas --column 'Final Grade, part 1'
    has 'Canvas passes over a column with "Final Grade"'
}

@test "--format canvas puts Gradescope's ids under SIS User ID, and leaves out a repeated one" {
    submission 1 Ann 0042 ann@example.edu
    submission 2 Bob 7 bob@example.edu
    submission 3 Rob 7 rob@example.edu
    graded download '4 6' '1 1' '2 2'
    book -0 --format canvas
    prints 'Student,ID,SIS User ID,SIS Login ID,Section,lab1' 'Points Possible,,,,,10' \
        Ann,,0042,ann@example.edu,,10
    has 'Rob (7) is left out'
}

@test "--format canvas refuses Moodle's numbers" {
    from_moodle
    book -2 --format canvas
    has 'mean nothing to Canvas'
}

@test "--fill changes the lab's cells and no other byte" {
    from_canvas
    canvas_gradebook
    sed 's/A,,4/A,7.5,4/; s/A,9.00/A,0/; s/A,1.00/A,10/' book.csv >wanted.csv
    book -0 --fill book.csv -o book.csv
    has 'filled in 3 of 3 under "lab1 (55)"; 2 replaced a different grade'
    cmp book.csv wanted.csv
}

@test "--fill leaves the cell of a fault, an unfinished regrade and an excused student" {
    from_canvas '4 6' '4 error' pending
    canvas_gradebook
    sed -i 's/A,,4/A,EX,4/' book.csv
    book -0 --fill book.csv
    is "$output" "$(<book.csv)"
    has 'leeann (101) is excused'
    has 'leeann (102) has no total (fault)'
    has 'kimbo (103) has no total (pending)'
}

@test "--fill matches Gradescope by SIS id or address, never by Canvas's ID" {
    from_gradescope
    canvas_gradebook
    book -0 --fill book.csv
    is "$(filled)" '7.5|7.5|2'
    put book.csv Student,ID,Section,lab1 Ann,101,A,
    book -2 --fill book.csv
    has 'no column of SIS ids or email addresses'
}

@test "--fill reports who did not match, on either side" {
    from_canvas
    canvas_gradebook
    sed -i 's/,103,/,104,/' book.csv
    book -0 --fill book.csv
    is "$(filled)" '7.5|0|1.00'
    has 'kimbo (103) matches no row'
    has 'no submission: row 5 (Kim, Bo; 104)'
}

@test "--fill never guesses between two rows, or two submissions" {
    submission 1 Ann 1 bob@example.edu
    submission 2 Cy 3 cy@example.edu
    submission 3 Cyd 3 cyd@example.edu
    submission 4 Dee 4 dee@example.edu
    graded download '1 0' '2 0' '3 0' '4 0'
    put book.csv SID,Email,lab1 1,ann@example.edu, 2,bob@example.edu, 3,, 4,,
    book -0 --fill book.csv
    prints SID,Email,lab1 1,ann@example.edu, 2,bob@example.edu, 3,, 4,,4
    has 'Ann (1) could be row 2 or row 3'
    has 'Cyd (3) is not the only submission that fits row 4'
}

@test "--fill finds an id whose zeros a spreadsheet dropped, unless that leaves a doubt" {
    zip_of download.zip 0042/a 007/a 07/a 05/a 5/a
    graded download.zip '1 0' '2 0' '3 0' '4 0' '4 1'
    put book.csv 'ID number,lab1' 42.0, 7, '="05",' 5,
    book -0 --fill book.csv
    prints 'ID number,lab1' 42.0,1 7, '="05",4' 5,5
}

@test "--fill completes a Moodle worksheet, and tells two of one name apart" {
    from_moodle
    put book.csv 'Identifier,"Full name",Grade,"Maximum Grade","Feedback comments"' \
        '"Participant 8","Ann Lee",,100.00,"Two' 'lines, ""quoted"""' '"Participant 7","Ann Lee"'
    book -0 --fill book.csv
    prints 'Identifier,"Full name",Grade,"Maximum Grade","Feedback comments"' \
        '"Participant 8","Ann Lee",2,100.00,"Two' 'lines, ""quoted"""' \
        '"Participant 7","Ann Lee",7.5'
    has '"Grade" is out of 100.00, but the lab is out of 10'
}

@test "--fill keeps a German worksheet's mark, semicolons, decimal commas, CRLF and last line" {
    from_moodle
    local rows='\xef\xbb\xbfID;Name;Bewertung;Bestwertung\r\n'
    rows+='Teilnehmer/in7;Ann Lee;%b;10,00\r\n\r\n'
    printf '%b' "${rows/'%b'/}" 'Teilnehmer/in9;J\xf6rg;;10,00' >book.csv
    printf '%b' "${rows/'%b'/7,5}" 'Teilnehmer/in9;J\xf6rg;;10,00' >wanted.csv
    book -2 --fill book.csv
    has 'Name the one to fill with --column. Its headings are: ID | Name | Bewertung'
    book -0 --fill book.csv --column Bewertung -o out.csv
    cmp out.csv wanted.csv
}

@test "--fill goes by the sheet's own numbers for the decimal mark" {
    from_moodle
    put book.csv Identifier,Grade,Best 'Participant 7,,"10,00"'
    book -0 --fill book.csv
    has 'Participant 7,"7,5","10,00"'
    put book.csv 'sep=;' 'Identifier;Grade;Best' 'Participant 7;;10.00'
    book -0 --fill book.csv
    prints 'sep=;' 'Identifier;Grade;Best' 'Participant 7;7.5;10.00'
}

@test "--fill gives a Moodle group's total to each of its members, in any language" {
    zip_of download.zip {Red_7,'A team_8','Default group'}_assignsubmission_file/a.c
    graded download.zip '4 6' '1 1' '2 1'
    for headings in 'Identifier,Full name,Group' ID,Name,Gruppe; do
        put book.csv "$headings,Grade" 'Participant 7,Fred,A_team,' 'Participant 8,Bob,Red,' \
            'Participant 9,Cy,Red,' 'Participant 10,Di,Default group,' 'Participant 11,Red,Blue,'
        book -0 --fill book.csv --column Grade
        is "$(sed 1d <<<"$output" | cut -d, -f4 | paste -sd'|')" '2|10|10|3|'
        has 'no submission: row 6'
    done
    put book.csv Identifier,Group,Grade 'Participant 1,Red,' 'Participant 8,Default group,'
    book -0 --fill book.csv
    prints Identifier,Group,Grade 'Participant 1,Red,10' 'Participant 8,Default group,3'
    has 'A team (8) is the group of no row'
}

@test "--fill does not give a Moodle group's total to the participant with its number" {
    zip_of download.zip {Red_7,Bob_8}_assignsubmission_file/a.c
    graded download.zip '4 6' '1 1'
    put book.csv 'Identifier,Full name,Grade' 'Participant 7,Fred Lee,' 'Participant 8,"Öz, BOB",'
    book -0 --fill book.csv
    prints 'Identifier,Full name,Grade' 'Participant 7,Fred Lee,' 'Participant 8,"Öz, BOB",2'
    has 'Red (7) has the number of row 2, but the name of another'
}

@test "--fill gives Moodle no total that it would skip unnoticed" {
    zip_of download.zip {Ann_7,Bob_8,Cy_9}_assignsubmission_file/a.c
    graded download.zip '4 6 11' '0 0' '4 4'
    put book.csv 'Identifier,Grade,Maximum grade,Grade can be changed' \
        'Participant '{7,8}',,10.00,Yes' 'Participant 9,1,10.00,No'
    book -0 --fill book.csv
    is "$(sed 1d <<<"$output" | cut -d, -f2 | xargs)" '10 0 1'
    has 'Ann (7) has 11, and gets 10'
    has 'Cy (9) has a grade that is locked'
    has 'row 3 (Bob (8)) has 0'
    put book.csv 'ID;Bewertung;Bestwertung' 'Teilnehmer/in7;;5,00'
    book -2 --fill book.csv --column Bewertung -o out.csv
    has "Ann (7) has 11, which Moodle would skip. Set the assignment's maximum grade to 10"
    put book.csv Identifier,Grade,Scale 'Participant 7,,"Fail' 'Pass"'
    book -2 --fill book.csv -o out.csv
    has 'graded on a scale'
    [ ! -e out.csv ]
}

@test "an anonymous Canvas download gets no sheet, and is told why" {
    zip_of download.zip anon_aB3xQ_1_a.c
    graded download.zip '4 6'
    canvas_gradebook
    book -2 --fill book.csv
    has 'no grades while grading is anonymous'
    book -2 --format canvas
    has 'no grades while grading is anonymous'
}

@test "--fill takes an anonymous Moodle download into a worksheet with names" {
    zip_of download.zip Participant_7_assignsubmission_file/a.c
    graded download.zip '4 6'
    put book.csv 'Identifier,Full name,Grade' 'Participant 7,Ann Lee,'
    book -0 --fill book.csv
    prints 'Identifier,Full name,Grade' 'Participant 7,Ann Lee,10'
}

@test "--fill refuses a Moodle download with a sheet that lacks its numbers" {
    from_moodle
    put book.csv 'First name,ID number,lab1' Ann,7,
    book -2 --fill book.csv
    has "no column of Moodle's participant numbers"
}

@test "--match names the column of ids, under a title and in any order" {
    from_gradescope
    put book.csv lab1,, '' Mark,Who,Number ,Ann,0042
    book -0 --fill book.csv --column mark --match Number
    prints lab1,, '' Mark,Who,Number 7.5,Ann,0042
}

@test "--fill refuses a column that is doubtful, read only, or the ids themselves" {
    from_canvas
    canvas_gradebook
    book -2 --fill book.csv --column 'Final Score'
    has 'read only'
    book -2 --fill book.csv --column ID
    has 'to tell the students apart'
    sed -i s/Quiz/lab1/ book.csv
    book -2 --fill book.csv
    has 'more than one column "lab1"'
    book -0 --fill book.csv --column 'lab1 (55)'
    is "$(filled)" '7.5|0|10'
}

@test "--fill writes nothing when nobody matches, or the file is no CSV" {
    from_canvas
    put book.csv Student,ID,Section,lab1 Ann,5,A,
    book -2 --fill book.csv -o out.csv
    has 'nobody in the regrade matches'
    echo '"Lee,101,A,' >>book.csv
    book -2 --fill book.csv -o out.csv
    has 'row 3: a quote is never closed'
    book -2 --fill download.zip -o out.csv
    has 'Save it as CSV'
    [ ! -e out.csv ]
}

@test "a missing regrade and options that do not go together are refused" {
    book -2
    has 'make regrade'
    book -2 --format moodle
    has 'the only --format is canvas'
    book -2 --format canvas --fill book.csv
    has 'not both'
    book -2 --column Lab
    has 'goes with'
}

@test "a real regrade of a Canvas download reaches the gradebook" {
    new_lab lab1 <<'MAKE'
STEPS = answer
answer.points = 10
answer.starts_from = answer.txt
answer.evaluate = grade-assert that 10 Right -- grep -q 42 work/answer.txt
MAKE
    put ../download/leeann_101_1_answer-1.txt 42
    put ../download/leeann_LATE_102_2_answer.txt 41
    ln -s leeann_101_1_answer-1.txt ../download/kimbo_103_3_answer.txt
    run -0 make regrade CLASS=../download
    is "$(sed 1d regrade/grades.csv)" \
        $'103,kimbo,0,0,refused\n101,leeann,10,10,graded\n102,leeann,0,0,graded'
    canvas_gradebook
    book -0 --fill book.csv
    is "$(filled)" '10|0|0'
}
