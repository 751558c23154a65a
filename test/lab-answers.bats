# Which files are a student's answer, and when it counts as started.
load helpers
load lab

@test "untouched templates are copied up and are not started, whatever the checker gives" {
    one_step
    rm a.txt
    put partial/a.txt 'right TODO'
    run -0 make
    has "not started — a.txt is still unchanged from the template."
    has "TOTAL 0/10"
    is "$(recorded a .status)" not_started
    cmp a.txt partial/a.txt
}

@test "a template saved with Windows line ends is still not started" {
    one_step
    put partial/a.txt right
    printf '\xef\xbb\xbfright\r\n' >a.txt
    run -0 make
    is "$(recorded a .status)" not_started
}

@test "one edited or added file starts a step" {
    one_step 'a.starts_from += b.txt' 'a.accepts = *.h'
    put partial/a.txt right
    put partial/b.txt TODO
    put more.h ''
    run -0 make
    has "TOTAL 10/10"
    rm more.h
    run -0 make
    has "TOTAL 0/10"
    put b.txt edited
    run -0 make
    has "TOTAL 10/10"
}

@test "a missing file without a template scores 0 and is named" {
    one_step 'a.starts_from += b.txt'
    run -0 make
    has "missing: b.txt"
    has "TOTAL 0/10"
    ran
}

@test "accepts takes matching files, under their own paths, but no litter" {
    one_step 'a.accepts = src/*'
    put src/mine.h ''
    put 'src/mine.h~' ''
    put elsewhere.h ''
    run -0 make
    is "$(ls eval/a/work/src)" mine.h
    is "$(zipped)" "a.txt src/mine.h submitted_results.json"
}

@test "accepts leaves the instructor's files out of the zip" {
    one_step 'a.accepts = *.h' 'a.consumes = api.h'
    put api.h ''
    put mine.h ''
    run -0 make
    is "$(zipped)" "a.txt mine.h submitted_results.json"
}

@test "a student's folder is seeded once and keeps its paths" {
    one_step 'a.starts_from += src'
    put partial/src/deep/one.c TODO
    run -0 make
    mv src/deep/one.c 'src/deep/my two.c'
    run -0 make
    is "$(zipped)" "a.txt src/deep/my two.c submitted_results.json"
}

@test "students can write a Makefile when the lab's is GNUmakefile" {
    one_step 'a.starts_from += Makefile'
    mv Makefile GNUmakefile
    put Makefile 'all: ; true'
    checker a "$(scores_if 'grade-run -- make -s')"
    run -0 make
    has "TOTAL 10/10"
    has Makefile "$(zipped)"
}

@test "a program that the student built by hand is not graded in place of newer source" {
    new_lab <<'END'
STEPS = a
a.points = 4
a.starts_from = src
a.evaluate = grade-cases --build 'make -C src' checks -- src/prog
END
    put checks/1.in ''
    put checks/1.out right
    put src/Makefile 'prog: prog.o'
    put src/prog.c '#include <stdio.h>' 'int main(void) { puts("wrong"); }'
    make -C src
    sed -i s/wrong/right/ src/prog.c
    run -0 make
    has "TOTAL 4/4"
    unzip -q submission/submission.zip -d ../upload
    chmod -x ../upload/src/prog
    run -0 make FROM=../upload
    has "TOTAL 4/4"
}

@test "an accepted file whose name an output takes in the zip is pointed out" {
    one_step 'a.accepts = *.txt' 'a.outputs = out/log.txt'
    put log.txt mine
    run -0 make
    has "log.txt is neither graded nor handed in, since out/log.txt has that name in the zip"
}

@test "a package manager's folder and CMake's cache are no part of an answer, here or in the zip" {
    one_step 'a.starts_from = a.txt src'
    for file in main.c venv/lib.py web/node_modules/x.js build/CMakeCache.txt; do put "src/$file" x; done
    run -0 make
    is "$(cd eval/a/work && find src -type f)" src/main.c
    run -0 make verify
    lacks "out of date"
}
