# Shared by grade-pytest's suites: a lab of one step, and someone else's work to grade with it.
# shellcheck disable=SC2154  # bats sets $output.
load helpers

# pytest_lab [SETTING]...: enters a lab whose step runs checks/ on model.py, for 12 points.
pytest_lab() {
    printf '%s\n' 'STEPS = s' 's.points = 12' 's.starts_from = model.py' \
        "PYTHON = ${CHECKER_PYTHON:-/usr/bin/python3}" \
        "s.evaluate = PYTHONPATH='$ROOT/build/pypi' grade-pytest \$(options) checks/" "$@" >settings
    new_lab <settings
}

# tests [NAME] and model [NAME]: the lab's and the student's module, from standard input.
tests() {
    put "checks/${1:-test_model}.py"
}

model() {
    put "../upload/${1:-model}.py"
}

# grade [STATUS]: confined, as on the server.
grade() {
    run "-${1:-0}" make FROM=../upload OUT=../out
}

record() {
    jq -r "$@" ../out/eval/s.json
}

# scores: of every check, on one line.
scores() {
    record '[.checks[].score] | join(" ")'
}

# note NAME: that check's note.
note() {
    # shellcheck disable=SC2016 # jq's variable
    record --arg name "$1" '.checks[] | select(.name == $name).note'
}
