#!/usr/bin/env bats
# grade-notebook in a lab: on each kind of machine, in a handout, and what it leaves for the report.
load kernel
load machines

# notebook_lab FOLDER MAKEFILE: two steps with the same source.
notebook_lab() {
    put "$1/Makefile" 'STEPS = a b' 'a.starts_from = a.ipynb' 'a.evaluate = grade-notebook a.ipynb' \
        'b.starts_from = b.ipynb' 'b.evaluate = grade-notebook b.ipynb' "include $2"
    cells "$1/solution/a.ipynb" <<'PY'
--
### BEGIN SOLUTION
def f(x): return x + 1
### END SOLUTION
--
# TEST (2 points): f
assert f(1) == 2
### BEGIN HIDDEN TESTS
assert f(40) == 41
### END HIDDEN TESTS
PY
    cp "$1/solution/a.ipynb" "$1/solution/b.ipynb"
}

@test "on every machine, a kernel runs and cannot read the tests" {
    for machine in $MACHINES; do
        visit "$machine"
        notebook_lab lab "$OPEN/prefix/share/makegrade/mk/lab.mk"
        printf '%s\n' -- '!echo started' 'def f(x): return x + 1' | cells upload/a.ipynb
        printf '%s\n' -- 'open("../.tests/b.ipynb").read()' 'def f(x): return x + 1' |
            cells upload/b.ipynb
        run -0 there make -C lab FROM=../upload OUT=../out
        has 'a: 2/2'
        has 'b: 0/2'
    done
}

@test "a test imports the course's module named tests" {
    new_lab <<<$'STEPS = a\nPYTHON = /usr/bin/python3\na.starts_from = a.ipynb\na.consumes = tests.py\na.evaluate = grade-notebook a.ipynb'
    put tests.py 'TWO = 2'
    printf '%s\n' -- '### BEGIN SOLUTION' 'x = 2' '### END SOLUTION' -- '# TEST (1 point): x' \
        'from tests import TWO' 'assert x == TWO' | cells solution/a.ipynb
    run -0 make FROM=solution
    has 'a: 1/1'
}

@test "a student's own make runs the visible tests, in parallel, and says that more will run" {
    notebook_lab lab "$ROOT/mk/lab.mk"
    run -0 make -C lab handout
    printf '%s\n' -- 'def f(x): return 2' | cells lab/handout/a.ipynb
    printf '%s\n' -- 'def f(x): return 1 / 0' | cells lab/handout/b.ipynb
    run -0 make -j2 -C lab/handout
    has 'a: 2/2'
    has "ZeroDivisionError"
    has "More run on the server"
}

@test "the executed notebook is valid, has the plots, and is small after a flood" {
    notebook_lab lab "$ROOT/mk/lab.mk"
    printf '%s\n' -- 'import matplotlib.pyplot as plt' 'plt.plot([1, 2]);' \
        -- 'for _ in range(20000): print("x" * 1000)' -- 'for n in range(500): display(n)' \
        -- '1 / 0' | cells upload/a.ipynb
    run -0 make -C lab FROM=../upload OUT=../out
    executed=out/eval/a/executed/a.ipynb
    /usr/bin/python3 -c 'import nbformat, sys; nbformat.validate(nbformat.read(sys.argv[1], 4))' "$executed"
    jq -e '.cells[0].outputs[0].data["image/png"]' "$executed" >/dev/null
    is "$(jq -r '.cells[3].outputs[0].ename' "$executed")" ZeroDivisionError
    (($(wc -c <"$executed") < 100000))
    lacks 'f(40)' "$(jq '.cells[].source' "$executed")"
}
