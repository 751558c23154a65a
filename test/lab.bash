# What the suites of lab.mk share. Their labs have shell checkers, so that they are quick.
# shellcheck disable=SC2016 # Make or the checker expands these.

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export RUNS=$BATS_TEST_TMPDIR/runs GATE=$BATS_TEST_TMPDIR/gate
}

# checker STEP [LINE]...: checks/STEP.sh, which logs that it ran and then runs the lines.
checker() {
    put "checks/$1.sh" "echo $1 >>\"\$RUNS\"" "${@:2}"
}

# scores_if TEST: a checker's line that gives all the points if TEST succeeds.
scores_if() {
    echo "grade-assert that \"\$GRADE_POINTS\" 'It is right' -- $1"
}

# one_step [SETTING]...: a solved lab whose step `a` wants a.txt to say "right".
one_step() {
    new_lab < <(printf '%s\n' 'STEPS = a' 'a.points = 10' 'a.starts_from = a.txt' \
        'a.evaluate = sh checks/a.sh' "$@")
    checker a "$(scores_if 'grep -q right work/a.txt')"
    put a.txt right
}

# chain_lab [FOLDER]: a solved lab worth 10, in which `second` reads the first line of first.txt
# through an output of `first`, and `apart` stands alone.
chain_lab() {
    new_lab "$@" <<'END'
LAB = chain
STEPS = first second apart
first.points = 5
first.starts_from = first.txt
first.outputs = out/word.txt
first.evaluate = sh checks/first.sh
second.points = 3
second.starts_from = second.txt
second.consumes = out/word.txt
second.evaluate = sh checks/second.sh
apart.points = 2
apart.starts_from = apart.txt
apart.evaluate = sh checks/apart.sh
END
    checker first 'head -n 1 work/first.txt >work/out/word.txt' \
        "$(scores_if 'grep -q right work/first.txt')"
    checker second "$(scores_if 'cmp -s work/second.txt work/out/word.txt')"
    checker apart "$(scores_if 'grep -q right work/apart.txt')"
    local step
    for step in first second apart; do
        put "partial/$step.txt" TODO
        put "$step.txt" right
    done
}

# graded_chain: the same after a first make.
graded_chain() {
    chain_lab lab
    run -0 make
    ran first second apart
}

# set_up LINE...: adds lines to the Makefile, above the include.
set_up() {
    local old
    old=$(<Makefile)
    put Makefile "${old%$'\n'*}" "$@" "${old##*$'\n'}"
}

# ran [STEP]...: exactly these checkers ran, in this order, since the last call.
ran() {
    touch "$RUNS"
    is "$(xargs <"$RUNS")" "$*" && rm "$RUNS"
}

# recorded STEP FILTER
recorded() {
    jq -r "$2" "eval/$1.json"
}

# zipped [NAME]: the names in the submission, or one file of it.
zipped() {
    if (($#)); then
        unzip -p submission/submission.zip "$1"
    else
        unzip -Z1 submission/submission.zip | LC_ALL=C sort | xargs
    fi
}

# snapshot [FOLDER]: every name beneath it, and every file's checksum.
snapshot() {
    (cd "${1:-.}" && find . -print -type f -exec cksum {} \; | LC_ALL=C sort)
}

# await COMMAND...: until it succeeds.
await() {
    local tries=600
    until "$@"; do
        ((tries--)) || { echo "never true: $*" && return 1; }
        sleep 0.05
    done
}

# gate STEP: its checker makes $GATE.reached, and waits there for $GATE.open.
gate() {
    put "checks/$1.sh" 'touch "$GATE.reached"' \
        'for _ in $(seq 600); do [ -e "$GATE.open" ] || sleep 0.05; done' "$(<"checks/$1.sh")"
}
