# Shared by the Python module's suites: a step folder, and a checker to run in it.
# shellcheck disable=SC2154  # bats sets $output.
load helpers

# The interpreter under test. Debian's own has numpy and pandas, where another on PATH may not.
CHECKER_PYTHON=${CHECKER_PYTHON:-/usr/bin/python3}

# model [NAME]: the student's module, from standard input.
model() {
    put "work/${1:-model}.py"
}

# check [STATUS]: runs a checker, from standard input, that has `checks` and `model` to hand.
check() {
    mkdir -p work
    {
        echo 'from makegrade import Checks, StudentError, explain, forward, student'
        echo 'checks, model = Checks(), student("model")'
        cat
    } >checker.py
    GRADE_WORK=$PWD/work PYTHONPATH=$ROOT/share/python \
        run "-${1:-0}" --separate-stderr "$CHECKER_PYTHON" checker.py
}

# scores: of every check, on one line.
scores() {
    jq -rs 'map(select(.name).score) | join(" ")' <<<"$output"
}

# note NAME: that check's note.
note() {
    jq -r --arg name "$1" 'select(.name == $name).note' <<<"$output"
}

# notes: the notes that belong to no check.
notes() {
    jq -r 'select(.name | not).note' <<<"$output"
}
