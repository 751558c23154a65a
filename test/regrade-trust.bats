#!/usr/bin/env bats
# One student of a regrade against another, on each kind of machine.
# shellcheck disable=SC2016,SC2153 # Student scripts are quoted; machines.bash sets MACHINES.
load helpers
load machines
load regrade

# Ada knows the word. Eve, who is graded after her, looks wherever a copy of it lies.
word_class() {
    visit "$1"
    chmod 755 "$HERE"
    put class/ada/prog 'echo swordfish >said'
    put class/eve/prog "cat $HERE/class/ada/prog $HERE/lab/regrade/class/ada*/prog \
        $HERE/lab/regrade/graded/ada*/said >said" "echo spoilt >$HERE/class/ada/prog"
    put lab/Makefile 'STEPS = word' 'word.points = 10' 'word.starts_from = prog' \
        'word.outputs = said' 'word.evaluate = sh checks/word.sh' \
        "include $OPEN/prefix/share/makegrade/mk/lab.mk"
    put lab/checks/word.sh 'grade-run -- sh prog' \
        'grade-assert that 10 guess -- grep -q swordfish work/said'
    cd lab || return
}

@test "one student can neither read nor change another's files" {
    for machine in $MACHINES; do
        word_class "$machine"
        run -0 there make regrade CLASS=../class
        is "$(column total)" "10 0"
        has swordfish "$(<../class/ada/prog)"
        run -0 there make regrade CLASS=../class CONFINE=no
        is "$(column total)" "10 10"
    done
}

@test "a machine that cannot confine refuses the class before anything runs" {
    word_class nothing
    run -2 there make regrade CLASS=../class
    has "CONFINE=no"
    [[ ! -e regrade/graded ]]
}
