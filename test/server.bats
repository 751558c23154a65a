load helpers
load server

# edit_zip FILTER: the student's own zip, unpacked into up/ with its results edited.
edit_zip() {
    rm -rf up
    unzip -q submission/submission.zip -d up
    jq "$1" submission/submitted_results.json >up/submitted_results.json
}

@test "setup proves the solution and then deletes it" {
    two_step_lab
    run -0 start_server
    is "$(find "$SERVER" -name solution -o -name a.txt)" ""
}

@test "setup proves the steps that the solution answers, and names the others" {
    two_step_lab
    mkdir partial && mv solution/b.txt partial
    run -0 start_server
    has "b is not proved"
    lacks "a is not proved"
}

@test "setup fails the image when the solution does not get full marks" {
    two_step_lab
    unpack_autograder
    lend_objects
    put "$SERVER/source/solution/b.txt" wrong
    run -2 on_server bash "$SERVER/source/setup.sh"
    has "solution/ does not get full marks for b"
    has "✗ (0/6) b is right"
}

@test "edited results change nothing, and both scores are told" {
    two_step_lab
    start_server
    put a.txt right
    put b.txt wrong
    make -s
    edit_zip '.score = 10 | .tests[1].score = 6'
    upload up
    is "$(result '[.score, .tests[1].extra_data.claimed_score, .tests[1].extra_data.rerun_score]')" '[4,6,0]'
    has "claimed 6 here, but running the step again gave 0. The 0 is what counts" "$(result '.tests[1].output')"
    lacks claimed "$(result '.tests[0]')"
}

@test "the sources alone earn their full score, with nothing to complain of" {
    two_step_lab
    start_server
    upload solution
    is "$(result '[.score, .output]')" '[10,null]'
}

@test "a missing file is named beside what arrived, and costs only its step" {
    two_step_lab
    start_server
    put up/a.txt right
    put up/essay.doc words
    upload up
    is "$(result '[.score, [.tests[].max_score]]')" '[4,[4,6]]'
    is "$(result .output)" $'Missing required submission files: b.txt\nThe upload holds: a.txt, essay.doc'
    is "$(result .output_format)" text
}

@test "an empty, a refused and another lab's upload each get whole results that say why" {
    two_step_lab
    start_server
    mkdir empty linked
    ln -s ../source/lab/Makefile linked/a.txt
    put other/submitted_results.json '{"score": 10, "tests": [], "extra_data": {"lab": "pointers"}}'
    for case in 'empty:holds: nothing' 'linked:a.txt is a link' 'other:another lab, pointers; this assignment is lab'; do
        upload "${case%%:*}"
        is "$(result '[.score, ([.tests[].max_score] | add)]')" '[0,10]'
        has "${case#*:}" "$(result .output)"
    done
}

@test "a broken step is the lab's fault, and the others are still graded" {
    two_step_lab 'a.evaluate = grep -q boom work/a.txt && exit 9; grade-assert fraction 1 4 fine'
    start_server
    put up/a.txt boom
    put up/b.txt right
    upload up
    is "$(result '[.score, .tests[0].extra_data.status]')" '[6,"error"]'
    has "fault of the lab or the machine, not of your work" "$(result '.tests[0].output')"
}

@test "results are whole even when the lab cannot start" {
    two_step_lab
    start_server
    echo 'not a makefile' >>"$SERVER/source/lab/Makefile"
    upload solution
    is "$(result '[.score, [.tests[].max_score]]')" '[0,[4,6]]'
    has "The autograder failed" "$(result .output)"
}

@test "a step that never ends leaves the later ones their share of TIME_LIMIT" {
    two_step_lab 'TIME_LIMIT = 8' \
        'a.evaluate = grade-assert fraction 1 1 begun; grep -q right work/a.txt || sleep 200; grade-assert fraction 1 3 done'
    start_server
    put up/a.txt endless
    put up/b.txt right
    upload up
    is "$(result '[.tests[].score]')" '[1,6]'
    has "share of the time" "$(result '.tests[0].output')"
}

@test "a step that takes a few seconds fits the default TIME_LIMIT" {
    two_step_lab 'a.evaluate = sleep 1; grade-assert fraction 1 4 slow'
    start_server
    upload solution
    is "$(result .score)" 10
}

@test "a script keeps its execute bit through Gradescope" {
    two_step_lab 'b.evaluate = grade-assert attempt 6 runs -- ./b.txt'
    put solution/b.txt '#!/bin/sh' true
    chmod +x solution/b.txt
    start_server
    upload solution
    is "$(result .score)" 10
}

@test "an upload's script runs despite a byte-order mark, or without #! if its solution does" {
    two_step_lab 'a.evaluate = grade-assert attempt 4 runs -- sh -c ./a.txt' \
        'b.evaluate = grade-assert attempt 6 runs -- ./b.txt'
    put solution/a.txt '# BEGIN SOLUTION' true '# END SOLUTION'
    chmod +x solution/a.txt
    put ../ada/a.txt true
    printf '\xEF\xBB\xBF#!/bin/sh\r\ntrue\r\n' >../ada/b.txt
    run -0 make FROM=../ada OUT=../out
    has 'TOTAL 10/10'
}

