#!/usr/bin/env bats
# make regrade, from a download to the gradebook.
# shellcheck disable=SC2016 # Make or the checker expands these, or nothing may.
load helpers
load lab
load regrade

@test "a folder of folders and zips gives known grades, and a file that fits nobody is named" {
    chain_class
    (cd ../class/ben && zip -qr ../ben.zip . && rm -r ../ben)
    put ../class/stray.txt lost
    run -0 regrade -j2
    has stray.txt
    has "Graded 3 of 3"
    is "$(column name)" "ada ben cy"
    is "$(column first) / $(column second) / $(column apart)" "5 0 0 / 3 3 0 / 2 2 0"
    is "$(column total) / $(column status)" "10 5 0 / graded graded graded"
    is "$(stat -c %a regrade)" 700
}

@test "a Gradescope export gives each of a group the grade, and keeps namesakes apart" {
    three_students class/submission_{1,2,3}
    chain_lab lab
    export_entry 1 '2030-01-01 00:00:00' ada:001 abe:002
    export_entry 2 '2030-01-01 00:00:00' sam:003
    export_entry 3 '2030-01-01 00:00:00' sam:004
    (cd .. && mv class assignment_7_export && zip -qr export.zip assignment_7_export)
    run -0 make -j2 regrade CLASS=../export.zip
    is "$(column id) / $(column total)" "001 002 003 004 / 10 10 5 0"
    counted apart=3 first=3 second=3
}

