# FROM= grades someone else's work, and OUT= moves what the build makes.
load helpers
load lab

# theirs FOLDER: a lab, and beside it someone's work that is worth 8.
theirs() {
    chain_lab
    put "$1/first.txt" 'right too'
    put "$1/second.txt" 'right too'
    put "$1/apart.txt" wrong
}

grade() {
    make CONFINE=no "$@"
}

@test "FROM grades a folder, and changes neither it nor the lab" {
    theirs ../ada
    before=$(snapshot && snapshot ../ada)
    run -0 grade FROM=../ada OUT=../out
    has "TOTAL 8/10"
    is "$(snapshot && snapshot ../ada)" "$before"
    is "$(<../out/out/word.txt)" "right too"
    is "$(jq .score ../out/submission/submitted_results.json)" 8
}

@test "FROM grades a zip as the student's own build did" {
    graded_chain
    run -0 grade FROM=submission/submission.zip OUT=../out
    cmp submission/submitted_results.json ../out/submission/submitted_results.json
}

@test "nothing is seeded, and a missing file costs only the steps that need it" {
    theirs ../ada
    rm ../ada/second.txt second.txt
    run -0 grade FROM=../ada OUT=../out
    has "missing: second.txt"
    has "TOTAL 5/10"
    [[ ! -e second.txt && ! -e ../ada/second.txt ]]
}

@test "without OUT the results get a folder of their own, which clean removes" {
    theirs ../ada
    before=$(snapshot)
    run -0 grade FROM=../ada
    has "results are in graded/ada-"
    [[ ! -e eval && ! -e out && ! -e submission ]]
    run -0 grade clean FROM=../ada
    is "$(snapshot)" "$before"
    run -0 grade FROM=../ada
    run -0 make clean
    is "$(snapshot)" "$before"
}

@test "the results stay out of FROM when it is the lab itself" {
    chain_lab
    mkdir ../tmp
    before=$(snapshot)
    TMPDIR=$BATS_TEST_TMPDIR/tmp run -0 grade FROM=.
    has "TOTAL 10/10"
    is "$(snapshot)" "$before"
}

@test "grading the same work again runs only what changed" {
    theirs ../ada
    run -0 grade FROM=../ada
    ran first second apart
    put ../ada/apart.txt right
    run -0 grade grades FROM=../ada
    has "out of date"
    run -0 grade FROM=../ada
    ran apart
    has "TOTAL 10/10"
}

@test "one OUT for two students keeps nothing of the first" {
    theirs ../ada
    put ../bob/apart.txt right
    run -0 grade FROM=../ada OUT=../out
    run -0 grade FROM=../bob OUT=../out
    has "TOTAL 2/10"
    cd ../out
    is "$(zipped)" "apart.txt submitted_results.json word.txt"
    is "$(zipped word.txt)" ""
}

@test "the instructor's files come from the lab, never from FROM" {
    theirs ../ada
    put ../ada/checks/apart.sh "$(scores_if true)"
    put ../ada/out/word.txt forged
    run -0 grade FROM=../ada
    has "TOTAL 8/10"
}

@test "OUT alone moves the records, outputs and submission, for every target" {
    chain_lab
    before=$(snapshot)
    for goal in submit grades bundle verify; do
        run -0 grade "$goal" OUT=../out
        has "TOTAL 10/10"
    done
    is "$(snapshot)" "$before"
    run -0 make clean OUT=../out
    is "$(ls -A ../out)" ""
}

@test "FROM and OUT may hold spaces, quotes, accents and make's own syntax" {
    local odd=$'Zoë O\'Neil, "jr"  $(error x) $x #1; a:b=c% \\n*'
    theirs "../$odd"
    for goal in submit bundle grades; do
        run -0 grade "$goal" "FROM=../$odd" "OUT=../$odd out"
        has "TOTAL 8/10"
    done
    run -0 grade submit verify "OUT=../$odd own"
    is "$(find .. -mindepth 1 -maxdepth 1 -type d | wc -l)" 4
}

@test "an empty OUT means the lab's folder" {
    graded_chain
    run -0 grade verify OUT=
    has "TOTAL 10/10"
}

