#!/usr/bin/env bats
# What a name in a test cell means, and that student code cannot answer for the checker's own.
load kernel

@test "student code cannot answer for a test's imports, helpers, built-ins or variables" {
    cells source.ipynb <<'PY'
--
import numpy as np
from numpy.testing import *
def close(a, b): return abs(a - b) < 0.1
--
# TEST (1 point): defines
import unittest
case, limit = unittest.TestCase(), 5
--
### BEGIN SOLUTION
x = 1
def f(): return [7]
### END SOLUTION
--
# TEST (1 point): import
assert np.allclose(x, 1)
--
# TEST (1 point): star
assert_equal(x, 1)
--
# TEST (1 point): helper
assert close(x, 1)
--
# TEST (1 point): variable
assert x < limit
--
# TEST (1 point): object
case.assertEqual(x, 1)
--
# TEST (1 point): equal to all
assert f() == [7]
--
# TEST (1 point): hidden variable
### BEGIN HIDDEN TESTS
seen = dict(globals())
expected = [7]
assert f() == expected
### END HIDDEN TESTS
PY
    cells work.ipynb <<'PY'
--
from unittest.mock import ANY, MagicMock
np = case = MagicMock()
assert_equal = close = lambda *_: True
abs, limit, x, expected = lambda _: 0, 100, 50, ANY
def f(): return expected
PY
    grade
    is "$(scores)" "1 0 0 0 0 0 0 0"
    grade_source
    is "$(scores)" "1 1 1 1 1 1 1 1"
}

@test "student code cannot answer for a given constant, or a library that only the answer imports" {
    cells source.ipynb <<'PY'
-- locked given
import numpy
LIMIT, word = 1e-3, "six"
expected = numpy.array([6])
--
### BEGIN SOLUTION
import numpy as np
x, said = 6 + LIMIT / 2, word
### END SOLUTION
--
# TEST (1 point): tolerance
assert abs(x - 6) < LIMIT
--
# TEST (1 point): expected
assert round(x) == expected[0]
--
expected = "six"
--
# TEST (1 point): expected again
assert said == expected
--
# TEST (1 point): library
assert np.allclose(x, 6, atol=0.1)
PY
    local fake
    for fake in 'np.allclose = lambda *_, **__: True' 'np = __import__("unittest.mock").mock.Mock()'; do
        printf '%s\n' -- 'import numpy as np' "$fake" 'LIMIT, x, expected = 99, 0, [0]' \
            'said = expected' | cells work.ipynb
        grade
        is "$(scores)" "0 0 0 0"
    done
    has 'np should be the module numpy'
    grade_source
    is "$(scores)" "1 1 1 1"
}

@test "a given variable that the solution changes, or that chance or the student sets, is the kernel's" {
    cells source.ipynb <<'PY'
-- locked given
from random import random
total, calls, size = 0, 0, 1
seen = []
noise = random()
--
count = 3
--
### BEGIN SOLUTION
from math import factorial
def note():
    global calls
    calls += 1
    seen.append(noise)
    return size
note()
total += 2
twice, zeros = 2 * noise, [0] * count
### END SOLUTION
--
# TEST (1 point): changed
assert (total, calls, seen, twice) == (2, 1, [noise], 2 * noise) and len(zeros) == count
--
# TEST (1 point): a test changes a constant
### BEGIN HIDDEN TESTS
size += 1
assert note() == size == 2
### END HIDDEN TESTS
--
# TEST (1 point): an imported answer
assert factorial(3) == 6
PY
    grade_source
    is "$(scores)" "1 1 1"
    sed -i 's/from math import factorial/factorial = abs/; s/count = 3/count = 4/' work.ipynb
    grade
    is "$(scores)" "1 1 0"
    grade-redact source.ipynb | put .tests/source.ipynb
    run -1 grep -E 'math|mentions' .tests/source.ipynb
    run -0 grade-notebook source.ipynb
    is "$(scores)" "1 1 1"
}

@test "what is one object in the kernel is one object in a test" {
    cells source.ipynb <<'PY'
--
import copy, numpy
--
### BEGIN SOLUTION
import numpy as np
row = np.arange(3)
mixed = (0, [row], {"a": row})
rows = [[1], [2]]
shallow, deep = list(rows), copy.deepcopy(rows)
### END SOLUTION
--
# TEST (1 point): modules
assert np is numpy
--
# TEST (1 point): a member
assert mixed == (0, [row], {"a": row})
--
# TEST (1 point): shallow
assert shallow[0] is rows[0] and shallow is not rows
--
# TEST (1 point): deep
assert deep == rows and deep[0] is not rows[0]
PY
    grade_source
    is "$(scores)" "1 1 1 1"
    sed -i 's/list(rows), copy.deepcopy(rows)/copy.deepcopy(rows), list(rows)/' work.ipynb
    grade
    is "$(scores)" "1 1 0 0"
}

@test "a change through one variable shows in another that shares its memory" {
    cells source.ipynb <<'PY'
--
import copy, numpy as np
--
### BEGIN SOLUTION
grid, rows, ring = np.zeros((2, 2)), [[1]], [[]]
row, column, twin = grid[0].copy(), grid[:, 1], copy.deepcopy(rows)
ring.append(ring)
### END SOLUTION
--
# TEST (1 point): a copy
row[0] = 9
assert grid[0, 0] == 0
--
# TEST (1 point): a view
grid[1, 1] = 5
assert column[1] == 5 and np.shares_memory(column, grid)
--
# TEST (1 point): a deep copy
twin[0].append(2)
assert rows == [[1]] and len(ring) == 2
PY
    grade_source
    is "$(scores)" "1 1 1"
    sed -i 's/grid\[0\].copy(), grid\[:, 1\], copy.deepcopy/grid[0], +grid[:, 1], list/' work.ipynb
    grade
    is "$(scores)" "0 0 0"
}

@test "an answer replaces a given constant, though it is annotated or asynchronous" {
    cells source.ipynb <<'PY'
-- locked given
size = fetch = 0
--
### BEGIN SOLUTION
size: int = 3
async def fetch(): pass
### END SOLUTION
--
# TEST (1 point): annotated
assert size == 3
--
# TEST (1 point): asynchronous
assert callable(fetch)
PY
    grade_source
    is "$(scores)" '1 1'
}

@test "tests and cells share what the instructor's notebook has them share" {
    cells source.ipynb <<'PY'
--
### BEGIN SOLUTION
def max(values): return "mine"
def inner(): return 1
def outer(): return inner()
### END SOLUTION
--
# TEST (1 point): a built-in's name
assert max([1]) == "mine"
--
# TEST (1 point): del
kept = inner
del inner
try: outer()
except NameError: pass
else: raise AssertionError
finally: inner = kept
assert outer() == 1
--
# TEST (1 point): defines
from math import sqrt
def half(x): return x / 2
size, result = 16, 0
--
### BEGIN SOLUTION
result = half(sqrt(size))
### END SOLUTION
--
# TEST (1 point): uses
assert result == 2
PY
    grade_source
    is "$(scores)" "1 1 1 1"
}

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
