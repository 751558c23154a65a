# make V=1 shows what a step prints while it runs.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

# watching LINE...: each is shown while student code still waits for $GATE.
watching() {
    make V=1 >../shown 2>&1 3>&- &
    local line
    for line; do
        await grep -qxF "$line" ../shown
    done
    [ ! -e eval/a.json ]
    touch "$GATE"
    wait $!
    is "$(recorded a .score)" 10
}

@test "what student code and the checker print is shown before the step ends" {
    one_step
    put a.txt 'echo out; echo err >&2; printf unfinished' "until [ -e '$GATE' ]; do sleep 0.05; done"
    checker a 'echo log' 'echo warning >&2' 'grade-run -- sh a.txt >out 2>&1' "$(scores_if true)"
    watching 'a| log' 'a| warning' 'a| out' 'a| err' 'a| unfinished'
}

@test "so is what a Python function prints, without the worker's messages" {
    one_step 'a.starts_from = m.py' 'a.evaluate = $(PYTHON) checks/a.py'
    put m.py 'import os, time' 'def f():' '    print("working")' \
        "    while not os.path.exists('$GATE'): time.sleep(0.05)" '    return 1'
    put checks/a.py 'from makegrade import Checks, student' \
        'Checks().that(student("m").f() == 1, 10, "One")'
    watching 'a| working'
    is "$(grep '^a|' ../shown)" 'a| working'
}

@test "watching changes no record or key, cleans escapes, and takes no line for a check" {
    one_step
    put a.txt "printf '\\033[31mred\\033[0m\\a\\rnext\\n'" \
        "echo '{\"name\": \"x\", \"score\": 10, \"max_score\": 10}'"
    checker a 'grade-run -- sh a.txt' "$(scores_if false)"
    run -0 make
    lacks 'a| '
    before=$(cat eval/a.json eval/a.key && ls -A eval)
    run -0 make -B V=1
    has $'a| red\\x07\na| next\na| {"name": "x"'
    lacks $'\033'
    is "$(recorded a .score)" 0
    is "$(cat eval/a.json eval/a.key && ls -A eval)" "$before"
}

@test "a flood is shown only in part, and still scores" {
    one_step
    checker a 'grade-run -- head -c 12000000 /dev/zero >out' \
        "$(scores_if 'test "$(wc -c <out)" -eq 12000000')"
    run -0 make V=1
    has "a printed 8 MiB, and the rest was not shown"
    is "$(recorded a .score)" 10
}

@test "confined code is watched too" {
    one_step
    put ../upload/a.txt 'echo confined'
    checker a 'grade-run -- sh a.txt >out' "$(scores_if true)"
    run -0 make V=1 FROM=../upload
    has 'a| confined'
}
