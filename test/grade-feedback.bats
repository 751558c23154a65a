#!/usr/bin/env bats
load helpers
load downloads

# packed LINE...: the zip holds exactly these, each as "NAME = TEXT".
packed() {
    is "$(unzip -Z1 back.zip | while read -r name; do echo "$name = $(unzip -p back.zip "$name")"; done)" \
        "$(printf '%s\n' "$@")"
}

# comment_of ROW: what Moodle would store from the last column of out.csv.
comment_of() {
    python3 -c 'import csv, sys; print(list(csv.reader(open("out.csv")))[int(sys.argv[1])][-1])' "$1"
}

@test "Canvas's zip names each student's own user and attachment, a text where there is one" {
    zip_of download.zip ann_LATE_101_{11_a.pdf,12_a.c} link_102_{13_a.c,14_notes.txt} \
        7_103_15_2_a.c
    graded download.zip '4 6' '1 1' '2 2'
    run -0 grade-feedback -o back.zip
    packed 'student_101_12_feedback.txt = For ann: 4 6' \
        'student_102_14_feedback.txt = For link: 1 1' 'student_103_15_feedback.txt = For 7: 2 2'
}

@test "Canvas shows feedback under the upload's name, so a zip is answered with a zip" {
    zip_of download.zip LATE_anon_aB3xQ_11_all.zip anon_Zk9Pq_12_a.pdf
    graded download.zip '4 6' '1 1'
    run -0 grade-feedback -o back.zip
    has 'anon_Zk9Pq will get the feedback as a.pdf'
    unzip -q back.zip
    is "$(unzip -p anon_aB3xQ_11_feedback.zip feedback.txt)" 'For anonab3xq: 4 6'
    is "$(<anon_Zk9Pq_12_feedback.txt)" 'For anonzk9pq: 1 1'
}

@test "whoever gets no file is reported, and a file that outlasted its total stays behind" {
    zip_of download.zip ann_1_11_a.c bo_2_12_a.c cy_3_text.html di_4_13_a.c
    graded download.zip '4 6' '4 error' '0 0' '1 1'
    rm regrade/feedback/di-*
    echo 'Well done.' >>"$(echo regrade/feedback/ann-*)"
    run -0 grade-feedback -o back.zip
    has 'no feedback for bo: there is no total (fault)'
    has 'no feedback for cy: Canvas takes no file for typed text'
    has 'no feedback for di: there is no regrade/feedback/di-'
    packed 'student_1_11_feedback.txt = For ann: 4 6' 'Well done.'
}

@test "Moodle's zip needs the worksheet, and bears the numbers that it confirms" {
    zip_of download.zip {Ann_7,Bo_8,Cy_9}_assignsubmission_file/a.c
    graded download.zip '4 6' '1 1' '2 2'
    run -2 grade-feedback -o back.zip
    has --worksheet
    put sheet.csv ID,Name Teilnehmer/in7,Ann Teilnehmer/in8,Di
    run -0 grade-feedback --worksheet sheet.csv -o back.zip
    has 'no feedback for Bo'
    has 'no feedback for Cy'
    is "$(unzip -Z1 back.zip | cut -d_ -f2-)" 7_assignsubmission_file_/feedback.txt
    is "$(unzip -p back.zip)" 'For ann: 4 6'
}

@test "a Moodle group's file bears its number, unless someone outside it has that too" {
    put sheet.csv 'Identifier,Full name,Group' 'Participant '{21,22}',,Red' 'Participant 7,Bo,Blue' \
        'Participant 8,Cy,Green' 'Participant 9,Di,Default group'
    zip_of download.zip {Red_7,Blue_30,Green_8,'Default group'}_assignsubmission_file/a.c
    put people.csv id,participant,group 1,21,Red 2,22,Red 3,7,Blue 4,8,Green
    for people in '' people.csv; do
        PEOPLE=$people graded download.zip '4 6' '1 1' '2 2' '3 3'
        run -0 grade-feedback --worksheet sheet.csv -o back.zip
        has "the participant who has this group's number. Use --fill"
        has 'no file for the default group'
        is "$(unzip -Z1 back.zip | cut -d_ -f2 | sort -n | xargs)" '8 30'
    done
}

@test "before Moodle 4.1 each of a group has a folder, and gets a file" {
    put sheet.csv 'Identifier,Full name,Group' 'Participant 21,Ann Lee,Red' 'Participant 22,Bo Kim,Red'
    zip_of download.zip Red-{'Ann Lee_21','Bo Kim_22'}_assignsubmission_file_/a.c
    graded download.zip '4 6' '4 6'
    run -0 grade-feedback --worksheet sheet.csv -o back.zip
    is "$(unzip -Z1 back.zip | cut -d_ -f2 | sort -n | xargs)" '21 22'
}

@test "an older split is told what Canvas needs" {
    zip_of download.zip ann_7_11_a.c
    graded download.zip '4 6'
    jq 'del(.members[] | .sender, .attachments)' regrade/class/roster.json >old.json
    mv old.json regrade/class/roster.json
    run -2 grade-feedback -o back.zip
    has 'on the download again'
}

@test "a class from elsewhere has no zip" {
    zip_of download.zip ann/a.c
    graded download.zip '4 6'
    run -2 grade-feedback -o back.zip
    has 'The files are in regrade/feedback'
    [ ! -e back.zip ]
}

@test "Moodle's comment is the feedback as text, for each member, beside the totals" {
    zip_of download.zip {Red_7,Blue_8}_assignsubmission_file/a.c
    graded download.zip '4 6' '4 error'
    put "$(echo regrade/feedback/red-*)" '</pre><b>"é" & \n' '=1'
    put sheet.csv 'Identifier,Group,Grade,Feedback comments' 'Participant '{1,2}',Red,,' \
        'Participant 7,Blue,3,Kept'
    grade-book --fill sheet.csv | grade-feedback --fill - -o out.csv
    is "$(comment_of 1)" '<pre>[Grading report]
&lt;/pre&gt;&lt;b&gt;&#34;&#xE9;&#34; &amp; &#92;n
&#61;1
[End of grading report]</pre>'
    is "$(comment_of 2)" "$(comment_of 1)"
    has 'Participant 2,Red,10,' "$(<out.csv)"
    is "$(tail -n 1 out.csv)" 'Participant 7,Blue,3,Kept'
}

@test "what staff wrote in a comment stays, and only the earlier feedback is replaced" {
    zip_of download.zip Ann_7_assignsubmission_file/a.c
    graded download.zip '4 6'
    for old in '<pre>[Grading report] old [End of grading report]</pre>' \
        '[Grading report] [End of grading report] old [End of grading report]'; do
        put sheet.csv ID,Feedback "Teilnehmer/in7,Before.${old}After."
        run -0 grade-feedback --fill sheet.csv --column Feedback -o out.csv
        is "$(comment_of 1)" \
            $'Before.<pre>[Grading report]\nFor ann: 4 6\n[End of grading report]</pre>After.'
    done
    run -2 grade-feedback --fill sheet.csv -o out.csv
    has 'no column "Feedback comments"'
}
