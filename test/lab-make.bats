# lab.mk under make's own options, interruptions and rivals.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

# interrupt SIGNAL: signals a whole make, as a terminal would, while `second` is being graded.
interrupt() {
    graded_chain
    put second.txt wrong
    gate second
    set -m
    env --default-signal=INT make >../log 2>&1 3>&- &
    set +m
    await test -e "$GATE.reached"
    kill "-$1" -- "-$!"
    wait $! || ended=$?
    touch "$GATE.open"
}

# recovers: nothing half-written or outdated is left, and the next make gives the right zip.
recovers() {
    jq -e .step eval/first.json eval/second.json eval/apart.json
    [[ ! -e submission/submission.zip ]]
    run -0 make
    is "$(zipped submitted_results.json | jq .score)" 7
}

@test "-j runs independent steps at once, and gives the same zip" {
    graded_chain
    cp submission/submission.zip ../serial.zip
    run -0 make -j4 clean submit
    cmp submission/submission.zip ../serial.zip
    gate first
    checker apart 'touch "$GATE.open"' "$(scores_if true)"
    rm "$RUNS"
    run -0 make -j4
    ran apart first
}

@test "-j keeps each step's lines together" {
    chain_lab
    for step in first apart; do
        checker "$step" "for n in 1 2 3; do echo $step-log >&2; sleep 0.05; done" \
            "$(scores_if true)"
    done
    run -0 make -j4 first apart
    has $'first-log\nfirst-log\nfirst-log'
    has $'apart-log\napart-log\napart-log'
    has $'first: 5/5\n  ✓ (5/5)'
}

@test "-B runs every step again and overwrites no student's file" {
    graded_chain
    run -0 make -B
    ran first second apart
    has "TOTAL 10/10"
}

@test "a B in another option or a setting forces nothing" {
    graded_chain
    run -0 make -I Books COLOUR=Blue
    ran
}

@test "-n names the programs, and runs and writes nothing" {
    chain_lab
    rm apart.txt
    before=$(snapshot)
    for goal in submit bundle; do
        run -0 make -n "$goal"
        has "grade-check --step first"
        has grade-merge
        has grade-bundle
    done
    is "$(snapshot)" "$before"
}

@test "-n names only the steps that are out of date" {
    graded_chain
    put apart.txt wrong
    run -0 make -n
    has "grade-check --step apart"
    lacks "grade-check --step first"
}

@test "-k grades what does not need the broken step, and makes no zip" {
    chain_lab
    checker first 'exit 3'
    run -2 make -k
    ran first apart
    [[ ! -e submission/submission.zip ]]
}

@test "-C works from another folder" {
    chain_lab
    cd ..
    run -0 make -C lab
    has "TOTAL 10/10"
}

@test "after Ctrl-C the next make recovers" {
    interrupt INT
    is "$ended" 130
    recovers
}

@test "after kill -9 the next make recovers" {
    interrupt KILL
    is "$ended" 137
    recovers
}

# A limit on the size of files fails a write halfway as a full disk does, and needs no mount.
@test "after a disk too full for a record the next make recovers" {
    graded_chain
    put second.txt wrong
    checker second "for n in \$(seq 50); do grade-assert note \"This is long note \$n\"; done" \
        "$(scores_if false)"
    run -2 bash -c "trap '' XFSZ; ulimit -f 1; make"
    has "cannot write eval/second.json"
    is "$(find . -name '*.tmp')" ""
    recovers
}

@test "a disk too full for the zip or a template leaves no part of either" {
    one_step 'STEPS += report' 'report.starts_from = report.pdf'
    mkdir partial
    head -c 50000 /dev/urandom >partial/report.pdf
    run -2 bash -c "trap '' XFSZ; ulimit -f 16; make"
    [[ ! -e report.pdf ]]
    run -0 make a
    run -2 bash -c "trap '' XFSZ; ulimit -f 16; make"
    is "$(ls -A submission)" submitted_results.json
    run -0 make
    zipped report.pdf | cmp - partial/report.pdf
}

@test "two makes at once grade each step once and leave a sound zip" {
    chain_lab
    gate first
    make >../one 2>&1 3>&- &
    one=$!
    await test -e "$GATE.reached"
    make V=1 >../two 2>&1 3>&- &
    await grep -qs grade-check ../two
    touch "$GATE.open"
    wait "$one"
    wait $!
    ran first second apart
    has "TOTAL 10/10" "$(<../two)"
    is "$(zipped submitted_results.json | jq .score)" 10
}

@test "clean leaves the lab as it was before the build" {
    chain_lab
    before=$(snapshot)
    run -0 make submit autograder
    run -0 make clean
    is "$(snapshot)" "$before"
}

@test "clean keeps a student's files, even in the build's folders" {
    one_step 'a.outputs = plots/ out/word.txt'
    checker a 'touch work/plots/made.png' "$(scores_if true)"
    put partial/a.txt right
    for folder in plots out eval submission graded/mine handout autograder_build; do
        put "$folder/mine.txt" mine
    done
    before=$(snapshot)
    run -0 make
    run -0 make clean
    is "$(snapshot)" "$before"
}

@test "a file that was an output and is now the student's is never removed" {
    one_step 'a.outputs = b.txt'
    run -0 make
    set_up 'a.outputs =' 'a.starts_from += b.txt'
    put b.txt mine
    run -0 make clean submit
    is "$(<b.txt)" mine
}

@test "seeding never writes over an empty file or through a link" {
    chain_lab
    : >first.txt
    ln -sf ../nowhere second.txt
    run -0 make
    [[ ! -s first.txt && -L second.txt && ! -e ../nowhere ]]
}

@test "the same work gives the same zip in any folder, time zone and umask" {
    graded_chain
    umask 077
    chain_lab "../l'été \"2\" \$HOME"
    touch -t 200001010000 ./*.txt
    run -0 env TZ=Asia/Tokyo LC_ALL=C make
    cmp submission/submission.zip ../lab/submission/submission.zip
}
