#!/usr/bin/env bats
# What hand marks do to a regrade's scores.
load helpers
load lab
load regrade
load marks

@test "a student has no total until the hand step is marked, and marking runs no checker" {
    essay_class
    run -0 regrade
    has "there is no hidden/marks.csv yet"
    has "2 are unmarked"
    totals_are "- -" "unmarked unmarked"
    is "$(column a) / $(column essay)" "10 0 / - -"
    counted a=2
    marks ada,essay,4.5,Clear 'ben,essay,,Not read yet'
    run -0 regrade
    has "Grading 1; 1 are up to date."
    counted
    totals_are "14.5 -" "graded unmarked"
    has "essay 4.5: Clear" "$(<regrade/grades.csv)"
    has "(4.5/5) marked by hand — Clear" "$(cat regrade/feedback/ada-*)"
    has "TOTAL 14.5/15" "$(cat regrade/feedback/ada-*)"
    is "$(find regrade/feedback -name 'ben-*')" ""
    marks ada,essay,4.5,Clear ben,essay,0
    run -0 regrade -B
    totals_are "14.5 0" "graded graded"
    lacks unmarked
}

@test "an override shows what it replaced, and without its row the checker's score is back" {
    essay_class
    marks {ada,ben},essay,5 'ben,a,8,Appeal upheld' ada,a,0,Copied
    run -0 regrade
    totals_are "5 13" "graded graded"
    has "a 8, was 0: Appeal upheld" "$(<regrade/grades.csv)"
    has "marked by hand, in place of 0 — Appeal upheld" "$(cat regrade/feedback/ben-*)"
    has "✗ (0/10) It is right" "$(cat regrade/feedback/ben-*)"
    marks {ada,ben},essay,5
    run -0 regrade
    totals_are "15 5" "graded graded"
    counted a=2
}

@test "marks come before the late penalty, and a group shares one person's" {
    one_step 'STEPS += talk' 'talk.points = 10' 'talk.extra = 2' 'MARKS = hidden/marks.csv' \
        'LATE_PENALTY = 10' 'DUE = 2030-02-01T00:00Z'
    put ../class/submission_1/a.txt wrong
    export_entry 1 '2030-02-01 12:00:00' cy:003 dee:004
    marks 3,talk,12,Fine DEE@example.edu,a,8 004,talk,12
    run -0 regrade
    totals_are "18 18" "graded graded"
    marks 3,talk,12 004,talk,11
    run -2 regrade
    has "line 3 gives cy, dee 11 for talk, but hidden/marks.csv, line 2 gives 12"
}

@test "a mark settles a broken step, an unstarted one and a refused upload" {
    essay_class
    checker a 'grep -q wrong work/a.txt && exit 3' "$(scores_if true)"
    put partial/a.txt right
    put ../class/cy/unrelated.bin nothing
    marks {ada,ben},essay,5
    run -2 regrade
    totals_are "5 - 0" "graded fault refused"
    marks {ada,ben},essay,5 ada,a,1 ben,a,2 'cy,essay,3,Came by mail'
    run -0 regrade
    totals_are "6 7 3" "graded graded refused"
    lacks "fault of the lab" "$(cat regrade/feedback/ben-*)"
}

@test "an essay is not refused for lack of another, and a missing one still waits for its mark" {
    essay_class 'STEPS = essay plan' 'plan.points = 1' 'plan.starts_from = plan.md'
    sed -i '/^a\./d' Makefile
    run -0 regrade
    totals_are "- -" "unmarked unmarked"
}

@test "an override gives its reason, but nothing of a secret step or check" {
    essay_class 'STEPS += b' 'b.points = 2' 'b.starts_from = a.txt' 'b.evaluate = sh hidden/b.sh'
    put hidden/b.sh "grade-assert that 2 'The answer is 42' -- true"
    checker a "echo '{\"name\": \"Open\", \"score\": 1, \"max_score\": 4, \"visibility\": \"visible\"}'" \
        "echo '{\"name\": \"It is 43\", \"score\": 6, \"max_score\": 6, \"visibility\": \"hidden\"}'"
    marks ada,essay,5 'ada,a,3,Hard-coded' 'ada,b,1,Half of it'
    run -0 regrade
    is "$(column total)" "9 -"
    run -0 cat regrade/feedback/ada-*
    has "in place of 7 — Hard-coded"
    has "(1/4) Open"
    has "in place of 2 — Half of it"
    lacks 42
    lacks 43
}

@test "a step that was barred waits for a mark once what it requires has full marks" {
    essay_class 'STEPS += b' 'b.points = 2' 'b.starts_from = a.txt' 'b.requires = a' \
        'b.evaluate = grade-assert that 2 Right -- true'
    marks {ada,ben},essay,5 {ada,ben},a,9
    run -0 regrade
    totals_are "16 14" "graded graded"
    marks {ada,ben},essay,5 ben,a,10
    run -0 regrade
    totals_are "17 -" "graded unmarked"
    marks {ada,ben},essay,5 ben,a,10 ben,b,2
    run -0 regrade
    totals_are "17 17" "graded graded"
}

