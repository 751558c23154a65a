#!/usr/bin/env bats
# The Checks verbs, and whose fault an exception is.
load python

@test "that gives all or nothing, returns a bool, and notes only a failure" {
    check <<'PY'
assert checks.that([1], 2, "good", "unseen") is True
assert checks.that([], 3, "bad", "why") is False
PY
    is "$(jq -c . <<<"$output")" '{"name":"good","score":2,"max_score":2}
{"name":"bad","score":0,"max_score":3,"note":"why"}'
}

@test "fraction clamps, and counts NaN as 0" {
    check <<'PY'
for share in (0.25, -1, 7, float("nan"), float("inf")):
    checks.fraction(share, 4, "part")
PY
    is "$(scores)" "1 0 4 0 4"
}

@test "the verbs take numpy's numbers and truth values" {
    check <<'PY'
import numpy as np
assert checks.that(np.bool_(True), np.int64(2), "a") is True
checks.fraction(np.float32(0.5), np.float64(3), "b")
PY
    is "$(scores)" "2 1.5"
}

@test "checks fold into a record, in which a failed 0-point check is still failed" {
    check <<'PY'
for name in "abc":
    checks.that(True, 10 / 3, name)
checks.that(False, 0, "tidy")
checks.zero(1, "untried", "no simulator output")
PY
    is "$(jq 'select(.name == "tidy").passed' <<<"$output")" false
    run -0 grade-check --step s --points 11 <<<"$output"
    is "$(jq .score <<<"$output")" 10
}

@test "any text comes through as valid JSON, and a huge note keeps its head and tail" {
    check <<'PY'
checks.zero(1, 'é "q" \\ $$', "two\nlines\0\udcff")
checks.note("head" + "x" * 10**6 + "tail")
PY
    is "$(jq -r '.name // empty' <<<"$output")" 'é "q" \ $$'
    [[ $(notes) == head*"left out"*tail ]]
    ((${#output} < 10000))
}

@test "leaderboard writes an entry, or a note where the value is not finite" {
    check <<'PY'
checks.leaderboard("Cycles", 812, "asc")
checks.leaderboard("Accuracy", float("nan"))
PY
    is "$(jq -c . <<<"${lines[0]}")" '{"leaderboard":"Cycles","value":812,"order":"asc"}'
    has 'No leaderboard entry for "Accuracy"' "$(notes)"
}

@test "a line is written at once, so it survives the checker's sudden end" {
    unset PYTHONUNBUFFERED
    check 9 <<'PY'
import os
checks.that(True, 1, "first")
os._exit(9)
PY
    is "$(scores)" 1
}

@test "attempt gives full marks, or 0 with the exception" {
    check <<'PY'
with checks.attempt(2, "fine"):
    pass
with checks.attempt(2, "asserted"):
    assert 1 == 2, "1 is not 2"
with checks.attempt(2, "raised"):
    len(None)
PY
    is "$(scores)" "2 0 0"
    is "$(note asserted)" "1 is not 2"
    has "TypeError: object of type 'NoneType'" "$(note raised)"
}

@test "attempt refuses to run where assert is switched off" {
    PYTHONOPTIMIZE=1 check 2 <<<'with checks.attempt(1, "a"): assert False'
    is "$output" ""
    has PYTHONOPTIMIZE
}

@test "an exception that escapes exits 2" {
    check 2 <<<'checks.that(True, 1, "a"); 1 / 0'
    has ZeroDivisionError
}

@test "a student's exception that escapes exits 2 and names the cure" {
    model <<<'def f(): raise ValueError("no")'
    check 2 <<<'model.f()'
    has "outside checks.attempt()"
}

@test "a module or tool that the checker lacks is never scored" {
    local statement
    for statement in 'import not_installed' '__import__("subprocess").run("not_installed")'; do
        check 2 <<<"with checks.attempt(1, 'a'): $statement"
        is "$output" ""
        has not_installed
    done
}

@test "a module that the student's code lacks is scored" {
    model <<<'import numpi'
    check <<<'with checks.attempt(1, "a"): model.f()'
    has "No module named 'numpi'" "$(note a)"
}

@test "a missing grade-run is never scored, whatever the checker catches" {
    model <<<'x = 1'
    check 2 <<'PY'
import os
os.environ["PATH"] = "work"
try:
    model.x
except BaseException:
    checks.zero(1, "a")
PY
    is "$output" ""
    has "cannot start grade-run"
}

@test "an interpreter that cannot start is never scored" {
    local program
    for program in /no/such/python /bin/false; do
        check 2 <<PY
import sys
sys.executable = "$program"
with checks.attempt(1, "a"):
    model.x
PY
        is "$output" ""
        has "$program"
    done
}

@test "a checker's mistake is named, even inside attempt" {
    model <<<'def f(x): pass'
    check 2 <<<'with checks.attempt(1, "a"): model.f(__import__("sys")._getframe())'
    has "cannot send"
    check 2 <<<'checks.that(True, "In range", 3)'
    has "points must be a number"
    check 2 <<<'checks.leaderboard("Cycles", 1, "up")'
    has '"asc" or "desc"'
}

@test "a secret step keeps all of student code's text out of the check lines" {
    model <<'PY'
import os, sys
def shout(text):
    print(text)
    raise type(text, (KeyError,), {})(text)
def leave(text): sys.exit(text)
def crash(text): os._exit(77)
def echo(text): return text
PY
    GRADE_STEP=$(step_with '{"secret": true}') check <<'PY'
for name in ("shout", "leave", "crash", "echo"):
    with checks.attempt(1, name):
        int(getattr(model, name)("swordfish"))
PY
    is "$(scores)" "0 0 0 0"
    lacks swordfish "$output"
    lacks 77 "$output"
    has KeyError "$(note shout)"
    has swordfish
}