@test "FROM, OUT and CONFINE do not count from the environment" {
    theirs ../ada
    run -0 env FROM=../ada OUT=../out CONFINE=nonsense make
    has "TOTAL 10/10"
    [[ -f submission/submission.zip && ! -e ../out ]]
}

@test "an empty or missing FROM is refused" {
    chain_lab
    run -2 grade FROM=
    has "FROM is empty"
    run -2 grade FROM=../nobody
    has "no folder or zip named ../nobody"
}

@test "OUT cannot be inside FROM or the lab's own folder, even through a link" {
    theirs ../ada
    ln -s ada ../link
    run -2 grade FROM=../ada OUT=../link/out
    has "inside FROM"
    run -2 grade FROM=../ada OUT="$PWD"
    has "cannot be the lab's own folder"
}

@test "OUT cannot put an output on a student's file" {
    one_step 'a.starts_from += src/main.c lib' 'a.outputs = main.o' 'BUNDLE = a.txt src/main.c lib'
    put src/main.c mine
    put lib/main.o mine
    before=$(snapshot)
    for goal in submit clean; do
        run -2 make "$goal" OUT=src a.outputs=main.c
        has "would write into src/main.c"
        run -2 make "$goal" OUT=lib
        has "would write into lib"
    done
    is "$(snapshot)" "$before"
}

@test "confined code finds and makes files with the usual modes" {
    one_step 'a.starts_from = a.txt a.sh' 'a.evaluate = grade-cases checks/cases -- sh a.sh'
    put checks/cases/1.out '644 644 644'
    put checks/cases/1.files/data x
    put ../ada/a.txt x
    put ../ada/a.sh 'touch new; stat -c %a a.txt data new | xargs'
    run -0 make FROM=../ada
    has "TOTAL 10/10"
}

@test "grades notices an accepted file that was added to the upload" {
    one_step 'a.accepts = *.h'
    put ../ada/a.txt right
    run -0 grade FROM=../ada
    run -0 grade grades FROM=../ada
    lacks "out of date"
    put ../ada/new.h added
    run -0 grade grades FROM=../ada
    has "a: 10/10 (out of date"
}

@test "FROM grades a tar, and tells of a file that was taken under another name" {
    one_step
    put ../hw/essay.txt right
    put ../hw/requirements.txt numpy
    tar -C .. -czf ../hw.tgz hw
    run -0 grade FROM=../hw.tgz OUT=../out
    has "TOTAL 10/10"
    has "Used hw/essay.txt as a.txt."
    has "Used hw/essay.txt as a.txt." "$(jq -r .output ../out/submission/submitted_results.json)"
}

@test "work done only in partial/ is graded and reported, and never in place of other work" {
    chain_lab
    put ../ada/first.txt TODO && put ../ada/partial/first.txt right
    put ../ada/second.txt right && put ../ada/partial/second.txt wrong
    put ../ada/partial/apart.txt $'TODO\r'
    run -0 grade FROM=../ada
    has "Used partial/first.txt as first.txt"
    lacks "Used partial/second.txt"
    has "missing: apart.txt"
    has "TOTAL 8/10"
}

@test "a folder that was worked on in partial/ comes whole, with what was written beside it" {
    one_step 'a.starts_from = src' 'a.accepts = *.h'
    checker a "$(scores_if 'grep -q right work/src/a.c') && cat work/src/b.c work/new.h"
    put partial/src/a.c TODO && put partial/src/b.c TODO
    put ../ada/partial/src/a.c right && put ../ada/partial/src/b.c TODO && put ../ada/partial/new.h new
    run -0 grade FROM=../ada OUT=../out
    has "TOTAL 10/10"
    cd ../out
    is "$(zipped)" "new.h src/a.c src/b.c submitted_results.json"
}

@test "the names in a refused upload are kept" {
    one_step
    put ../ada/notes/b.txt x
    truncate -s 101M ../ada/a.txt
    run -2 grade FROM=../ada OUT=../out
    has "more than 100 MiB"
    is "$(jq -c .arrived ../out/eval/.upload.json)" '["a.txt","notes/b.txt"]'
}
