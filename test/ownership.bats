#!/usr/bin/env bats
# makegrade removes only what it made, knows its own leftovers, and shares a lab with other makes.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

THEIRS=(eval/a/notes eval/try-a/notes eval/a.json eval/a.key eval/a.needs eval/.proof/notes
    eval/.upload/notes submission/submission.zip submission/submitted_results.json out.txt)

staffs_lab() {
    one_step "$@"
    put solution/a.txt right
    put partial/a.txt TODO
    rm a.txt
}

fill() {
    local name
    for name in "${THEIRS[@]}"; do put "$1/$name" "precious $name"; done
}

# scratch FOLDER: the temporary folders in it.
scratch() {
    find "$1" -mindepth 1 -maxdepth 1 -name '.makegrade-*' -type d
}

# hold_scratch: starts a checker that waits at the gate, as process $HELD with the folder $SCRATCH.
hold_scratch() {
    mkdir -p "$BATS_TEST_TMPDIR/tmp"
    export TMPDIR=$BATS_TEST_TMPDIR/tmp
    put "$GATE.sh" 'touch "$GATE.reached"' \
        'for _ in $(seq 600); do [ -e "$GATE.open" ] || sleep 0.05; done'
    grade-check --step a --points 0 -- sh "$GATE.sh" >/dev/null 2>&1 3>&- &
    HELD=$!
    await test -e "$GATE.reached"
    SCRATCH=$(scratch "$TMPDIR")
    [[ -d $SCRATCH ]]
}

kill_holder() {
    kill -KILL "$HELD"
    wait "$HELD" || :
    touch "$GATE.open"
}

in_git() {
    git init -q . && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm start
}

untracked() {
    git status --porcelain -uall | cut -c 4- | LC_ALL=C sort | xargs
}

@test "make clean leaves a folder that makegrade never built in as it is" {
    one_step 'a.outputs = out.txt'
    fill ../mine
    put ../mine/eval/.own.lock mine
    local before
    before=$(snapshot ../mine)
    run -0 make clean OUT=../mine
    run -0 make clean OUT=../mine FROM=.
    is "$(snapshot ../mine)" "$before"
}

@test "a build sets aside all that is in its way, once, and make clean keeps that" {
    one_step 'a.outputs = out.txt'
    put ../ada/a.txt right
    fill ../mine
    run -0 make FROM=../ada OUT=../mine
    has "TOTAL 10/10"
    has "../mine/eval/a is in the way, and makegrade did not make it. It is kept as ../mine/eval/.replaced/1-a"
    run -0 make -B FROM=../ada OUT=../mine
    lacks "kept as"
    run -0 make clean OUT=../mine
    is "$(ls -A ../mine)/$(ls -A ../mine/eval)" eval/.replaced
    is "$(grep -rh . ../mine | sort)" "$(printf 'precious %s\n' "${THEIRS[@]}" | sort)"
}

@test "a new step does not take over a folder of its name, and a dropped one is cleaned" {
    one_step
    run -0 make
    put eval/b/notes precious
    run -0 make STEPS='a b' b.points=0 b.evaluate=true
    is "$(<eval/.replaced/1-b/notes)" precious
    run -0 make clean
    is "$(ls -A eval)" .replaced
}

@test "a mistake in the lab does not remove a zip that makegrade did not make" {
    one_step 'a.colour = red'
    put submission/submission.zip precious
    run -2 make
    is "$(<submission/submission.zip)" precious
}

@test "someone's own zip, and what they added to a handout, are set aside" {
    staffs_lab
    put handout.zip precious
    run -0 make clean
    run -0 make handout
    is "$(<eval/.replaced/1-handout.zip)" precious
    run -0 make -C handout
    put handout/checks/notes.txt mine
    put handout/.git/HEAD history
    run -0 make handout
    is "$(cat eval/.replaced/{1-notes.txt,1-.git/HEAD} | xargs)" "mine history"
    is "$(find eval/.replaced -type f | wc -l)" 3
}

