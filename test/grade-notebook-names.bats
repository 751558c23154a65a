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
