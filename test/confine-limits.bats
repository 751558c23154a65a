# The limits on processes, memory and disk, for confined code on each kind of machine.
load helpers
load machines

@test "a file with many names counts once against the disk" {
    in_work "${MACHINES%% *}"
    run -0 there grade-run --confine -- sh -c 'truncate -s 100M f; ln f g; ln f h; ln f i'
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