@test "what an interrupted handout, autograder or regrade left is accepted by the next" {
    staffs_lab
    put ../class/ada/a.txt right
    mkdir -p handout/.makegrade autograder_build/lab/.makegrade regrade/eval
    put .makegrade-handout.tmp/half written
    put .makegrade-autograder_build.tmp/half written
    touch regrade/{eval/.made.lock,lock,unplanned}
    run -0 make handout autograder
    is "$(find . -name half -o -name '.makegrade-*')" ""
    [[ -f handout/Makefile && -f autograder_build/lab/Makefile ]]
    run -0 make regrade CLASS=../class
    has "10,graded" "$(<regrade/grades.csv)"
}

@test "handout, autograder and selftest wait for one that is still proving the solution" {
    staffs_lab
    gate a
    make autograder >../first.log 2>&1 3>&- &
    local makes=($!) goal pid
    await test -e "$GATE.reached"
    for goal in handout autograder selftest; do
        make "$goal" >"../$goal.log" 2>&1 3>&- &
        makes+=($!)
        await grep -q 'waiting for another' "../$goal.log"
    done
    [[ ! -e eval/.selftest && ! -e handout ]]
    touch "$GATE.open"
    for pid in "${makes[@]}"; do wait "$pid"; done
    unzip -tq handout.zip
    unzip -tq autograder.zip
}

@test "one parallel make builds the handout and the autograder and runs the selftest" {
    staffs_lab
    run -0 make -j3 handout autograder selftest
    lacks jobserver
    unzip -tq handout.zip
    unzip -tq autograder.zip
}

@test "a temporary folder stays while its owner lives, however old, and goes after a kill" {
    one_step
    hold_scratch
    put ../kept/file precious
    ln -s "$BATS_TEST_TMPDIR/kept" "$SCRATCH/link"
    touch -t 200001010000 "$SCRATCH"
    run -0 make
    [[ -L $SCRATCH/link ]]
    kill_holder
    run -0 make
    is "$(scratch "$TMPDIR")" ""
    is "$(<../kept/file)" precious
}

@test "a link or a folder that only looks like a temporary folder stays" {
    one_step
    hold_scratch
    kill_holder
    put ../kept/file precious
    ln -s "$BATS_TEST_TMPDIR/kept" "${SCRATCH%??????}linked"
    put "$TMPDIR/.makegrade-notes/file" precious
    put "$TMPDIR/makegrade-$(id -u)-0123456789ab/file" precious
    run -0 make
    [[ ! -e $SCRATCH ]]
    is "$(cat "$TMPDIR"/{.makegrade-*,makegrade-*}/file | xargs)" "precious precious precious"
}

@test "the link to an OUT that make cannot spell goes once that folder has gone" {
    one_step
    mkdir ../tmp
    export TMPDIR=$BATS_TEST_TMPDIR/tmp
    run -0 make OUT='../my results'
    run -0 make
    is "$(find "$TMPDIR" -type l | wc -l)" 1
    rm -r '../my results'
    run -0 make
    is "$(find "$TMPDIR" -type l)" ""
}

@test "git sees only a student's own files after all of their goals" {
    staffs_lab 'a.uses = checks/tool' 'a.outputs = out/a.log' 'a.try = true' \
        'checks/tool: checks/tool.o ; cc -o $@ $<' 'checks/tool.o: checks/tool.c ; cc -c -o $@ $<'
    put checks/tool.c 'int main(void) { return 0; }'
    run -0 make handout
    cp -R handout ../student && cd ../student
    in_git
    put partial/a.txt 'work in the wrong place'
    run -0 make a try-a submit bundle verify grades help
    [[ -x checks/tool && -f $(echo a.txt.from-partial-*) ]]
    is "$(untracked)" "a.txt partial/a.txt"
}

@test "git sees only the seeded files after make in each shipped lab's handout" {
    local lab
    for lab in "$ROOT"/labs/*/; do
        cd "$BATS_TEST_TMPDIR"
        copy_lab "$(basename "$lab")"
        run -0 make handout
        cp -R handout "$PWD-student" && cd "$PWD-student"
        in_git
        run -0 make submit grades help
        is "$(untracked)" "$(cd partial && find . -type f | cut -c 3- | LC_ALL=C sort | xargs)"
    done
}

@test "a compiled file that was added to a handout is set aside like any other" {
    one_step
    run -0 make handout
    printf 'bought\0once' | tee ../vendor.so >handout/vendor.so
    run -0 make handout
    cmp ../vendor.so eval/.replaced/1-vendor.so
}
