#!/usr/bin/env bats
# Right programs get full marks wherever they are graded. Each file in a language's folder of
# ordinary/ uses the machine as course work does, and prints "ok".
# shellcheck disable=SC2016,SC2153 # A script is quoted; machines.bash sets MACHINES.
load helpers
load machines

# add_case SOURCE: a case that runs the program, in the step named after its folder.
add_case() {
    local program=${1%.*} command
    case $1 in
    *.c | *.cpp | *.rs) command=$program ;;
    *.java) command="java -ea -cp java ${program#*/}" ;;
    *.js) command="node $1" ;;
    *.py) command="python3 $1" ;;
    *.sh) command="bash $1" ;;
    esac
    put "$OPEN/lab/checks/$program.args" "$command"
    put "$OPEN/lab/checks/$program.out" ok
}

setup_suite_data() (
    PATH=/usr/bin:/bin
    cp -R "$ROOT/test/ordinary" "$OPEN/programs"
    cd "$OPEN/programs" || exit
    make -s -j2 -f compile.mk
    for source in c/*.c c/*.cpp rust/*.rs java/*.java node/*.js python/*.py {shell,built}/*.sh; do
        add_case "$source"
    done
    put "$OPEN/lab/Makefile" <<MK
STEPS = c rust java node python shell built
\$(foreach step,\$(STEPS),\$(eval \$(step).points = 10) \$(eval \$(step).starts_from = \$(step)) \\
  \$(eval \$(step).evaluate = grade-cases \$\$(options_\$(step)) checks/\$(step) -- env))
shell.starts_from += project
options_built = --build 'bash built/prepare'
include $OPEN/prefix/share/makegrade/mk/lab.mk
MK
)

# every_program_passed RESULTS
every_program_passed() {
    local programs
    programs=$(find "$OPEN/lab/checks" -name '*.out' | wc -l)
    ((programs >= 60))
    is "$(grep -c ✓ <<<"$(jq -r '.tests[].output' "$1")")" "$programs"
    is "$(jq .score "$1")" 70
}

# with_queues COMMAND: Docker mounts /dev/mqueue, which the machine that stands in for it may lack.
with_queues() {
    [[ $MACHINE == *container ]] || { "$@"; return; }
    export MACHINE
    export -f there as_user
    mkdir dev
    unshare --mount --ipc bash -ec 'mount -t tmpfs -o mode=755 dev dev
        cp -ax /dev/. dev
        mkdir -p dev/mqueue
        mount -t mqueue mqueue dev/mqueue
        for folder in pts shm; do mount --rbind /dev/$folder dev/$folder; done
        mount --move dev /dev
        "$@"' - "$@"
}

# graded_on MACHINE
graded_on() {
    visit "$1"
    cp -R "$OPEN/lab" "$OPEN/programs" .
    run -0 with_queues there make -j2 -C lab FROM=../programs OUT=../out
    every_program_passed out/submission/submitted_results.json
}

@test "every program gets full marks on the student's own build, whatever their shell passes down" {
    cp -R "$OPEN"/lab/. "$OPEN"/programs/. .
    umask 077
    ulimit -S -s 4096
    TZ=Asia/Tokyo LC_ALL=POSIX run -0 make -j2
    every_program_passed submission/submitted_results.json
}

@test "every program gets full marks as someone else's work, on every kind of machine" {
    for machine in $MACHINES; do
        graded_on "$machine"
    done
}
