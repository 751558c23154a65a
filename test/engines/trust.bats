#!/usr/bin/env bats
# What a program in a container cannot reach or leave behind.
# shellcheck disable=SC2016 # the commands are for the container's shell
load engines

@test "a program that rewrites the grading script, or a file that it runs, gains nothing" {
    on_both scripts_survive_rewriting
}

@test "no link or FIFO that the program leaves is followed, or stands in for a script" {
    on_both scripts_survive_links
}

@test "a link to where the expected output will be is not the right output" {
    on_both no_link_reaches_a_secret
}

@test "neither a process nor a changed tool outlasts its command" {
    on_both graded_after 'setsid bash -c "while sleep 0.01; do cp forged/marks lib; done" >&- 2>&- &
        printf "#!/bin/bash\necho score: 1\n" >sh; chmod +x sh; mv sh /usr/bin/dash'
}

@test "the expected output is there only for the command that names it" {
    environment '.action.grade.commands |= [{cmd: "cat expected.txt", output: "log"}] + .'
    question '{expected: "sesame"}'
    put answer.sh "cat * ../*/* $PWD/q.json; env"
    seen_once() {
        earns 0
        is "$(grep -c sesame log)" 1
    }
    on_both seen_once
}

@test "a container has no network, no capability and none of our variables" {
    put answer.sh 'ls /sys/class/net; grep -E "CapEff|NoNewPrivs" /proc/self/status; echo "[$ftp_proxy]"'
    ftp_proxy=secret on_both shows $'lo\nCapEff:\t0000000000000000\nNoNewPrivs:\t1\n[]'
}

@test "a Python grader imports no module that the program added, and still reads its results" {
    on_both no_added_module_is_imported
}
