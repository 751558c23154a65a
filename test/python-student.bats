#!/usr/bin/env bats
# student(): whatever student code does costs only the checks it touches.
load python

# survives STATEMENT: a function that does this scores 0, and the next call still earns its point.
survives() {
    model <<PY
import ctypes, os, signal, sys, time
def bad():
    $1
def good(): return 5
PY
    check <<PY
model = student("model", timeout=${2:-10})
with checks.attempt(1, "bad"):
    model.bad()
with checks.attempt(1, "good"):
    assert model.good() == 5
PY
    is "$(scores)" "0 1"
    lacks makegrade "$output"
}

@test "an exception points at the student's own line" {
    survives 'return __import__("json").loads("{")'
    has "JSONDecodeError: Expecting" "$(note bad)"
    has 'at model.py, line 3, in bad: return __import__' "$(note bad)"
    lacks decoder.py
}

@test "input() is explained" {
    survives 'input("Your name? ")'
    has "called input()" "$(note bad)"
    has "Your name?" "$(notes)"
}

@test "sys.exit and KeyboardInterrupt do not end the checker" {
    survives 'sys.exit(0)'
    has "exit(0)" "$(note bad)"
    survives 'raise KeyboardInterrupt'
    has "model.py, line 3" "$(note bad)"
}

@test "os._exit(0) is not success" {
    survives 'os._exit(0)'
    has "ended the program" "$(note bad)"
}

@test "an exit status that looks like a launch failure is still the student's" {
    survives 'os._exit(127)'
    has 127 "$(note bad)"
}

@test "a segmentation fault points at the student's line, after what was printed" {
    survives 'print("so far"); ctypes.string_at(0)'
    has "model.py, line 3" "$(note bad)"
    has "so far" "$(notes)"
}

@test "an endless loop is stopped, and its line is named" {
    survives 'while True: pass' 1
    has "more than 1 s" "$(note bad)"
    has "model.py, line 3, in bad: while True" "$(note bad)"
}

@test "an endless sleep is stopped" {
    survives 'time.sleep(60)' 0.5
}

@test "endless recursion gives a short note" {
    survives 'bad()'
    has RecursionError "$(note bad)"
    is "$(note bad | wc -l)" 2
}

