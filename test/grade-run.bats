# shellcheck disable=SC2016,SC2154 # The quoted scripts run later, and bats sets stderr.
load helpers

# gone FILE: the process whose id FILE holds has ended.
gone() {
    [[ -s $1 && ! -e /proc/$(<"$1") ]]
}

@test "the command's streams and status pass through" {
    run -7 --separate-stderr grade-run -- sh -c 'cat; echo complaint >&2; exit 7' <<<hello
    is "$output" hello
    is "$stderr" complaint
}

@test "a large file on standard input arrives whole, and its position is not moved" {
    seq 200000 >numbers
    run -0 sh -c '{ grade-run -- cat | cmp - numbers && head -n 1; } <numbers'
    is "$output" 1
}

@test "an endless loop exits 124 and is named" {
    run -124 grade-run --timeout 0.3 -- sh -c 'while :; do :; done'
    has "ran for more than 0.3 s"
}

@test "CPU time is summed over every process" {
    run -124 grade-run --timeout 0.4 -- sh -c 'while :; do awk "BEGIN { while (i++ < 1e6); }"; done'
    has "ran for more than 0.4 s"
    lacks waiting
}

@test "waiting costs no CPU time, but meets the wall-clock backstop in the end" {
    run -0 grade-run --timeout 0.2 -- sleep 0.5
    run -124 grade-run --timeout 0.1 -- sleep 60
    has "mostly waiting or asleep"
}

@test "a crash is named in plain words" {
    run -139 grade-run -- sh -c 'kill -SEGV $$'
    has "crashed: segmentation fault"
}

@test "a memory hog is ended and named" {
    run -137 grade-run --memory 64 -- /usr/bin/python3 -c 'x = b"x" * (300 << 20); import time; time.sleep(9)'
    has "used more than 64 MiB of memory"
    run -0 grade-run --memory 64 -- /usr/bin/python3 -c 'x = b"x" * (20 << 20)'
}

@test "memory is summed over every process, but pages that they share count once" {
    put fork.py 'import os, sys, time' 'shared = b"x" * (40 << 20)' 'for _ in range(4):' \
        '    if os.fork() == 0:' '        own = b"y" * (int(sys.argv[1]) << 20)' \
        '        time.sleep(0.5)' '        os._exit(0)' 'for _ in range(4): os.wait()'
    run -0 grade-run --memory 120 -- /usr/bin/python3 fork.py 1
    run -137 grade-run --memory 120 -- /usr/bin/python3 fork.py 40
}

@test "endless output is cut off and named" {
    run -137 sh -c 'grade-run --output 1 -- yes >out'
    has "printed more than 1 MiB"
    (($(wc -c <out) < 2 * 1024 * 1024))
}

@test "limits hold while nobody reads the output" {
    put prog 'echo $$ >id; yes & while :; do :; done'
    put reader 'until [ -s id ]; do sleep 0.1; done' \
        'for _ in $(seq 100); do [ -e "/proc/$(cat id)" ] || { touch ended; break; }; sleep 0.05; done' \
        'cat >/dev/null'
    run -0 sh -c 'grade-run --timeout 0.1 -- sh prog | sh reader'
    [[ -e ended ]]
}

@test "a detached process ends with the command" {
    run -0 grade-run -- sh -c 'setsid sh -c "echo \$\$ >id; exec sleep 60" & until [ -s id ]; do :; done'
    gone id
}

@test "an interrupted grade-run takes the whole tree with it" {
    grade-run -- sh -c 'setsid sh -c "echo \$\$ >id; exec sleep 60" & sleep 60' 3>&- &
    until [[ -s id ]]; do sleep 0.05; done
    kill $!
    wait $! || is $? 143
    gone id
}

@test "a process that grade-run was started beside is left alone" {
    run -0 bash -c 'grade-run -- echo kept > >(sleep 0.3; cat >copy); sleep 0.6'
    is "$(<copy)" kept
}

@test "only the three streams reach the command" {
    run -2 sh -c 'grade-run -- sh -c "echo stolen >&7" 7>results'
    is "$(<results)" ""
}

@test "make's variables do not reach the command" {
    put Makefile 'all: ; @grade-run -- env'
    run -0 make CHOICE=mine
    lacks MAKEFLAGS
    lacks CHOICE
}

@test "a command that cannot run exits 126 or 127, and bad usage 125" {
    put data 'not a program'
    run -126 grade-run -- ./data
    has "it is not executable"
    run -127 grade-run -- ./absent
    has "there is no such file"
    run -127 grade-run -- no-such-tool
    has "no-such-tool is not installed"
    run -125 grade-run --timeout never -- true
    has "--timeout must be a number above 0"
    run -125 grade-run
}

@test "--status says how the run ended" {
    run -124 sh -c 'grade-run --timeout 0.1 --status 5 -- sh -c "while :; do :; done" 5>status'
    is "$(jq -c '.milliseconds |= . >= 100' status)" \
        '{"status":124,"ending":"ran for more than 0.1 s","launched":true,"exited":false,"milliseconds":true}'
}

@test "under a checker, what student code prints is a note and never a check line" {
    forged='{"name": "forged", "score": 5, "max_score": 5}'
    run -0 grade-check --step s --points 5 -- sh -c "grade-run -- echo '$forged'; grade-assert zero 5 real no"
    is "$(jq -c '[.score, .notes[0]]' <<<"$output")" "$(jq -nc --arg f "$forged" '[0, $f]')"
}

@test "under a checker, a missing tool is an error whatever the checker makes of it" {
    run -2 --separate-stderr grade-check --step s --points 1 -- \
        sh -c 'grade-run -- no-such-tool x 2>/dev/null || grade-assert zero 1 runs failed'
    is "$(jq -r .status <<<"$output")" error
    has "no-such-tool is not installed"
}

@test "student code cannot pass its own failure off as the machine's" {
    put prog '#!/bin/sh' 'no-such-tool'
    chmod +x prog
    put check.sh 'grade-run -- ./prog >printed 2>&1 || grade-assert zero 1 runs failed' 'cat printed >&2'
    run -0 --separate-stderr grade-check --step s --points 1 -- sh check.sh
    is "$(jq -r .status <<<"$output")" graded
}
