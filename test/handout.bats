# make handout: what students get, what they must not, and their life with it afterwards.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab
load server
load author

setup_file() {
    export HANDOUT_PREFIX=$BATS_FILE_TMPDIR/prefix
    make -s -C "$ROOT" install PREFIX="$HANDOUT_PREFIX"
}

handed_out() {
    unzip -Z1 handout.zip | sed 's|handouts/.*|handouts/DIGEST|; s|/carried/.*|/carried|' |
        LC_ALL=C sort -u | xargs
}

# refuses TEXT
refuses() {
    run -2 make handout
    has "$1" && [ ! -e handout ] && [ ! -e handout.zip ]
}

# hand_over: unpacks a new handout in the student's folder, and goes there, with only an
# installed makegrade on PATH.
hand_over() {
    PATH=$HANDOUT_PREFIX/bin:${PATH//$ROOT\/build\/bin:/}
    cd "$BATS_TEST_TMPDIR/lab" && make -s handout && unzip -qo handout.zip -d "../Zoë's work" &&
        cd "../Zoë's work" || return
}

@test "a handout holds what the lab declares, and nothing of the staff's" {
    secret_steps_lab 'open.consumes = data'
    put README.md '![](figure.svg) [a](solution/double.sh) [b](./double.sh) [c](hidden/tangerine.sh)'
    for file in figure.svg notes.txt data/{in.txt,in.txt~,.in.txt.swp,a.o,a.vvp} wrong/w/double.sh; do
        put "$file" "this is $file"
    done
    printf '\0' >>data/a.o
    cp solution/double.sh .
    run -0 make submit autograder handout
    is "$(handed_out)" ".gitignore .makegrade/built-here .makegrade/carried .makegrade/copy.mk \
.makegrade/digests .makegrade/executables \
.makegrade/files .makegrade/handouts/DIGEST .makegrade/templates Makefile README.md checks/open.sh \
data/in.txt figure.svg partial/double.sh"
    is "$(<handout/partial/double.sh)" $'number=$1\necho todo'
    unzip -q handout.zip -d unzipped
    diff -r handout unzipped
}

@test "the lab's own programs still run after an unzip has dropped the execute bits" {
    marked_lab 'open.consumes = tools/ tools/driver' 'open.uses = four' 'four: tools/say ; ./$< 4 >$@' \
        'open.evaluate = ./checks/open.sh'
    put tools/say '#!/bin/sh' 'echo "$1"'
    put tools/plain 'no program'
    cp /usr/bin/env tools/driver
    put checks/open.sh '#!/bin/sh' 'grade-run -- tools/driver ./double.sh 2 >out' \
        'grade-assert that 4 two -- cmp out four'
    chmod +x tools/say checks/open.sh solution/double.sh
    hand_over
    find . -type f -exec chmod -x {} +
    run -0 make -j2
    [ -x double.sh ] && [ ! -x tools/plain ]
    cat ../lab/solution/double.sh >double.sh
    run -0 make
    has 'TOTAL 4/4'
}

@test "a student's score is the autograder's, less the hidden and later points" {
    secret_steps_lab
    hand_over
    run -0 make
    has "not started"
    put double.sh 'echo $((${1#-} * 2))'
    for goal in submit verify grades; do
        run -0 make $goal V=1
        has "(0/5) graded on the server"
        has "(0/1) graded on the server"
        has "TOTAL 3/10"
        lacks "$ROOT/build"
    done
    zip=$PWD/submission/submission.zip
    cd ../lab
    put Makefile "$(sed '$d' Makefile)" 'include $(shell grade-config --mk)'
    start_server
    upload "$zip"
    is "$(result '[.score, .tests[].score]')" '[9,3,5,1]'
}

@test "a secret step's command is left out, however it is set" {
    secret_steps_lab "override later.evaluate += \\" ' 111222' 'define secret.evaluate' \
        'sh hidden/tangerine.sh 333444' endef 'open.title = Still here'
    run -0 make handout
    run -1 grep -rE '111222|333444|tangerine' handout
    run -0 make handout 'secret.evaluate=sh hidden/tangerine.sh 555666'
    run -1 grep -r 555666 handout
    hand_over
    run -0 make
    has "Still here: 0/4"
}

@test "what was compiled by hand stays behind, even if a command names it" {
    marked_lab 'open.evaluate += ; : cc -c work/a.c -o a.o; : cc a.o -o bin/a'
    printf 'compiled\0from the solution' >a.o
    mkdir bin && cp /bin/true bin/a
    run -0 make handout
    has "a.o is compiled, so it is left out"
    lacks " a.o" "$(handed_out)"
    lacks bin/a "$(handed_out)"
}

@test "no handout is made without a compiled file that the solution needs" {
    marked_lab 'open.consumes = tools/'
    mkdir tools && cp /usr/bin/env tools/driver
    sed -i 's|-- sh double|-- tools/driver sh double|' checks/open.sh
    refuses 'tools/driver is compiled, so it is left out. If students need it, name it in open.consumes'
    run -0 make handout 'open.consumes=tools/driver'
    [ -x handout/tools/driver ]
}

@test "a file that a command writes stays behind, though a run by hand left one in the lab" {
    marked_lab 'open.evaluate += >lines.txt; cat lines.txt; echo 2> log.txt'
    put lines.txt 'what the solution printed'
    put log.txt 'what the solution logged'
    run -0 make handout
    lacks .txt "$(handed_out)"
}

@test "a later step's checker that goes out in an open step's folder earns a warning" {
    secret_steps_lab 'open.uses = checks'
    run -0 make handout
    has "students get checks/later.sh, which the secret step later names"
    lacks checks/open.sh
}

@test "a secret step's folder of cases that goes out with an open step's is pointed out" {
    secret_steps_lab 'open.uses = checks' 'later.evaluate = grade-cases checks/exam -- sh double.sh'
    put checks/exam/1.out 0
    run -0 make handout
    has "students get checks/exam, which the secret step later names"
}

@test "a damaged notebook with solution markers is refused" {
    marked_lab 'open.starts_from += n.ipynb'
    put partial/n.ipynb '{"source": ["### BEGIN SOLUTION\n", "x = 1\n", "### END SOLUTION"]}'
    refuses "partial/n.ipynb has solution markers"
}

@test "solution lines are refused, naming both places, and no older handout remains" {
    marked_lab
    run -0 make handout
    rm -r handout
    echo "    #   ${ANSWER// + /+}" >>checks/open.sh
    refuses "checks/open.sh, line 3, gives away solution/double.sh, line 3"
}

@test "a hidden file's content is refused, but not a checker's file that hidden/ links to" {
    secret_steps_lab
    ln -s ../checks/open.sh hidden/shared.sh
    run -0 make handout
    put README.md 'For example:' "    $(<hidden/tangerine.sh)"
    refuses "README.md, line 2, holds all of hidden/tangerine.sh"
}

@test "a link to a staff file or a working copy is refused, however little it holds" {
    marked_lab 'open.uses = checks'
    for file in hidden/n wrong/w/double.sh solution/n double.sh eval/n; do
        put "$file" 7
        ln -sf "../$file" checks/link
        refuses "checks/link comes from ${file%%/*}"
    done
    rm checks/link
    ln -s ../hidden checks/cases
    refuses "checks/cases/n comes from hidden"
}

@test "a copy of a short, binary or wrong answer is refused" {
    marked_lab 'open.uses = checks'
    put solution/short.sh 'echo $(($1*2))'
    printf 'PNG\0\1\2\3\4\5' >solution/plot.png
    put wrong/w/double.sh 'echo $(($1 * $1))'
    for file in solution/short.sh solution/plot.png wrong/w/double.sh; do
        cp $file checks/copy
        refuses "checks/copy is a copy of $file"
    done
}

@test "a template that equals its solution is refused, whatever its comments and line ends" {
    marked_lab
    put solution/double.sh '# Adds it to itself.' 'number=$1' "$ANSWER"
    put partial/double.sh $'# TODO\r' $'number=$1\r' '' "$ANSWER "$'\r'
    refuses "partial/double.sh equals solution/double.sh"
}

@test "a marked answer outside solution/ is refused" {
    marked_lab
    mv solution partial
    refuses "partial/double.sh has lines between solution markers"
}

@test "boilerplate, empty files and the template's own lines do not trip the guard" {
    marked_lab 'open.uses = checks' 'open.starts_from += main.c __init__.py'
    common=('#include <stdio.h>' '#include <stdlib.h>' 'int main(int argc, char **argv)' '{')
    given='    const char *greeting = argc > 1 ? argv[1] : "hello, world";'
    put solution/main.c "${common[@]}" "$given" '    puts(greeting);' '    return 0;' '}'
    put partial/main.c "$given"
    put checks/driver.c "${common[@]}" "$given" '    return 0;' '}'
    touch {solution,partial}/__init__.py
    put hidden/1.out 4
    run -0 make handout
    has partial/main.c "$(handed_out)"
}

@test "markers win over a stale partial/, with a warning" {
    marked_lab
    put partial/double.sh stale
    run -0 make handout
    has "partial/double.sh is not used"
    has "echo todo" "$(<handout/partial/double.sh)"
}

@test "a folder named handout that is not ours is left alone" {
    marked_lab
    put handout/notes.txt mine
    run -2 make handout
    has "Move it away first"
    is "$(<handout/notes.txt)" mine
}

@test "without makegrade a handout says how to install it" {
    marked_lab
    sed -i '1i STANDALONE = no' Makefile
    hand_over
    mkdir ../tools && ln -s "$(command -v make)" ../tools
    run -2 env PATH="$BATS_TEST_TMPDIR/tools" HOME="$PWD" make
    has "makegrade is not installed"
    has "make setup install"
}

@test "git sees a student's work, and none of what the build makes" {
    marked_lab 'open.outputs = made/out.txt'
    hand_over
    git init -q . && git add .
    run -0 make
    is "$(git ls-files --others --exclude-standard | xargs)" double.sh
}

@test "a corrected handout leaves work alone, and an untouched file stays not started" {
    chain_lab
    hand_over
    run -0 make
    put first.txt right
    put ../lab/partial/first.txt 'TODO, corrected'
    put ../lab/partial/apart.txt 'TODO, corrected'
    hand_over
    run -0 make
    has "TOTAL 5/10"
    has "The template of apart.txt has been corrected"
    is "$(<first.txt) $(recorded apart .status)" "right not_started"
    rm apart.txt
    run -0 make
    is "$(<apart.txt) $(recorded apart .status)" "TODO, corrected not_started"
}

@test "a case that a corrected handout withdraws no longer counts, and a student's own does" {
    marked_lab 'open.evaluate = grade-cases checks/cases -- sh double.sh 2'
    put checks/cases/good.out 4
    put checks/cases/bad.out 4
    hand_over
    put checks/cases/bad.out 5
    rm ../lab/checks/cases/bad.out
    mv ../lab/checks/cases/good.out ../lab/checks/cases/good.ans
    hand_over
    cp ../lab/solution/double.sh .
    run -0 make
    has "TOTAL 4/4"
    run -0 make verify
    has "TOTAL 4/4"
    put checks/cases/mine.out 6
    run -0 make
    has "TOTAL 2/4"
}

@test "a template that a corrected handout withdraws is not seeded" {
    one_step 'a.starts_from = a.txt src'
    for file in a.txt src/main.c src/old.c; do put "partial/$file" TODO; done
    hand_over
    rm ../lab/partial/src/old.c
    hand_over
    run -0 make
    is "$(ls src) $(recorded a .status)" "main.c not_started"
}

@test "work done only in partial/ is graded as it changes, and outlives the next handout" {
    marked_lab
    hand_over
    run -0 make
    put partial/double.sh 'echo my work'
    run -0 make
    has "You edited partial/double.sh"
    put partial/double.sh 'echo $(($1 * 2))'
    run -0 make
    has "TOTAL 4/4"
    hand_over
    run -0 make
    has "TOTAL 4/4"
    has "echo my work" "$(cat double.sh.from-partial-*)"
}

@test "an edit in partial/ never replaces the student's own work, and is saved beside it" {
    marked_lab
    hand_over
    put double.sh 'echo mine'
    put partial/double.sh 'echo stray'
    run -0 make
    has "Only that file is graded"
    is "$(cat double.sh double.sh.from-partial-*)" $'echo mine\necho stray'
}

@test "work done in partial/ before the first make is graded" {
    marked_lab
    hand_over
    put partial/double.sh 'echo $(($1 * 2))'
    run -0 make
    has "You edited partial/double.sh"
    has "TOTAL 4/4"
}

@test "work done inside handout/ is lost neither to a new handout nor to make clean" {
    cd "$BATS_TEST_TMPDIR"
    new_lab tried <<<$'STEPS = s\ns.points = 1\ns.starts_from = a.txt\ns.evaluate = grade-assert zero 1 a no'
    put partial/a.txt TODO
    make handout
    put handout/a.txt early
    make handout
    is "$(cat eval/.replaced/*)" early
    make -C handout
    make handout
    make -C handout
    put handout/a.txt mine
    run -2 make handout
    has "handout/a.txt has been worked on"
    make clean
    is "$(<handout/a.txt)" mine
}