@test "a gigabyte of printing is stopped, and shown by its head and tail" {
    survives 'print("first"); [print("x" * 10**6) for _ in range(1000)]'
    [[ $(notes) == *first*"bytes left out"* ]]
    ((${#output} < 5000))
}

@test "using too much memory is stopped" {
    survives 'held = [b"x" * 10**7 for _ in range(60)]; time.sleep(5)'
    has "512 MiB" "$(note bad)"
}

@test "garbage on the answer pipe costs one check" {
    survives '[os.write(fd, b"garbage" * 9) for fd in (4, 5)]'
    has "file descriptor" "$(note bad)"
}

@test "closing descriptors costs one check" {
    survives 'os.close(4)'
    survives 'os.closerange(0, 64)'
}

@test "an answer too large for the checker is refused" {
    survives 'return [0] * 6_000_000'
    has "too large" "$(note bad)"
    survives 'return range(10**12)'
    has "too large" "$(note bad)"
}

@test "an exception whose own methods fail is still scored" {
    survives 'raise type("Odd", (Exception,), {"__str__": lambda self: 1 / 0})()'
    has Odd "$(note bad)"
}

@test "forged answers are refused, and build no object array from bytes" {
    model <<'PY'
import os, sys
wire = sys.modules["makegrade.wire"]
def forge(kind, *parts):
    sys.modules["makegrade.worker"].Worker._keep = lambda self, value: (kind, parts)
    return object()
def nest():
    message = wire.Message()
    message.records[0] = (b"L" + (1).to_bytes(8, "little")) * 10**5
    os.write(4, wire.frame(bytes(message)))
PY
    check <<'PY'
for parts in [("array", (1,), "O", b"A" * 8), ("array", (1,), "i8,O", b"A" * 16),
              ("array", (10**12, 0), "i8", b""), ("eval", "1"), ("by name", "type"),
              ("error", int, "", (), {}, {}, None), ("subclass", "os", "x", (), None)]:
    with checks.attempt(1, "forged"):
        model.forge(*parts)
with checks.attempt(1, "nested"):
    model.nest()
PY
    is "$(scores)" "0 0 0 0 0 0 0 0"
    is "$(grep -c "answer was lost" <<<"$output")" 8
}

@test "printing a check line earns nothing, and prints are shown with their check" {
    model <<'PY'
import os
def f():
    print('{"name": "free", "score": 9, "max_score": 9}')
    os.write(2, b"\xff on stderr")
PY
    check <<<'checks.that(model.f() is None, 1, "Runs"); model.f()'
    is "$(scores)" 1
    has 'Your code printed, for "Runs":' "$(notes)"
    is "$(notes | grep -c "on stderr")" 2
}

@test "a fork that returns does not answer twice" {
    model <<'PY'
import os
def f(x):
    if os.fork():
        os.wait()
    return x
PY
    check <<<'assert [model.f(n) for n in range(3)] == [0, 1, 2]'
}

@test "a syntax error fails every check that uses the module, and names the line" {
    printf '\xef\xbb\xbfx = 1\r\ndef f(:\r\n' | model
    check <<'PY'
with checks.attempt(1, "imports"):
    student("model")
try:
    model.f()
except SyntaxError as error:
    checks.zero(1, "runs", explain(error))
PY
    is "$(scores)" "0 0"
    has "at model.py, line 2: def f(:" "$(note runs)"
}

@test "an import that never ends is tried once" {
    model <<'PY'
print("importing")
while True: pass
PY
    check <<'PY'
for name in "abc":
    with checks.attempt(1, name):
        student("model", timeout=0.5).f()
PY
    is "$(scores)" "0 0 0"
    is "$(notes | grep -c ^importing)" 1
    has "model.py, line 2" "$(note c)"
}

@test "state lasts until a crash; then functions work afresh and objects say they are lost" {
    model <<'PY'
import os
calls = []
class Box: size = 1
def count():
    calls.append(1)
    return len(calls)
def crash(): os._exit(1)
PY
    check <<'PY'
count, Box, box = model.count, model.Box, model.Box()
assert (count(), student("model").count()) == (1, 2)
try:
    model.crash()
except StudentError:
    assert (count(), Box().size) == (1, 1)
with checks.attempt(1, "stale"):
    box.size
PY
    has "was lost when your code crashed" "$(note stale)"
}

@test "each call has its own time, and the checker's own time does not count" {
    model <<'PY'
import time
def spin():
    end = time.process_time() + 0.2
    while time.process_time() < end: pass
PY
    check <<'PY'
import time
model = student("model", timeout=0.5)
for _ in range(4):
    model.spin()
time.sleep(2.2)
model.spin()
PY
}

@test "files named like standard modules disturb neither process" {
    local name
    for name in json sitecustomize usercustomize select struct _struct marshal faulthandler \
        __future__ numbers fractions numpy makegrade; do
        model "$name" <<<'open("hijacked", "w")'
    done
    model <<<'def echo(x): return x'
    check <<'PY'
from fractions import Fraction
import numpy
assert model.echo(Fraction(1, 3)) == Fraction(1, 3)
assert model.echo(numpy.int8(3)) == 3
PY
    is "$(find . -name hijacked -o -name __pycache__)" ""
}

@test "a student's module may have a standard name, and a standard one never stands in for it" {
    local name
    for name in time os random statistics; do
        model "$name" <<<"mine = '$name'"
    done
    model <<<'def echo(x): return x'
    check <<'PY'
import numpy
for name in ("time", "os", "random", "statistics"):
    assert student(name).mine == name
assert model.echo(numpy.int8(3)) == 3
with checks.attempt(1, "absent"):
    student("math").sqrt(4)
PY
    has "math.py is missing" "$(note absent)"
}

@test "modules in packages and folders load, and objects pass between modules" {
    model cards/card <<<'class Card: rank = 7'
    model src/helper <<<'def rank(card): return card.rank'
    model src/deck <<<'from helper import rank'
    check <<<'assert student("src/deck.py").rank(student("cards.card").Card()) == 7'
}

@test "outside a step, the current directory stands for work/" {
    put model.py 'def f(): return 1 / 0'
    put json.py 'open("hijacked", "w")'
    put checker.py 'from makegrade import *' 'with Checks().attempt(1, "a"): student("model").f()'
    PYTHONPATH=$ROOT/share/python run -0 "$CHECKER_PYTHON" checker.py
    has "at model.py, line 1" "$(note a)"
    [[ ! -e hijacked ]]
}

@test "plain calls import nothing costly in either process" {
    model <<'PY'
import sys
def modules(_): return set(sys.modules)
PY
    check <<'PY'
import sys
loaded = model.modules([1, "a", {2: 3.0}]) | set(sys.modules)
costly = {"numpy", "pandas", "typing", "re", "json", "subprocess", "traceback", "pickle"}
assert not loaded & costly, loaded & costly
PY
}
