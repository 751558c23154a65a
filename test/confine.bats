# shellcheck disable=SC2016,SC2030,SC2031 # Student scripts are quoted; teardown reads STARTED.
load helpers
load machines

# in_work MACHINE: a folder for student code, beside a secret of the same user's.
in_work() {
    visit "$1"
    put secret swordfish
    mkdir work
    cp "$OPEN/misbehave" work
    cd work || return
}

# only_unconfined COMMAND: it succeeds as a student's own build would run it, and fails confined.
only_unconfined() {
    run -0 there grade-run -- "$@"
    run there grade-run --confine -- "$@"
    ((status > 0 && status < 124 || status == 137))
}

# bystander: starts $BYSTANDER, a process of the machine's user.
bystander() {
    rm -f "$HERE/id"
    there sh -c "echo \$\$ >'$HERE/id'; exec '$OPEN/misbehave' stand-by" 3>&- &
    until [[ -s $HERE/id ]]; do sleep 0.05; done
    BYSTANDER=$(<"$HERE/id")
    STARTED+=("$BYSTANDER")
}

@test "confined code reads and writes its own folder, and a temporary one" {
    for machine in $MACHINES; do
        in_work "$machine"
        put old stale
        run -0 there grade-run --confine -- sh -ec 'mkdir d; cat /dev/stdin >d/f; chmod 755 d/f; rm old
            touch -d 2001-02-03 d/f; echo x >"$TMPDIR/t"; mv "$TMPDIR/t" "$PWD/moved"; echo ok >/dev/stdout' <../secret
        is "$output" ok
        is "$(stat -c '%a %u %y' d/f | cut -d' ' -f1-3)" "755 $(stat -c %u "$HERE") 2001-02-03"
        is "$(cat d/f moved)" $'swordfish\nx'
        [[ ! -e old ]]
    done
}

@test "confined code cannot read, include or list what is outside" {
    for machine in $MACHINES; do
        in_work "$machine"
        put leak.c "#include \"$HERE/secret\""
        only_unconfined cat "$HERE/secret"
        only_unconfined sh -c 'cat ../secret'
        only_unconfined sh -c "ls $HERE | grep secret"
        only_unconfined gcc -E leak.c
        lacks swordfish
    done
}

@test "confined code cannot change what is outside" {
    for machine in $MACHINES; do
        in_work "$machine"
        only_unconfined sh -c "echo x >>$HERE/secret"
        only_unconfined truncate -s 20 "$HERE/secret"
        only_unconfined chmod 600 "$HERE/secret"
        only_unconfined touch -d 2001-02-03 "$HERE/secret"
        only_unconfined sh -c "mkdir $HERE/\$\$-\$(date +%N)"
    done
}

@test "a link out of its folder, or a pipe, is there for the next run and not for the checker" {
    for machine in $MACHINES; do
        in_work "$machine"
        run -0 there grade-run --confine -- sh -ec 'mkdir d; echo own >f; ln f hard; mkfifo pipe
            ln -s ../f d/in; ln -s . here; ln -s ../secret up; ln -s here/../secret round
            ln -s "$0/secret" far; ln -s /usr/bin/env tool; ln -s ../../secret d/up' "$HERE"
        is "$(cat d/in here/f hard | xargs)" "own own own"
        for name in up round far tool d/up pipe; do run -1 timeout 5 cat $name; done
        run -0 there grade-run --confine -- sh -c 'test -p pipe && ./tool readlink up'
        is "$output" ../secret
        run -1 cat up
    done
}

@test "a link or a pipe that was there before a run is left as it is" {
    for machine in $MACHINES; do
        in_work "$machine"
        ln -s ../secret mine
        mkfifo pipe
        run -0 there grade-run --confine -- true
        is "$(<mine)" swordfish
        [[ -p pipe ]]
    done
}

