# A handout alone, for an ordinary user with no makegrade, compiler or network.
# shellcheck disable=SC2016 # for make, or the shell in the container
load docker
load ../author

# as_student IMAGE SCRIPT [OPTION]...: runs SCRIPT in the lab's handout as Windows would unzip it,
# with the solution in /given/solution.
as_student() {
    # Not left to teardown, which never hears of what `run` creates.
    new_container --rm --network none --user 1000:1000 --env HOME=/me --memory 768m --pids-limit 4096 \
        --tmpfs /tmp:exec "${@:3}" "$1" sh -ec 'exec 2>&1; mkdir "/tmp/lab für Zoë"; cd "/tmp/lab für Zoë"
        cp -R /given/handout/. .; '"$2"
    rm -rf given && mkdir given && cp -R solution given
    unzip -q handout.zip -d given/handout
    find given -type f -exec chmod 644 {} +
    docker cp given "$CONTAINER:/given"
    docker start --attach "$CONTAINER"
}

accented_lab() {
    marked_lab 'open.try = sh double.sh 21' 'STEPS += shout' 'shout.points = 1' \
        'shout.starts_from = shout.sh' \
        'shout.evaluate = grade-cases --ignore-case checks/shout/ -- sh shout.sh'
    put checks/shout/word.in été
    put checks/shout/word.out ÉTÉ
    put solution/shout.sh '# BEGIN SOLUTION' cat '# END SOLUTION'
}

# every_target_works IMAGE [OPTION]...
every_target_works() {
    run -0 as_student "$1" 'make | grep -x "TOTAL 0/5"; cp /given/solution/* .
        for goal in submit grades bundle verify; do make $goal | grep -x "TOTAL 5/5"; done
        make open | grep 4/4; make try-open | grep -x 42; make help | grep shout
        make clean; test ! -e submission/submission.zip' "${@:2}"
}

@test "every student's target works on the oldest release, which lacks our libraries" {
    accented_lab
    make -s handout
    run -0 as_student "$STUDENT_IMAGE" 'ls /usr/bin /usr/lib/*/'
    for absent in grade-check $'\ngcc\n' libjq libxml2 libzip libsodium; do lacks "$absent"; done
    every_target_works "$STUDENT_IMAGE" --tmpfs /me:exec
}

@test "they work with only busybox and make, and no home" {
    accented_lab
    make -s handout
    new_container "$STUDENT_IMAGE" sh -ec 'mkdir -p /small/bin; cd /small
        cp /bin/busybox /usr/bin/make bin; cp --parents $(ldd bin/make | grep -o "/[^ ]*") .
        for name in $(busybox --list); do [ -e "bin/$name" ] || ln -s busybox "bin/$name"; done
        tar -c .'
    small=$(docker start --attach "$CONTAINER" | docker import -)
    CREATED=("$small" "${CREATED[@]}")
    every_target_works "$small"
}

@test "a Python checker finds its module" {
    new_lab <<'END'
STEPS = twice
twice.points = 2
twice.starts_from = twice.py
twice.evaluate = $(PYTHON) checks/twice.py
END
    put checks/twice.py 'from makegrade import Checks, student' \
        'Checks().that(student("twice").twice(4) == 8, 2, "It doubles")'
    put solution/twice.py 'def twice(n):' '    # BEGIN SOLUTION' '    return n + n' \
        '    # STUB: pass' '    # END SOLUTION'
    make -s handout
    run -0 as_student "$STUDENT_IMAGE" 'cp /given/solution/* .; make submit verify'
    is "$(grep -c 'TOTAL 2/2' <<<"$output")" 2
}

@test "a folder that forbids programs will do, and one line explains if the home does too" {
    marked_lab
    make -s handout
    script='cp -R . /disk/lab; cd /disk/lab; cp /given/solution/* .; make'
    run -0 as_student "$STUDENT_IMAGE" "$script" --tmpfs /disk:noexec --tmpfs /me:exec
    has "TOTAL 4/4"
    run -2 as_student "$STUDENT_IMAGE" "$script" --tmpfs /disk:noexec --tmpfs /me:noexec
    is "${#lines[@]}" 1
    has "Move the lab to a disk that has room and allows programs"
}

@test "a handout made on the oldest release works on this one" {
    accented_lab
    sed -i '$s|.*|include /usr/local/share/makegrade/mk/lab.mk|' Makefile
    new_container --network none --workdir /srv "$OLDEST_IMAGE" sh -c \
        'make -s install CFLAGS=-O0 && rm /usr/bin/cc /usr/bin/gcc && make -s -C /lab handout'
    tar -c -C "$ROOT" Makefile README.md bin mk gradescope share | docker cp - "$CONTAINER:/srv"
    docker cp . "$CONTAINER:/lab"
    docker start --attach "$CONTAINER"
    docker cp "$CONTAINER:/lab/handout.zip" .
    (($(stat -c %s handout.zip) < 10000000))
    every_target_works "$SERVER_IMAGE"
}