@test "make verify grades the zip alone, and leaves the student's records be" {
    two_step_lab
    put a.txt right
    put b.txt wrong
    make -s
    put b.txt right
    before=$(cat eval/*.json)
    run -0 make verify
    has "TOTAL 4/10"
    is "$(cat eval/*.json)" "$before"
}

@test "make verify says when the student's files have changed since the zip was made" {
    two_step_lab 'b.accepts = *.h'
    cp solution/* .
    touch gone.h
    run -0 make submit verify
    lacks "out of date"
    put b.txt changed
    mv gone.h new.h
    run -0 make verify
    has 'The zip is out of date: b.txt, new.h, gone.h changed after it was made.'
}

@test "a file name that cannot be stored is left out, and breaks no step" {
    two_step_lab 'b.accepts = *.h'
    start_server
    cp -R solution latin
    touch latin/$'caf\xe9.h'
    mkdir long
    /usr/bin/python3 -c 'import zipfile
with zipfile.ZipFile("long/work.zip", "w") as made:
    for name in "a.txt", "b.txt", "x" * 300 + ".h": made.writestr(name, "right")'
    for folder in latin long; do
        upload $folder
        is "$(result .score)" 10
        has "give it a short, plain name" "$(result .output)"
    done
}

@test "accepted files come from the zipped lab folder, not from an old submission inside it" {
    two_step_lab 'STEPS = c' 'c.points = 1' 'c.accepts = *.h' \
        'c.evaluate = grade-assert that 1 right -- grep -qx right work/mine.h'
    sed -i '/^[ab][.]/d' Makefile
    put mine.h wrong
    make -s
    put mine.h right
    mkdir ../up
    cp -R . ../up/lab
    make -s
    put ../beside/notes.pdf words
    cp submission/submission.zip ../beside
    for folder in up beside; do
        run -0 make FROM=../$folder
        has "TOTAL 1/1"
    done
}

@test "a self-reported step takes the claim, tagged, and its output feeds a step that runs again" {
    two_step_lab 'SELF_REPORTED = a' 'b.consumes = out/a.copy' \
        'b.evaluate = grade-assert that 6 same -- cmp work/b.txt given/out/a.copy'
    run -0 start_server
    has "b is not proved"
    start_server
    cp solution/* .
    make -s
    edit_zip '.tests[0].score = 3'
    upload up
    is "$(result '[.score, [.tests[].tags]]')" '[9,[["self-reported"],null]]'
    [[ ! -e $SERVER/grading/eval/a/work/out/a.copy ]]
}

@test "a claim is refused when it is out of range, another lab's or for other files" {
    two_step_lab 'SELF_REPORTED = a'
    start_server
    cp solution/* .
    make -s
    for case in '.tests[0].score = 5:not a number from 0 to 4' '.tests[0].score = -1:from 0 to 4' \
        '.tests[0].score = "4":from 0 to 4' '.tests[0].max_score = 40:not out of 4' \
        '.extra_data.lab = "other":for another lab' 'del(.tests[0]):no score for this step' '[]:cannot be read'; do
        edit_zip "${case%:*}"
        upload up
        is "$(result '[.tests[].score]')" '[0,6]'
        has "${case##*:}" "$(result '.tests[0].output')"
    done
    for file in a.txt a.copy; do
        edit_zip .
        put up/$file changed
        upload up
        is "$(result '[.tests[].score]')" '[0,6]'
        has "$file is not the one that the score was computed from" "$(result '.tests[0].output')"
    done
}

@test "results in the plain shape are accepted" {
    two_step_lab 'SELF_REPORTED = a'
    start_server
    cp -R solution up
    put up/a.copy right
    put up/submitted_results.json \
        '{"score": 2.5, "tests": [{"name": "First", "score": 2.5, "max_score": 4.0, "output": "~ half"}]}'
    upload up
    is "$(result '[.score, .tests[0].output]')" '[8.5,"~ half"]'
}

@test "an accepted file cannot take the place of the instructor's folder" {
    two_step_lab 'b.accepts = lib/*' 'b.consumes = lib/sub/given.h'
    put lib/sub/given.h given
    start_server
    cp -R solution up
    put up/lib/sub 'a plain file'
    upload up
    is "$(result .score)" 10
}

@test "the server acts on what check-required-files answers" {
    two_step_lab 'SELF_REPORTED = a b'
    start_server
    cp solution/* .
    make -s
    upload submission/submission.zip
    is "$(result .score)" 10
    sed -i 's|</required_files>|<file>essay.pdf</file>&|' "$SERVER/source/autograder_config.xml"
    upload submission/submission.zip
    is "$(result .score)" 0
    has "Missing required submission files: essay.pdf" "$(result .output)"
}