@test "the user's folder keeps what changed in it during a run, and gets all that the run changed" {
    for machine in $MACHINES; do
        in_work "$machine"
        put d/f data
        ln -s d/f link
        there grade-run --confine -- sh -c 'echo hello; mv d/f x; rmdir d; mv x d; rm link' >said
        is "$(cat said d | xargs)" 'hello data'
        [[ ! -L link ]]
    done
}

@test "a file with many names counts once against the disk" {
    in_work "${MACHINES%% *}"
    run -0 there grade-run --confine -- sh -c 'truncate -s 100M f; ln f g; ln f h; ln f i'
}

@test "confined code cannot end or limit its supervisor" {
    for machine in $MACHINES; do
        in_work "$machine"
        run -0 there grade-run --confine -- sh -c 'kill -TERM $PPID; kill -KILL $PPID
            ./misbehave limit $PPID || cat /proc/$PPID/environ /proc/$PPID/root/$0/secret || echo spared' "$HERE"
        has spared
        lacks swordfish
    done
}

@test "what confined code locks is open again for the checker" {
    for machine in $MACHINES; do
        in_work "$machine"
        run -0 there grade-run --confine -- sh -c 'mkdir d; echo x >d/f; chmod 0 d/f d'
        run -0 there cat d/f
    done
}

@test "confined code gets a clean environment" {
    for machine in $MACHINES; do
        in_work "$machine"
        TOKEN=swordfish only_unconfined printenv TOKEN
    done
}

@test "confined code reaches no service of the machine, unless the step allows it" {
    listen
    for machine in $MACHINES; do
        in_work "$machine"
        only_unconfined ./misbehave connect "$PORT"
        echo '{"network": true}' >step.json
        GRADE_STEP=$PWD/step.json run -0 there grade-run --confine -- ./misbehave connect "$PORT"
    done
}

@test "an address that changes while it is judged reaches no service" {
    listen
    for machine in $MACHINES; do
        in_work "$machine"
        [[ $machine == bare-container ]] || only_unconfined ./misbehave stealth "$PORT"
    done
}

@test "confined code cannot reach a local socket through a socket pair" {
    /usr/bin/python3 -c 'import os, socket, sys, time
os.umask(0)
listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
listener.bind(sys.argv[1])
time.sleep(60)' "$OPEN/socket" 3>&- &
    STARTED+=($!)
    until [[ -S $OPEN/socket ]]; do sleep 0.05; done
    for machine in $MACHINES; do
        in_work "$machine"
        only_unconfined ./misbehave datagram "$OPEN/socket"
    done
}

@test "confined code cannot signal, trace or limit another process" {
    for machine in $MACHINES; do
        in_work "$machine"
        bystander
        only_unconfined sh -c "kill -CONT $BYSTANDER"
        only_unconfined ./misbehave limit "$BYSTANDER"
        only_unconfined cat "/proc/$BYSTANDER/environ"
        only_unconfined ./misbehave trace "$BYSTANDER"
    done
}

