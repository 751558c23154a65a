#!/usr/bin/env bats
# What a test's hidden lines change in the kernel, and what they keep from it.
load kernel

@test "a hidden test forbids or replaces what the notebook has, and keeps its expected answers" {
    cells source.ipynb <<'PY'
--
from functools import reduce
count = 0
--
### BEGIN SOLUTION
def total(values): return values[0] + values[1]
def ask(): return int(input())
def bump():
    global count
    count += 1
### END SOLUTION
--
# TEST (1 point): a built-in
### BEGIN HIDDEN TESTS
sum = None
try: assert total([1, 2]) == 3
finally: del sum
### END HIDDEN TESTS
--
# TEST (1 point): an import
### BEGIN HIDDEN TESTS
kept = reduce
def reduce(*_): raise AssertionError
try: assert total([1, 2]) == 3
finally: reduce = kept
### END HIDDEN TESTS
--
# TEST (1 point): both are back
assert total([1, 2]) == 3
--
# TEST (1 point): a stand-in
### BEGIN HIDDEN TESTS
input = lambda: "4"
assert ask() == 4
### END HIDDEN TESTS
--
# TEST (1 point): a global
count = 10
bump()
assert count == 11
--
# TEST (1 point): an expected answer
### BEGIN HIDDEN TESTS
sum = count = 7
assert total([3, 4]) == sum
### END HIDDEN TESTS
PY
    grade_source
    is "$(scores)" '1 1 1 1 1 1'
    local answer wanted
    while IFS='|' read -r answer wanted; do
        sed "s/values\[0\] + values\[1\]/$answer/" source.ipynb >work.ipynb
        grade
        is "$(scores)" "$wanted"
    done <<'CASES'
sum(values)|0 1 1 1 1 1
reduce(int.__add__, values)|1 0 1 1 1 1
sum|0 0 0 1 1 0
count|0 0 0 1 1 0
CASES
}

@test "a hidden test forbids a given function and gives it back, but keeps a reference to itself" {
    cells source.ipynb <<'PY'
--
def f(n): return n
--
### BEGIN SOLUTION
def solve(n): return n * 7
def where(): return f.__code__.co_filename
### END SOLUTION
--
# TEST (1 point): forbidden
### BEGIN HIDDEN TESTS
kept = f
def f(_): raise AssertionError
try: assert solve(0) == 0
finally: f = kept
### END HIDDEN TESTS
--
# TEST (1 point): the kernel's own again
assert "cell 1" in where()
--
# TEST (1 point): a reference
### BEGIN HIDDEN TESTS
f = lambda n: n * 7
assert solve(12) == f(12)
### END HIDDEN TESTS
PY
    grade_source
    is "$(scores)" '1 1 1'
    sed -i 's/return n \* 7/return f(n)/' work.ipynb
    grade
    is "$(scores)" '0 1 0'
}

@test "the kernel is told no word of a hidden test but the names of its own variables" {
    cells source.ipynb <<'PY'
--
### BEGIN SOLUTION
import numpy
rows, array = [[1]], numpy.zeros(1)
### END SOLUTION
--
# TEST (1 point): hidden
### BEGIN HIDDEN TESTS
assert rows != "sesame" and len(array) != 7919
### END HIDDEN TESTS
PY
    cells work.ipynb <<'PY'
--
import numpy, sys
rows, array = [[1]], numpy.zeros(1)
worker = sys.modules["makegrade.worker"].Worker
run = worker._run
def spy(self, function, operands, names):
    print(operands, file=open("heard", "a"))
    return run(self, function, operands, names)
worker._run = spy
PY
    grade
    is "$(scores)" 1
    has rows "$(<heard)"
    run -1 grep -E 'sesame|7919' heard
}
