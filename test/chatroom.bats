#!/usr/bin/env bats
# labs/chatroom, whose every submission wants the same port.
# shellcheck disable=SC2153 # machines.bash sets MACHINES.
load helpers
load machines
load regrade

# enrol NAME [WRONG]: a student who hands in the solution, with that wrong answer laid over it.
enrol() {
    cp -R solution "../class/$1"
    [[ -z ${2-} ]] || cp "wrong/$2"/* "../class/$1"
}

@test "in a parallel regrade, no server is scored by what a classmate's answers" {
    for machine in $MACHINES; do
        visit "$machine"
        mkdir class
        "$OPEN/prefix/bin/grade-new" chatroom lab
        cd lab
        enrol ada
        enrol bob exits-at-once
        enrol cy
        enrol dee keeps-names
        # Ada is slow to accept, so that she holds the port while the others are graded.
        sed -i 's/= listen_for_clients();/& usleep(300000);/' ../class/ada/server.c
        run -0 there make -j4 regrade CLASS=../class
        is "$(column total)" "20 0 20 17"
    done
}