@test "a Canvas download gives known grades, from loose files, a resubmission and a zip" {
    three_students ada ben cy
    mkdir class
    for file in first second apart; do
        cp "ada/$file.txt" "class/ada_11_901_$file.txt"
        cp "ben/$file.txt" "class/ben_LATE_12_902_$file-1.txt"
    done
    zip -qr class/cy_13_903_work.zip cy
    zip -qj canvas.zip class/*
    chain_lab lab
    run -0 make -j2 regrade CLASS=../canvas.zip
    is "$(column id) / $(column total)" "11 12 13 / 10 5 0"
    is "$(column status)" "graded graded graded"
}

@test "a Moodle download gives known grades, and its names are never run" {
    local names=('A $(shell touch ran) $(touch ran)_21' 'B `touch ran` '"O'Dé_22" 'C Ng_23')
    names=("${names[@]/%/_assignsubmission_file}")
    three_students "${names[@]/#/class/}"
    (cd class && zip -qr ../moodle.zip .)
    chain_lab lab
    run -0 make -j2 regrade CLASS=../moodle.zip
    is "$(column id) / $(column total)" "21 22 23 / 10 5 0"
    has "O'Dé" "$(column name)"
    is "$(find .. -name ran)" ""
}

@test "only what a change touches runs again" {
    chain_class
    run -0 regrade -j2
    counted apart=3 first=3 second=3
    find . ../class -type f -exec touch {} +
    run -0 regrade -j2
    has "Grading 0; 3 are up to date."
    counted

    echo '# the same output' >>checks/first.sh
    run -0 regrade -j2
    counted first=3
    echo 'sed -i s/right/else/ work/out/word.txt' >>checks/first.sh
    run -0 regrade -j2
    counted first=3 second=1
    is "$(column total)" "7 5 0"
    run -0 regrade -j2 apart.points=4
    counted apart=3
    is "$(column total)" "9 7 0"
}

@test "a new download runs only those whose files changed, and drops those who left" {
    chain_class
    run -0 regrade -j2
    rm "$RUNS"
    put ../class/cy/apart.txt right
    mv ../class/ben ../class/dee
    (cd ../class && zip -qr ../later.zip .)
    run -0 make -j2 regrade CLASS=../later.zip
    has "Grading 2; 1 are up to date."
    counted apart=2 first=1 second=1
    is "$(column name) / $(column total)" "ada cy dee / 10 2 5"
    is "$(find regrade/feedback -name 'ben*')" ""
    is "$(jq -c '[.scores[].total]' regrade/previous.json)" '[10,5,0]'
}

@test "-B grades every step again, and runs the lab's own rule once" {
    chain_class
    set_up 'apart.uses = made.txt' 'made.txt: ; echo rule >>"$$RUNS"; echo made >$@'
    run -0 regrade -j2
    counted apart=3 first=3 rule=1 second=3
    run -0 regrade -j2 -B
    counted apart=3 first=3 rule=1 second=3
}

@test "after Ctrl-C or kill -9 the same command ends with the gradebook of a clean run" {
    chain_class
    hold_up second wrong
    touch "$GATE.open"
    run -0 regrade OUT=../clean
    for signal in INT KILL; do
        rm -rf regrade "$RUNS"
        start_regrade
        kill -s $signal -- "-$JOB"
        ended $((128 + $(kill -l $signal)))
        [[ ! -e regrade/grades.csv ]]
        touch "$GATE.open"
        run -0 regrade -j2
        has "Grading 2; 1 are up to date."
        is "$(grep -c first "$RUNS")" 3
        cmp regrade/grades.csv ../clean/regrade/grades.csv
        diff -r regrade/feedback ../clean/regrade/feedback
    done
}

@test "a regrade waits for the graders that outlived a killed make" {
    chain_class
    hold_up second wrong
    start_regrade
    kill -KILL "$JOB"
    ended 137
    regrade >../second.log 2>&1 3>&- &
    JOB=$!
    await grep -q 'waiting for another regrade' ../second.log
    touch "$GATE.open"
    ended 0
    is "$(column total)" "10 5 0"
    counted apart=3 first=3 second=3
}

@test "a checker edited during a regrade gives no gradebook until it has graded everyone" {
    chain_class
    hold_up second wrong
    cp checks/apart.sh ../apart.sh
    start_regrade
    checker apart "$(scores_if true)"
    touch "$GATE.open"
    ended 2
    has "changed during the regrade" "$(<../started.log)"
    [[ ! -e regrade/grades.csv ]]
    cp ../apart.sh checks
    run -0 regrade
    is "$(column total)" "10 5 0"
}

@test "a bare -j runs as many at once as there are cores, and -jN runs N" {
    one_step
    for number in {1..7}; do put "../class/s$number/a.txt" right; done
    # The first to come wait for one another, and then leave time for one too many to show.
    checker a 'mine=$(mktemp "$GATE/XXXXXX")' 'for _ in $(seq 200); do' \
        '[ -e "$GATE.open" ] || [ "$(ls "$GATE" | wc -l)" -ge "$WANTED" ] || sleep 0.05; done' \
        'touch "$GATE.open"; sleep 0.3; ls "$GATE" | wc -l >>"$GATE.seen"; rm "$mine"' \
        "$(scores_if true)"
    mkdir "$GATE"
    local cores
    cores=$(nproc)
    for trial in "-j $((cores < 7 ? cores : 7))" '-j3 3'; do
        rm -rf regrade "$GATE".*
        WANTED=${trial#* } run -0 regrade "${trial% *}"
        is "$(sort -n "$GATE.seen" | tail -n 1)" "${trial#* }"
    done
}

@test "a fault leaves empty cells and exit status 2, keeps earlier results, and is tried again" {
    chain_class
    run -0 regrade
    cp regrade/grades.csv ../good.csv
    echo 'grep -q right work/first.txt || [ -e "$GATE.open" ] || exit 3' >>checks/first.sh
    run -2 regrade -j2
    has "2 have no total"
    has "ben: step first was not graded; see regrade/graded/ben"
    is "$(column first) / $(column second) / $(column apart)" "5 - - / 3 - - / 2 2 0"
    is "$(column total) / $(column status)" "10 - - / graded fault fault"
    cmp ../good.csv regrade/last-complete.csv
    is "$(jq -c '[.scores[].total]' regrade/scores.json)" '[10,5,0]'
    is "$(find regrade/feedback -type f | wc -l)" 1

    rm "$RUNS"
    touch "$GATE.open"
    run -0 regrade -j2
    counted first=2
    cmp ../good.csv regrade/grades.csv
}

@test "a new upload that could not be unpacked never gets the old one's score" {
    chain_class
    run -0 regrade
    put ../class/ada/first.txt wrong
    local lock
    lock=$(echo regrade/graded/ada*/eval/.prepare)
    rm "$lock" && mkdir "$lock"
    run -2 regrade
    is "$(column total)" "- 5 0"
    rmdir "$lock"
    run -0 regrade
    is "$(column total)" "2 5 0"
}

@test "a missing file of the lab's stops the regrade and leaves the gradebook as it was" {
    chain_class
    run -0 regrade
    run -2 regrade apart.uses=absent.txt
    has "absent.txt does not exist"
    is "$(column total)" "10 5 0"
}

@test "a broken or empty upload costs only its owner, and a deeply nested one nothing" {
    chain_class
    put ../class/dee.zip 'not a zip'
    put ../class/eve/notes.txt nothing
    put "../class/fay/$(printf 'deep/%.0s' {1..40})first.txt" right
    (cd ../class && zip -qr ../class.zip .)
    run -0 make -j2 regrade CLASS=../class.zip
    is "$(column total)" "10 5 0 0 0 5"
    has "not graded" "$(cat regrade/feedback/dee*)"
}

@test "a step that the wall clock cut short is tried once more, alone" {
    chain_class
    set_up 'apart.timeout = 0.3'
    put ../class/ada/apart.txt 'right slow'
    put ../class/ben/apart.txt 'right never'
    checker apart 'case $(cat work/apart.txt) in' \
        '*never) echo never >>"$GATE.order"; sleep 30 ;;' \
        '*slow) ! mkdir "$GATE.once" || sleep 30; sleep 0.2; echo slow >>"$GATE.order" ;; esac' \
        "$(scores_if 'grep -q right work/apart.txt')"
    run -0 regrade -j2
    has "Trying again alone: 2"
    is "$(column apart) / $(column status)" "2 0 0 / graded graded graded"
    is "$(xargs <"$GATE.order")" "never slow never"
    counted apart=5 first=3 second=3
    run -0 regrade -j2
    counted
}