@test "a mark for an earlier upload counts, and is pointed out until it is renewed" {
    essay_class
    marks {ada,ben},essay,3
    run -0 regrade
    lacks "earlier upload"
    put ../class/ada/essay.md 'Much better'
    run -0 regrade
    run -0 regrade
    has "line 2 was made for an earlier upload by ada"
    totals_are "13 3" "graded graded"
    has "essay 3, for an earlier upload" "$(<regrade/grades.csv)"
    lacks earlier "$(cat regrade/feedback/ada-*)"
    upload=$(grep -oE 'u[0-9a-f]{8}' <<<"$output")
    put hidden/marks.csv student,step,score,upload "ada,essay,3,$upload" "ben,essay,3,$upload"
    run -0 regrade
    lacks "by ada"
    has "line 3 was made for an earlier upload by ben"
    marks ada,essay,4 ben,essay,3
    run -0 regrade
    lacks "earlier upload"
}

@test "marks that are saved during a regrade count in the next, even in a folder that a step uses" {
    essay_class 'a.uses = hidden/'
    put hidden/data.txt data
    hold_up a wrong
    marks {ada,ben},essay,1
    start_regrade
    marks {ada,ben},essay,2
    touch "$GATE.open"
    ended 0
    has "hidden/marks.csv changed during the regrade" "$(<../started.log)"
    totals_are "11 1" "graded graded"
    run -0 regrade
    totals_are "12 2" "graded graded"
    counted a=2
}

@test "an edited grades.csv is kept aside, with a word on where scores belong" {
    essay_class
    run -0 regrade
    sed -i 's/^ben,ben,0,/ben,ben,4.25,/' regrade/grades.csv
    cp regrade/grades.csv ../edited.csv
    run -0 grade-book
    has "the edits to regrade/grades.csv do not count"
    run -0 regrade
    has "regrade/grades.csv was edited"
    has "in the file that MARKS names"
    is "$(column a)" "10 0"
    run -0 regrade
    lacks edited
    cmp regrade/grades-kept/* ../edited.csv
}

@test "marks that vanish from the file are pointed out, and can be copied back" {
    essay_class
    marks ada,essay,5 ben,essay,4 'ben,a,8,Appeal upheld'
    run -0 regrade
    marks ADA,essay,5 ben,essay,
    run -0 regrade
    has "1 mark(s) that the last regrade read are gone, and no longer count: a for ben."
    run -0 regrade
    lacks gone
    cp regrade/marks-kept/* hidden/marks.csv
    run -0 regrade
    totals_are "15 12" "graded graded"
}

@test "a mark finds a folder whose name is in the other Unicode form" {
    essay_class
    mv ../class/ada ../class/$'E\xcc\x81va'
    marks $'\xc3\x89va,essay,5' ben,essay,4
    run -0 regrade
    totals_are "15 4" "graded graded"
}

@test "an upload that stays zipped is the same upload on another day" {
    essay_class
    ln -s essay.md ../class/ada/link
    marks {ada,ben},essay,3
    run -0 regrade
    touch -d 2020-01-01 ../class/ada/*
    TZ=Asia/Tokyo run -0 regrade
    has "Grading 0"
    lacks packed-upload "$(cat regrade/feedback/ada-*)"
    lacks "earlier upload"
}

@test "a notebook that is only run again, renamed or packed anew is the same upload" {
    notebook() {
        jq -n --arg source "$1" --arg printed "$2" '{nbformat: 4, nbformat_minor: 4, metadata: {},
            cells: [{cell_type: "code", metadata: {}, source: $source, execution_count: ($printed | length),
                outputs: [{output_type: "stream", name: "stdout", text: $printed}]}]}'
    }
    essay_class 'essay.starts_from = essay.ipynb'
    for name in ada ben; do notebook 'print(now())' noon >"../class/$name/essay.ipynb"; done
    marks {ada,ben},essay,3
    run -0 regrade
    rm ../class/ada/essay.ipynb
    notebook 'print(now())' midnight >'../class/ada/essay (1).ipynb'
    put ../class/ada/submitted_results.json '{}'
    (cd ../class/ada && zip -qm work.zip ./*)
    notebook 'print(then())' noon >../class/ben/essay.ipynb
    run -0 regrade
    lacks "by ada"
    has "earlier upload by ben"
}

@test "feedback calls an archive by the name that it came with" {
    essay_class
    put ../class/cy.zip 'not a zip'
    run -0 regrade
    has "cy.zip is not a usable zip" "$(cat regrade/feedback/cy-*)"
}
