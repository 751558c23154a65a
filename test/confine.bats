# shellcheck disable=SC2016,SC2030,SC2031 # Student scripts are quoted; teardown reads STARTED.
load helpers
load machines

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