@test "a self-reported step takes the claim, and a step that can run ignores a forged one" {
    chain_class
    for name in ada cy; do
        cp "../class/$name"/*.txt .
        run -0 make
        jq '.tests[].score = 2' submission/submitted_results.json \
            >"../class/$name/submitted_results.json"
    done
    rm "$RUNS"
    run -0 regrade SELF_REPORTED=apart
    counted first=3 second=3
    is "$(column first) / $(column apart)" "5 0 0 / 2 0 2"
    has "claimed 2 here, but running the step again gave 0" "$(cat regrade/feedback/cy*)"
    has '"claimed":2' "$(<regrade/report.html)"
}

@test "feedback gives a secret step's score and nothing else of it" {
    chain_class
    set_up 'second.visibility = after_published' 'apart.evaluate = sh hidden/apart.sh'
    put hidden/apart.sh "grade-assert zero 2 'Tangerine check' 'wanted marmalade'"
    checker second "grade-assert zero 3 'Swordfish check' 'wanted halibut'"
    run -0 regrade
    run -0 cat regrade/feedback/ada*.txt
    has "chain: ada"
    has "(5/5) It is right"
    has "second: 0/3"
    has "apart: 0/2"
    has "TOTAL 5/10"
    for secret in Tangerine marmalade Swordfish halibut; do lacks $secret; done
}

@test "CLASS, OUT and the lab's path may hold spaces, quotes and make's own signs" {
    local odd=$' it\'s "é" $(touch ran) `touch ran`, #%:=;* a\\b'
    three_students "class$odd"/{ada,ben,cy}
    chain_lab "lab$odd"
    run -0 make -j regrade "CLASS=../class$odd" "OUT=../out$odd"
    is "$(column total "../out$odd/regrade/grades.csv")" "10 5 0"
    is "$(find .. -name ran)" ""
    is "$(find .. -mindepth 1 -maxdepth 1 -type d | wc -l)" 3
    run -0 make regrade "CLASS=../class$odd" OUT=-out
    is "$(column total ./-out/regrade/grades.csv)" "10 5 0"
}

@test "make -n changes nothing, before a regrade or after" {
    chain_class
    for _ in before after; do
        echo '# changed' >>checks/first.sh
        before=$(snapshot ..)
        run -0 regrade -n -j2
        has grade-split
        run -0 regrade -n ENGINE=slurm
        is "$(snapshot ..)" "$before"
        run -0 regrade
    done
}

@test "a mistaken command says what to do, and someone's own regrade/ is left alone" {
    chain_class
    run -2 make regrade
    has "CLASS=download.zip"
    run -2 make regrade CLASS=absent.zip
    has "CLASS: there is no folder or zip named absent.zip"
    run -2 regrade ENGINE=cloud
    has "local or slurm"
    put regrade/requests.txt mine
    run -2 regrade
    has "did not put there"
    is "$(ls regrade)" requests.txt
}

@test "a student's earlier score follows them into another group, and staff's notes are kept" {
    one_step
    put ../class/submission_1/a.txt right
    put ../class/submission_2/a.txt wrong
    export_entry 1 '2030-02-01 00:00:00' ben:002 ada:001
    export_entry 2 '2030-02-01 00:00:00' cy:003
    run -0 regrade
    echo 'See me.' | tee -a regrade/feedback/ada*.txt >regrade/feedback/notes.md
    rm ../class/submission_metadata.yml
    export_entry 1 '2030-02-01 00:00:00' ada:001
    export_entry 2 '2030-02-01 00:00:00' cy:003 ben:002
    run -0 regrade
    is "$(jq --arg key "$(basename regrade/class/ben*)" '.scores[$key].total' regrade/previous.json)" 10
    has "The 2 file(s) changed or added"
    is "$(tail -qn 1 regrade/feedback-kept/* | xargs)" 'See me. See me.'
}

@test "a student's edited record, output or results are made again, as in a student's own build" {
    chain_class
    run -0 regrade
    rm "$RUNS"
    sed -i 's/"score": 2/"score": 20/' regrade/graded/ada*/eval/apart.json
    echo forged | tee regrade/graded/ben*/out/word.txt
    sed -i 's/"score": 0/"score": 9/' regrade/graded/cy*/results.json
    run -0 regrade
    counted apart=1 first=1
    is "$(column total)" "10 5 0"
}

@test "a word of the command that only looks like a file is no prerequisite" {
    chain_class
    set_up 'apart.evaluate = : report.xml; sh checks/apart.sh'
    run -0 regrade
    is "$(column total)" "10 5 0"
}
