# Points lost while the machine was in trouble, and causes that a beginner cannot see.
# shellcheck disable=SC2016 # The checkers' shells expand their own words.
load helpers
load filters

WRONG='grade-assert zero 1 Works no'
RIGHT='grade-assert fraction 1 1 Works'

teardown() {
    ((${#HOGS[@]} == 0)) || kill "${HOGS[@]}"
}

# on_disk OPTIONS FOLDER CHECKER: in FOLDER, grades a step that may write 4 MiB. small/ is a private
# disk with these mount options.
on_disk() {
    mkdir -p small
    GRADE_STEP=$(step_with '{"disk": 4}') unshare -rm sh -ec 'mount -t tmpfs -o "$1" small small
        cd "$2"; exec grade-check --step s --points 1 -- sh -c "$3"' - "$@"
}

# with_kills CHECKER: the kernel's count of kills for want of memory is the file vmstat.
with_kills() {
    echo 'oom_kill 7' >vmstat
    unshare -rm sh -ec 'mount -t tmpfs none /sys/fs/cgroup; mount --bind vmstat /proc/vmstat
        exec grade-check --step s --points 1 -- sh -c "$1"' - "$1"
}

# check_with CHECKER
check_with() {
    grade-check --step s --points 1 -- sh -c "$1"
}

@test "points lost with less room than the step may use are an error that gives both amounts" {
    run -2 --separate-stderr on_disk size=2m small "$WRONG"
    gives .status error
    has "the step's folder is too full: it had 2.0 MiB free, and the step may use 4 MiB"
    TMPDIR=$PWD/small run -2 --separate-stderr on_disk size=2m . "$WRONG"
    has 'the temporary folder is too full'
    run -2 --separate-stderr on_disk size=8m,nr_inodes=4 small "$WRONG"
    has 'more files'
}

@test "a disk that fills during the step is an error too" {
    run -2 --separate-stderr on_disk size=8m small "head -c 9000000 /dev/zero >big; $WRONG"
    has 'it had 0.0 MiB free'
}

@test "extra credit that is lost on a small disk is an error too" {
    mkdir small
    GRADE_STEP=$(step_with '{"disk": 4}') run -2 --separate-stderr unshare -rm sh -ec '
        mount -t tmpfs -o size=2m small small; cd small
        exec grade-check --step s --points 1 --extra 1 -- sh -c "$1"' - "$RIGHT; $WRONG"
    has 'is too full'
}

@test "full marks stand on a small disk" {
    run -0 on_disk size=2m small "$RIGHT"
    gives '[.status, .score]' '["graded",1]'
}

@test "code that fills its own quota on a roomy disk, and says that the disk is full, scores 0" {
    run -0 on_disk size=32m small 'mkdir work; GRADE_WORK=$PWD/work grade-assert attempt 1 Works -- \
        sh -c "echo No space left on device; head -c 9000000 /dev/zero >big"'
    gives '[.status, .score]' '["graded",0]'
    has 'wrote more than 4 MiB'
}

@test "a kill while the machine ran out of memory is an error" {
    run -2 --separate-stderr with_kills \
        'grade-assert attempt 1 Works -- sh -c "echo oom_kill 8 >vmstat; kill -KILL \$\$"'
    gives .status error
    has 'the machine ran out of memory'
}

@test "code that kills itself scores 0" {
    run -0 with_kills 'grade-assert attempt 1 Works -- sh -c "echo Out of memory; kill -KILL \$\$"'
    gives '[.status, .score, .cut_short]' '["graded",0,null]'
}

@test "a loss is not kept if the machine ran out of memory and its victim is unknown" {
    run -0 with_kills "echo oom_kill 8 >vmstat; $WRONG"
    gives '[.status, .cut_short]' '["graded",true]'
    run -0 with_kills "echo oom_kill 8 >vmstat; $RIGHT"
    gives '[.score, .cut_short]' '[1,null]'
}

@test "the machine's own CPU limit reads as out of time, and an exit with its status does not" {
    run -124 sh -c 'ulimit -t 1; grade-run -- sh -c "while :; do :; done"'
    has 'more CPU time than this machine allows'
    run -152 grade-run -- sh -c 'exit 152'
}

@test "a loss on a very busy machine is not kept" {
    local core spin='while :; do :; done'
    core=$(taskset -pc $$ | sed 's/.*[ ,-]//')
    for _ in 1 2; do
        taskset -c "$core" timeout 60 sh -c "$spin" 3>&- &
        HOGS+=($!)
    done
    run -0 check_with "timeout 3 nice -n 19 taskset -c $core sh -c '$spin'; $WRONG"
    gives '[.status, .cut_short]' '["graded",true]'
    has 'The machine was very busy'
}

@test "a loss after only sleeping is kept" {
    run -0 check_with "sleep 2; grade-assert zero 1 Works 'timed out on a busy machine'"
    gives '[.score, .cut_short]' '[0,null]'
}

@test "a step that lost points names the student's UTF-16 files once, and no others" {
    new_lab <<'END'
STEPS = s
s.points = 1
s.starts_from = m.py src/b.c sound.bin
s.evaluate = grade-assert attempt 1 Works -- $(PYTHON) m.py
END
    mkdir src
    echo pass | iconv -t UTF-16 >m.py
    printf '\xfe\xff\0i' >src/b.c
    printf '\xff\xfe\x90\x44' >sound.bin
    run -0 make
    has 'm.py, src/b.c are saved as UTF-16'
    is "$(jq -c '[.score, (.notes | length)]' eval/s.json)" '[0,1]'
    echo pass >m.py
    run -0 make
    has 'TOTAL 1/1'
    lacks UTF-16
}

@test "a crash or time-out brings one note on buffered output" {
    put crash 'kill -SEGV $$'
    put cases/a.out yes
    put cases/b.out yes
    for checker in 'grade-cases cases -- sh crash' 'grade-assert attempt 1 Works -- sh crash' \
        "grade-run -- sh crash >out 2>&1; $WRONG" \
        'grade-assert attempt 1 Works --timeout 0.1 -- sh -c "while :; do :; done"'; do
        run -0 --separate-stderr check_with "$checker"
        gives '[.score, (.notes | map(select(test("fflush"))) | length)]' '[0,1]'
    done
}

@test "nothing is said of buffers after whole output, a plain failure, a hidden case or full marks" {
    put crash 'echo yes; kill -SEGV $$'
    put cases/a.out yes
    put hidden/a.out 'yes, and more'
    for checker in 'grade-cases cases -- sh crash' 'grade-cases cases -- false' \
        'grade-cases hidden -- sh crash' "grade-run -- sh crash >out 2>&1; $RIGHT"; do
        run -0 check_with "$checker"
        lacks fflush
    done
}
