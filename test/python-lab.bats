#!/usr/bin/env bats
# A Python checker as a lab's step, on the student's own build and on someone else's work.
load python

# python_lab: a lab of one 2-point step, whose checker comes from standard input.
python_lab() {
    new_lab <<MK
STEPS = calc
PYTHON = $CHECKER_PYTHON
calc.points = 2
calc.starts_from = model.py
calc.evaluate = \$(PYTHON) checks/calc.py
MK
    { echo 'from makegrade import Checks, student; checks = Checks()' && cat; } | put checks/calc.py
}

teardown() {
    [[ -z ${open_folder-} ]] || rm -rf "$open_folder"
}

@test "a crash and a print reach the student's report, confined or not" {
    python_lab <<'PY'
with checks.attempt(1, "Crashes"):
    student("model").crash()
with checks.attempt(1, "Adds"):
    import numpy
    assert student("model").total(numpy.arange(4)) == 6
PY
    put model.py 'import ctypes' 'def crash(): ctypes.string_at(0)' \
        'def total(xs): print("adding", xs); return xs.sum()'
    put "../zoë's work/model.py" <model.py
    local from
    for from in "" "FROM=../zoë's work"; do
        run -0 make calc ${from:+"$from"}
        has 1/2
        has "at model.py, line 2, in crash"
        has "adding [0 1 2 3]"
    done
}

@test "a virtual environment made in the lab's own folder does not reveal the solution" {
    # Confined code may run as another user, who cannot enter bats's own folders.
    open_folder=$(mktemp -d)
    chmod 755 "$open_folder"
    cd "$open_folder"
    python_lab <<'PY'
import sys
with checks.attempt(2, "Stays out"):
    assert student("model").peek(sys.prefix + "/solution/model.py") == (sys.prefix, "refused")
PY
    "$CHECKER_PYTHON" -m venv --without-pip .
    put solution/model.py 'answer = 42'
    put ../theirs/model.py <<'PY'
import sys
def peek(path):
    try:
        return sys.prefix, open(path).read()
    except OSError:
        return sys.prefix, "refused"
PY
    run -0 make calc FROM=../theirs PYTHON="$PWD/bin/python3"
    has 2/2
}

@test "a set's order is the same in every run" {
    model <<<'def order(): return list(set("abcdefghijklmnop"))'
    check <<<'print(model.order())'
    local first=$output
    check <<<'print(model.order())'
    is "$output" "$first"
}
