#!/usr/bin/env bats
# Running a notebook: what a cell that goes wrong costs, and whose fault a failure is.
# shellcheck disable=SC2154  # bats sets $stderr.
load kernel

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cells source.ipynb <<'PY'
--
### BEGIN SOLUTION
a, b, f = 1, 2, lambda: 3
### END SOLUTION
--
# TEST (1 point): a
assert a == 1
--
# TEST (1 point): f
assert f() == 3
--
# TEST (1 point): b
assert b == 2
PY
}

@test "an error, input(), exit() or a syntax error ends only its cell, and the note says where" {
    printf '%s\n' -- 'a = 1' '1 / 0' -- 'input()' -- 'exit()' -- 'import sys; sys.exit(3)' \
        -- 'def (' -- 'b = 2' | cells work.ipynb
    grade
    is "$(scores)" "1 0 1"
    has 'ZeroDivisionError: division by zero\nat work.ipynb, cell 1, line 2: 1 / 0'
    has "your code called input()"
    has "failed: assert f() == 3\\nNameError: name 'f' is not defined"
}

@test "an endless loop, in a cell or in a call, is interrupted and the variables survive" {
    cells work.ipynb <<'PY'
--
open("starts", "a").write("x")
a, b = 1, 2
def f():
    while True: pass
while True: print("flood" * 100)
--
import time
time.sleep(100)
PY
    grade --timeout 0.4
    is "$(scores)" "1 0 1"
    has 'your code ran for more than 0.4 s\nat work.ipynb, cell 1, line 4, in f'
    has "mostly waiting or asleep"
    is "$(cat starts)" x
}

@test "a kernel that exits, crashes or ignores interrupts is run again without that cell" {
    cells work.ipynb <<'PY'
--
import ctypes, os
a = 1
--
os._exit(0)
--
while True:
    try: input()
    except: pass
--
b = 2
def f(): ctypes.string_at(0)
PY
    grade --timeout 0.4
    is "$(scores)" "1 0 1"
    has "at work.ipynb, cell 4, line 2, in f"
}

@test "magics, shell lines, await and processes work, and the user's home is left alone" {
    cells work.ipynb <<'PY'
--
%matplotlib inline
said = !echo 1
a = int(said[0])
--
%%time
import asyncio, multiprocessing, matplotlib.pyplot as plt
plt.plot([1, 2])
def f(*_): return 3
assert multiprocessing.get_context("fork").Pool(1).map(f, [0]) == [3]
--
b = await asyncio.sleep(0, 2)
PY
    put home/.ipython/profile_default/startup/a.py 'open("read", "w")'
    mkdir tmp
    before=$(find home tmp)
    HOME=$PWD/home TMPDIR=$PWD/tmp grade
    is "$(scores)" "1 1 1"
    lacks '"note"'
    is "$(find home tmp)" "$before"
    [ ! -e read ]
}

@test "the tests share --points, and a number that ends one is its score, as in nbgrader" {
    printf '%s\n' -- '# TEST (4 points): part' 'len("abc")' -- '# TEST (4 points): all' '"text"' \
        -- '# TEST (2 points): quiet' '0;' | cells source.ipynb
    cp source.ipynb work.ipynb
    grade --points 5
    is "$(scores)" "1.5 2 1"
}

@test "a broken or missing notebook scores 0 and is told why" {
    grade
    has "work.ipynb is missing"
    echo '{"cells": [' >work.ipynb
    grade
    is "$(scores)" "0 0 0"
    has '"note":"work.ipynb '
}

@test "a missing kernel or package, or a test that is not Python, is no student's fault" {
    cp source.ipynb work.ipynb
    /usr/bin/python3 -m venv --without-pip bare
    PYTHON=$PWD/bare/bin/python run -2 grade-notebook --tests source.ipynb work.ipynb
    has "Add python3-ipykernel to the lab's PACKAGES"
    lacks '"score"'
    printf '%s\n' -- 'import absent_package' -- '# TEST (1 point): t' | cells work.ipynb
    run -2 grade-notebook --tests work.ipynb work.ipynb
    has "work.ipynb imports absent_package"
    printf '%s\n' -- '# TEST (1 point): t' 'assert (' | cells work.ipynb
    run -2 grade-notebook --tests work.ipynb work.ipynb
    has 'the test "t" is not Python: line 2'
}

@test "student() and grade-pytest reach notebooks as modules, also after a crash" {
    printf '%s\n' -- '%env A=b' 'import os' 'def double(x): return 2 * x' -- '1 / 0' \
        -- 'os._exit(0)' -- 'name = "first"' | cells first.ipynb
    printf '%s\n' -- 'name = "second"' | cells second.ipynb
    put checks/check.py <<'PY'
from makegrade import StudentError, student
first, second = student("first.ipynb"), student("second.ipynb")
print(first.name, second.name, first.double(4))
try:
    first.os._exit(0)
except StudentError:
    print(first.double(5), second.name)
PY
    PYTHONPATH=$ROOT/share/python run -0 /usr/bin/python3 checks/check.py
    has $'first second 8\n10 second'
    put checks/test_first.py 'from first import double' 'def test_it(): assert double(2) == 4'
    run -0 grade-pytest --points 1 checks/test_first.py
    is "$(scores)" 1
}
