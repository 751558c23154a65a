#!/usr/bin/env bats
# ENGINE=slurm, on a two-node cluster that this file starts, with its own key, socket and ports.
# shellcheck disable=SC2016 # The checker expands these, or nothing may.
load helpers
load lab
load regrade

# daemon NAME COMMAND...: its output goes to NAME.log.
daemon() {
    "${@:2}" >"$1.log" 2>&1 </dev/null 3>&- &
    DAEMONS="$! $DAEMONS"
}

configure() {
    local ports
    read -ra ports < <(/usr/bin/python3 -c 'import socket
held = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
print(*(each.getsockname()[1] for each in held))')
    put "$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=${ports[0]}
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
SlurmctldPidFile=$PWD/controller.pid
SlurmdPidFile=$PWD/%n.pid
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/linear
TaskPlugin=task/none
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
MaxArraySize=2
NodeName=one NodeHostname=localhost NodeAddr=127.0.0.1 Port=${ports[1]} CPUs=2
NodeName=two NodeHostname=localhost NodeAddr=127.0.0.1 Port=${ports[2]} CPUs=2
PartitionName=all Nodes=one,two Default=YES
END
}

both_idle() {
    [[ $(sinfo --noheader --format '%D %t') == '2 idle' ]]
}

queue_is_empty() {
    [[ -z $(squeue --noheader) ]]
}

setup_file() {
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SINFO_@}"
    cd "$BATS_FILE_TMPDIR" || return
    export SLURM_CONF=$PWD/slurm.conf PATH=$PATH:/usr/sbin DAEMONS=
    configure
    mungekey --create --keyfile munge.key
    daemon munge munged --foreground --force --origin 127.0.0.1 --key-file "$PWD/munge.key" \
        --socket "$PWD/munge.socket" --pid-file "$PWD/munge.pid" --seed-file "$PWD/munge.seed"
    await test -S munge.socket
    daemon controller slurmctld -D
    await grep -q 'Running as primary' controller.log
    daemon one slurmd -D -N one
    daemon two slurmd -D -N two
    await both_idle || { tail ./*.log && return 1; }
}

teardown() {
    scancel --user "$(id -u)"
    await queue_is_empty
}

teardown_file() {
    for pid in $DAEMONS; do
        if kill "$pid"; then wait "$pid" || :; fi
    done
}

# Each run of `first` also notes where it ran.
cluster_class() {
    chain_class
    echo 'echo "$SLURMD_NODENAME $SLURM_ARRAY_TASK_ID" >>"$RUNS.places"' >>checks/first.sh
}

@test "Slurm gives a local run's results, on both nodes and within MaxArraySize" {
    local odd=$' it\'s "é" $(touch ran), %j #'
    cluster_class
    three_students ../class/{dee,eve,fay}
    run -0 regrade -j2
    rm "$RUNS" "$RUNS.places"
    mv ../class "../class$odd"
    run -0 make regrade "CLASS=../class$odd" "OUT=../out$odd" ENGINE=slurm SHARD_SIZE=1
    has "Graded 6 of 6"
    counted apart=6 first=6 second=6
    is "$(sort -u "$RUNS.places" | xargs)" "one 0 two 1"
    is "$(column total)" "10 5 0 10 5 0"
    cmp regrade/grades.csv "../out$odd/regrade/grades.csv"
    diff -r regrade/feedback "../out$odd/regrade/feedback"
    for results in regrade/graded/*/results.json; do cmp "$results" "../out$odd/$results"; done
}

@test "the engines share their records, and settings and -B reach the shards" {
    cluster_class
    mv ../lab '../a\b %j' && cd '../a\b %j'
    run -0 regrade
    rm "$RUNS"
    run -0 regrade ENGINE=slurm
    lacks "Submitted"
    run -0 regrade -j2 ENGINE=slurm apart.points=4
    has "Graded 3 of 3"
    counted apart=3
    is "$(column total)" "12 7 0"
    run -0 regrade -B ENGINE=slurm apart.points=4
    counted apart=3 first=3 second=3
}

@test "a shard grades one student on each of its SHARD_CPUS" {
    cluster_class
    hold_up first right
    sed -i '1i SHARD_CPUS = 2' Makefile
    start_regrade ENGINE=slurm
    is "$(squeue --noheader --Format cpus-per-task | xargs)" 2
    await grep -q 'Graded 2 of 3' ../started.log
    touch "$GATE.open"
    ended 0
    is "$(column total)" "10 5 0"
}

@test "a node on which the solution fails grades nobody" {
    cluster_class
    student solution right right right
    put checks/first.sh '[ -z "$SLURMD_NODENAME" ] || { echo "CHECK 0/5 Right"; exit; }' "$(<checks/first.sh)"
    # The nodes are this machine, and would take its proof for their own.
    put ../bin/uname '#!/bin/sh' 'echo "${SLURMD_NODENAME:-here}"'
    chmod +x ../bin/uname
    PATH=$PWD/../bin:$PATH run -2 regrade ENGINE=slurm
    has "solution/ does not get full marks for first on this machine"
    is "$(column total) / $(column status)" "- - - / pending pending pending"
}

@test "a lost shard is run again" {
    cluster_class
    hold_up second other
    start_regrade ENGINE=slurm SHARD_SIZE=2
    local lost
    lost=$(squeue --noheader --array --format %i | grep '_1$')
    scancel --full --signal KILL "$lost"
    await grep -q 'Trying again: ' ../started.log
    touch "$GATE.open"
    ended 0
    is "$(column total) / $(column status)" "10 5 0 / graded graded graded"
}

@test "Ctrl-C cancels the shards, and after kill -9 the next regrade does" {
    cluster_class
    hold_up second wrong
    start_regrade ENGINE=slurm
    kill -INT -- "-$JOB"
    ended 130
    await queue_is_empty

    start_regrade ENGINE=slurm
    kill -KILL -- "-$JOB"
    ended 137
    local left
    left=$(squeue --noheader --format %F)
    start_regrade ENGINE=slurm
    has JobState=CANCELLED "$(scontrol show job "$left")"
    touch "$GATE.open"
    ended 0
    is "$(column total)" "10 5 0"
}

@test "a job that Slurm refuses, or a bad SHARD_SIZE or SHARD_CPUS, is a fault and no gradebook" {
    cluster_class
    run -2 regrade ENGINE=slurm SBATCH_PARTITION=absent
    has "sbatch refused the job"
    run -2 regrade ENGINE=slurm SHARD_SIZE=0
    has "SHARD_SIZE must be"
    run -2 regrade ENGINE=slurm SHARD_CPUS=two
    has "SHARD_CPUS must be"
    [[ ! -e regrade/grades.csv ]]
}
