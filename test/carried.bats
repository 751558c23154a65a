# The makegrade that a handout carries. containers/carried.bats runs it on other systems.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load author

# hand_over: unzips the lab's handout and goes there, with no makegrade on PATH.
hand_over() {
    local folder=$BATS_TEST_TMPDIR/student
    export HOME=$BATS_TEST_TMPDIR/home XDG_CACHE_HOME=
    PATH=/usr/bin:/bin
    cd "$BATS_TEST_TMPDIR/lab" && make -s handout && unzip -qo handout.zip -d "$folder" &&
        cd "$folder" && cp "$BATS_TEST_TMPDIR"/lab/solution/* .
}

# fake PROGRAM OUTPUT: comes first on PATH.
fake() {
    put "$BATS_TEST_TMPDIR/fakes/$1" '#!/bin/sh' "echo '$2'"
    chmod +x "$BATS_TEST_TMPDIR/fakes/$1"
    PATH=$BATS_TEST_TMPDIR/fakes:$PATH
}

@test "it adds under 10 MB, with its notices, and the same lab gives the same zip" {
    marked_lab
    run -0 make handout
    (($(du -sb handout | cut -f 1) < 10000000 && $(stat -c %s handout.zip) < 10000000))
    for words in '    glibc ' '    jq ' 'GNU LESSER GENERAL PUBLIC LICENSE'; do
        grep -qF "$words" handout/.makegrade/carried/NOTICES.txt
    done
    mv handout.zip ../first.zip
    run -0 make clean handout
    cmp handout.zip ../first.zip
}

@test "none of it enters the submission, or is taken from an upload of the whole folder" {
    marked_lab 'open.accepts = *.gz .*' 'open.starts_from += start.sh work.py'
    put solution/start.sh '# BEGIN SOLUTION' : '# END SOLUTION'
    cp solution/start.sh solution/work.py
    hand_over
    run -0 make
    lacks .makegrade "$(unzip -Z1 submission/submission.zip)"
    rm -r start.sh work.py submission
    run -0 make -C ../lab FROM=../student OUT=../graded bundle
    lacks carried
    has "TOTAL 0/4"
}

@test "it wins over an installed makegrade, which another kind of machine falls back on" {
    marked_lab
    hand_over
    PATH=$ROOT/build/bin:$PATH
    run -0 make V=1
    lacks "$ROOT/build"
    fake uname 'Darwin arm64'
    run -0 make V=1
    has "$ROOT/build"
    has "TOTAL 4/4"
    lacks Darwin
}

@test "with nothing to fall back on, one line says why and what to do" {
    marked_lab
    hand_over
    truncate -s 100000 .makegrade/carried/programs.tar.gz
    run -2 make
    is "${#lines[@]}" 1
    has "are damaged. Unzip it again"
    fake uname 'Darwin arm64'
    run -2 make
    is "${#lines[@]}" 1
    has "and this is Darwin arm64"
    has "make setup install"
}

@test "checkers and student code get the environment that an installed makegrade gives them" {
    marked_lab 'open.evaluate = { env; grade-run -- env; } | cut -d = -f 1 | sort >$(CURDIR)/../names; \
        sh checks/open.sh'
    hand_over
    run -0 make
    mv ../names ../carried
    run -0 make -B -C ../lab FROM=solution CONFINE=no
    diff <(grep -vx OLDPWD ../names) <(grep -vx OLDPWD ../carried)
}

@test "its programs load nothing of this machine's, even to fold accents or decode XML" {
    marked_lab
    hand_over
    run -0 make
    bin=$(echo "$HOME"/.cache/makegrade/*/bin)
    put upper É && put lower é
    printf '<?xml version="1.0" encoding="windows-1252"?><testsuite/>' >report.xml
    run -0 strace -fo trace "$bin/grade-diff" --ignore-case upper lower
    run -2 strace -fAo trace "$bin/grade-import" --points 1 report.xml
    has "Save it as UTF-8"
    is "$(sed -n '/execve.*ld-/,/exited/p' trace | grep -E 'open.*"/(usr/)?lib.*(\.so|LC_)')" ""
}

@test "a clone works, whatever git does to line ends, and a home that make cannot spell is not used" {
    marked_lab
    hand_over
    export GIT_CONFIG_GLOBAL=$BATS_TEST_TMPDIR/git HOME="$BATS_TEST_TMPDIR/my home"
    put ../ignored '*.gz'
    put ../git '[user]' name=test email=test@example.invalid '[core]' "excludesFile=$PWD/../ignored"
    git init -q . && git add . && git commit -qm start
    git -c core.autocrlf=true clone -q . ../clone
    git -C ../clone config core.autocrlf true
    run -0 make -C ../clone
    has "TOTAL"
    [ -d ../clone/.makegrade/carried/unpacked ]
    is "$(git -C ../clone status --porcelain)" ""
    find ../clone -type f -exec chmod -x {} +
    run -0 make -C ../clone
}

@test "a corrected handout brings its own makegrade, or none" {
    make -s -C "$ROOT" install PREFIX="$PWD/newer"
    mkdir unpacked && tar -xf newer/lib/makegrade/programs.tar.gz -C unpacked
    edition=$(ls unpacked)
    mv unpacked/* unpacked/next
    tar -czf newer/lib/makegrade/programs.tar.gz -C unpacked next
    sed -i "s/$edition/next/" newer/lib/makegrade/start.sh
    marked_lab
    hand_over
    run -0 make
    sed -i '$s|.*|include ../newer/share/makegrade/mk/lab.mk|' ../lab/Makefile
    hand_over
    run -0 make V=1
    has "/makegrade/next/"
    has "TOTAL 4/4"
    sed -i '1i STANDALONE = no' ../lab/Makefile
    hand_over
    [ ! -e ../lab/handout/.makegrade/carried ]
    run -2 make
    has "makegrade is not installed"
}

@test "a makegrade with nothing to carry says so, and a mistaken STANDALONE is refused" {
    make -s -C "$ROOT" install PREFIX="$PWD/mac"
    rm -r mac/lib
    marked_lab
    sed -i '$s|.*|include ../mac/share/makegrade/mk/lab.mk|' Makefile
    run -0 make handout
    has "students must install makegrade"
    run -0 make -C handout
    run -2 make handout STANDALONE=maybe
    has 'STANDALONE must be yes or no, not "maybe"'
}
