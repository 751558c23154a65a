# grade-new, and the starters that it writes.
# shellcheck disable=SC2016 # make expands these
load helpers

setup_file() {
    export INSTALLED=$BATS_FILE_TMPDIR/prefix
    make -s -C "$ROOT" install PREFIX="$INSTALLED"
}

# is_a_working_lab KIND
is_a_working_lab() {
    PATH=$INSTALLED/bin:${PATH//$ROOT\/build\/bin:/}
    run -0 grade-new "$1" lab
    is "$(tail -n 1 lab/Makefile)" 'include $(shell grade-config --mk)'
    run -0 make -C lab -j2 selftest handout autograder
    has "selftest passed"
    has "Autograder Points to 10"
    run -0 make -C lab/handout
    has "TOTAL 0/10"
    run -1 grep -rE 'a > b' lab/handout
}

@test "the starter in C passes selftest, and makes a handout and an autograder" {
    is_a_working_lab c
}

@test "the starter for pytest passes selftest, and makes a handout and an autograder" {
    is_a_working_lab pytest
}

@test "the starter for JUnit passes selftest, and makes a handout and an autograder" {
    is_a_working_lab junit
}

@test "the starter notebook passes selftest, and makes a handout and an autograder" {
    is_a_working_lab notebook
}

@test "the starter in SystemVerilog passes selftest, and makes a handout and an autograder" {
    is_a_working_lab systemverilog
    put cheat/larger.sv 'module larger(input logic [7:0] a, b, output logic [7:0] y);' \
        'initial if (!$value$plusargs("y=%d", y)) y = 0; endmodule'
    run -0 make -C lab FROM=../cheat
    has "TOTAL 0/10"
}

@test "a folder that holds anything is refused and left as it was" {
    put lab/notes.txt mine
    run -2 grade-new c lab
    has "lab already holds notes.txt"
    run -2 grade-new c lab/notes.txt
    has "is not a folder"
    is "$(find lab -mindepth 1) $(<lab/notes.txt)" "lab/notes.txt mine"
}

@test "an unknown kind is refused with the list of kinds, and nothing is made" {
    for kind in rust .. c/solution ''; do
        run -2 grade-new "$kind" lab
        has "c, junit, notebook, pytest, systemverilog, chatroom"
    done
    run -2 grade-new c
    has "usage:"
    [ ! -e lab ]
}

@test "a new repository takes a lab, and git ignores all that make writes" {
    git init -q "my lab" && cd "my lab"
    run -0 grade-new c .
    before=$(git status --porcelain)
    run -0 make submit handout autograder
    is "$(git status --porcelain)" "$before"
}

@test "a lab finds a makegrade that is not on PATH, even in a folder that make cannot spell" {
    cp -R "$INSTALLED" 'my tools'
    for prefix in "$INSTALLED" "$PWD/my tools"; do
        run -0 "$prefix/bin/grade-new" c lab
        run -0 make -C lab FROM=solution V=1
        has "TOTAL 10/10"
        lacks "$ROOT/build"
        rm -r lab
    done
}

@test "a lab beside a checkout names it by a relative path, as a course's repository needs" {
    mkdir -p makegrade/build/bin
    cp -R "$ROOT"/{mk,share} makegrade
    cp "$ROOT/build/bin/grade-new" makegrade/build/bin
    run -0 makegrade/build/bin/grade-new c lab1
    is "$(tail -n 1 lab1/Makefile)" "include ../makegrade/mk/lab.mk"
}

@test "a full example comes without the work that someone did in it" {
    cp -R "$INSTALLED" prefix
    run -0 make -C prefix/share/makegrade/labs/wordfreq
    run -0 prefix/bin/grade-new wordfreq lab
    is "$(LC_ALL=C ls -A lab)" "$(printf '%s\n' .gitignore GNUmakefile README.md checks hidden solution wrong)"
}

@test "every shipped lab works when copied by hand out of an installation that is linked onto PATH" {
    mkdir links
    ln -s "$INSTALLED"/bin/* links
    PATH=$PWD/links:${PATH//$ROOT\/build\/bin:/}
    cp -R "$INSTALLED"/share/makegrade/labs/* .
    for lab in "$ROOT"/labs/*/; do
        run -0 make -C "$(basename "$lab")"
        has "TOTAL 0/"
    done
}
