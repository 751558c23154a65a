#!/usr/bin/env bats
# Limits in containers, and that none is left however a run ends.
# shellcheck disable=SC2016 # the commands are for the container's shell
load engines

@test "an answer that spins or sleeps runs out of time" {
    put answer.sh 'while :; do :; done'
    on_both stops_with 'time' --timeout 1
    put answer.sh 'sleep 100'
    on_both stops_with 'ran out of time' --timeout 0.2
}

@test "an answer has the step's memory, and no more" {
    put step.json '{"memory": 100}'
    put answer.sh 'python -c "b\"x\" * (50 << 20); print(\"a\")"'
    GRADE_STEP=step.json on_both earns 8
    sed -i s/50/200/ answer.sh
    GRADE_STEP=step.json on_both stops_with 'memory'
}

@test "an answer has the step's processes, output and disk, and no more" {
    put step.json '{"processes": 20, "printed": 1, "disk": 3}'
    put answer.sh 'for i in $(seq 10); do sleep 5 & done; echo a'
    GRADE_STEP=step.json on_both earns 8
    sed -i s/10/30/ answer.sh
    GRADE_STEP=step.json on_both stops_with 'fork'
    put answer.sh 'head -c 2M /dev/zero; sleep 100'
    GRADE_STEP=step.json on_both stops_with 'printed more than 1 MiB'
    put answer.sh 'head -c 2M /dev/zero | tee one >/tmp/two; echo a'
    GRADE_STEP=step.json on_both stops_with 'wrote more than 3 MiB'
}

# eventually COMMAND...
eventually() {
    for _ in {1..300}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    return 1
}

has_started() {
    [[ -n $(find . -name started) ]]
}

# The answer holds a lock for as long as it lives.
has_ended() {
    flock --nonblock 4
}

is_empty() {
    [[ -z $(containers "$MAKEGRADE_ENGINE") ]]
}

# interrupted SIGNAL STATUS COMMAND...: signals its process group, as a terminal does.
interrupted() {
    local job ended=0
    find . -name started -delete
    put answer.sh 'trap "" INT TERM; exec 4>starting; flock 4; mv starting started; sleep 200'
    setsid env --default-signal "${@:3}" >printed 3>&- &
    job=$!
    eventually has_started
    exec 4<"$(find . -name started)"
    run -1 has_ended
    kill -s "$1" -- "-$job"
    wait "$job" || ended=$?
    is "$ended" "$2"
}

grading=(grade-env grade env --question q.json --points 8 --timeout 100)

@test "Ctrl-C removes the container and its folders, and gives no score" {
    on_both interrupted INT 130 "${grading[@]}"
    is "$(ls tmp)$(<printed)" ''
}

@test "a container removes itself when grade-env is killed" {
    killed() {
        interrupted KILL 137 "${grading[@]}"
        eventually is_empty
    }
    on_both killed
}

@test "Ctrl-C in a step ends the answer, and leaves no container" {
    in_step() {
        interrupted INT 130 grade-check --step a --points 8 -- "${grading[@]}"
        eventually has_ended
        eventually is_empty
    }
    on_both in_step
}

@test "a step's time-out leaves no container" {
    put answer.sh 'touch started; sleep 200'
    timed_out() {
        find . -name started -delete
        run -0 --separate-stderr grade-check --step a --points 8 --timeout 2 -- "${grading[@]}"
        has 'timed out'
        has_started
        eventually is_empty
    }
    on_both timed_out
}