@test "two confined runs cannot reach each other: they are apart, or take turns" {
    for machine in $MACHINES; do
        in_work "$machine"
        mkdir ../other
        (cd ../other && there grade-run --confine -- sh -c 'echo swordfish >f; echo "$$ $PWD"
            exec sleep "$0"' "20.$$" >../said) 3>&- &
        until [[ -s ../said ]]; do sleep 0.05; done
        read -r _ folder <../said
        id=$(pgrep -nxf "sleep 20.$$")
        STARTED+=("$id")
        if [[ $machine == *container ]]; then
            run -124 there timeout 1 grade-run --confine -- touch ran
            [[ ! -e ran ]]
        else
            only_unconfined cat "$folder/f"
            only_unconfined sh -c "kill -CONT $id"
        fi
        kill "$id"
        wait $! || true
    done
}

@test "no System V object passes to the next run, or hides memory" {
    for machine in $MACHINES; do
        in_work "$machine"
        run -0 there grade-run --confine -- sh -c 'ipcmk -M 4321 && ipcmk -Q && ipcmk -S 1'
        run -0 there grade-run --confine -- sh -c 'ipcs | grep "$USER" || echo none'
        is "$output" none
        lacks " 4321 " "$(ipcs -m)"
        run -137 there grade-run --confine -- sh -c 'ipcmk -M 300M; sleep 2'
    done
}

@test "no POSIX message queue passes to the next run" {
    put queue.c '#include <fcntl.h>' '#include <mqueue.h>' 'int main(int count, char **words) {' \
        'return mq_open(words[1], O_RDWR | (count > 2 ? O_CREAT : 0), 0666, 0) < 0; }'
    cc -o queue queue.c -lrt
    for machine in $MACHINES; do
        in_work "$machine"
        cp "$BATS_TEST_TMPDIR/queue" .
        run there grade-run --confine -- ./queue "/left-$$" create
        [[ $machine == *container && ! -d /dev/mqueue ]] || is "$status" 0
        run -1 there grade-run --confine -- ./queue "/left-$$"
        run -1 ./queue "/left-$$"
    done
}

@test "nothing passes to the next run through a shared temporary folder" {
    for machine in $MACHINES; do
        in_work "$machine"
        drop=makegrade-drop-$BATS_ROOT_PID
        leave="for d in /tmp /var/tmp /dev/shm; do echo x >\$d/$drop; done"
        run -0 there grade-run -- sh -c "$leave"
        run -0 there grade-run -- rm {/tmp,/var/tmp,/dev/shm}/"$drop"
        run there grade-run --confine -- sh -c "$leave"
        run -1 there grade-run --confine -- sh -c "cat /tmp/$drop || cat /var/tmp/$drop || cat /dev/shm/$drop"
        [[ ! -e /tmp/$drop && ! -e /var/tmp/$drop && ! -e /dev/shm/$drop ]]
    done
}

@test "a fork storm is ended, and leaves no process" {
    run -0 "$OPEN/misbehave" storm 3>&-
    for machine in $MACHINES; do
        in_work "$machine"
        mv misbehave "storm$$"
        echo '{"processes": 256}' >step.json
        GRADE_STEP=$PWD/step.json run -137 there grade-run --confine -- "./storm$$" storm
        has "started more than 256 processes"
        run -1 pgrep -x "storm$$"
    done
}

@test "a process that keeps forking and exiting does not outlive its run" {
    cd "$BATS_TEST_TMPDIR"
    run -0 "$OPEN/misbehave" hop survived 3>&-
    until [[ -e survived ]]; do sleep 0.1; done
    for machine in $MACHINES; do
        in_work "$machine"
        mv misbehave "hop$$"
        run -0 there grade-run --confine -- "./hop$$" hop survived
        run -1 pgrep -x "hop$$"
    done
}

@test "a memory hog is ended, whether its memory is private or shared" {
    for kind in private shared; do run -0 "$OPEN/misbehave" hog $kind; done
    for machine in $MACHINES; do
        in_work "$machine"
        for kind in private shared; do
            run -137 there grade-run --confine --memory 100 -- ./misbehave hog $kind
            has "used more than 100 MiB of memory"
        done
    done
}

@test "a disk filler is ended and its files are taken back" {
    for how in fill fill-unlinked; do run -0 "$OPEN/misbehave" $how "$BATS_TEST_TMPDIR"; done
    rm "$BATS_TEST_TMPDIR"/filler-*
    for machine in $MACHINES; do
        in_work "$machine"
        for how in fill fill-unlinked; do
            run -137 there grade-run --confine -- ./misbehave $how .
            has "wrote more than 256 MiB"
            is "$(ls)" misbehave
        done
        run there grade-run --confine -- ./misbehave fill /var/tmp
        ((status != 0))
    done
}

@test "a tree nested past every limit is taken back" {
    cd "$BATS_TEST_TMPDIR"
    nest='import os
for _ in range(1500): os.mkdir("deeper"); os.chdir("deeper")'
    run -0 /usr/bin/python3 -c "$nest"
    rm -r deeper
    for machine in $MACHINES; do
        in_work "$machine"
        run -137 there grade-run --confine -- /usr/bin/python3 -c "$nest"
        is "$(ls)" misbehave
    done
}

@test "correct C, ASan, numpy and Java programs run confined, and their hogs do not" {
    cd "$OPEN"
    put sources/grab.c '#include <stdlib.h>' '#include <string.h>' \
        'int main(int n, char **a) { size_t s = (size_t)atoi(a[1]) << 20; char *p = malloc(s);' \
        '    memset(p, 1, s); free(p); return 0; }'
    put sources/Grab.java 'public class Grab { public static void main(String[] a) {' \
        '    java.util.Arrays.fill(new byte[Integer.parseInt(a[0]) << 20], (byte) 1); } }'
    javac sources/Grab.java
    numpy='import numpy, sys; numpy.ones(int(sys.argv[1]) << 17).sum()'
    gcc -fsanitize=address -o grab sources/grab.c
    run -0 ./grab 400
    run -0 java -Xmx1g -cp sources Grab 400
    run -0 python3 -c "$numpy" 400
    for machine in $MACHINES; do
        in_work "$machine"
        cp "$OPEN"/sources/* .
        run -0 there grade-run --confine -- gcc -fsanitize=address -o grab grab.c
        for program in ./grab 'java -Xmx1g Grab'; do
            run -0 there grade-run --confine --memory 200 -- sh -c "$program 10"
            run -137 there grade-run --confine --memory 200 -- sh -c "$program 400"
            has "used more than 200 MiB of memory"
        done
        run -0 there grade-run --confine --memory 200 -- python3 -c "$numpy" 10
        run -137 there grade-run --confine --memory 200 -- python3 -c "$numpy" 400
    done
}

@test "tmpfile and bats work confined" {
    for machine in $MACHINES; do
        in_work "$machine"
        put t.c '#include <stdio.h>' 'int main(void) { FILE *f = tmpfile(); fputs("k", f); rewind(f);' \
            'printf("o%c\n", getc(f)); }'
        cc -o t t.c
        put t.bats '@'"test one { ./t; }"
        put cases/1.out ok
        run -0 there grade-run --confine -- sh -c 'bats t.bats'
        has 'ok 1 one'
        run -0 there grade-cases --confine --points 1 cases -- ./t
        has '"score":1,'
    done
}

@test "valgrind runs confined" {
    for machine in $MACHINES; do
        in_work "$machine"
        run -0 there grade-run --confine -- valgrind -q --tool=none true
    done
}

@test "--read opens one more folder, for reading only" {
    put "$OPEN/vendor/tool" '#!/bin/sh' 'echo from the vendor'
    chmod 755 "$OPEN/vendor/tool"
    chgrp "$(id -g nobody)" "$OPEN/vendor" 2>/dev/null || true
    chmod 775 "$OPEN/vendor"
    for machine in $MACHINES; do
        in_work "$machine"
        PATH=$OPEN/vendor:$PATH run -127 there grade-run --confine -- tool
        has 'add its folder to the step'"'"'s `reads`'
        PATH=$OPEN/vendor:$PATH run -0 there grade-run --confine --read "$OPEN/vendor" -- tool
        run -0 there grade-run -- sh -c "echo >$OPEN/vendor/new && rm $OPEN/vendor/new"
        run -2 there grade-run --confine --read "$OPEN/vendor" -- sh -c "echo >$OPEN/vendor/new"
    done
}

@test "a machine with no way to confine refuses" {
    in_work nothing
    run -125 there grade-run --confine -- touch ran
    has "this machine cannot confine"
    [[ ! -e ran ]]
}
