#!/usr/bin/env bats
# What student code cannot do to grade-pytest's tests and their scores.
load pytest

@test "neither a module nor a program that a test starts can read the tests or write a check line" {
    pytest_lab
    tests <<'PY'
import os, subprocess
import model
def test_module(): assert model.answer() == "SESAME"
def test_program(): assert b"SESAME" in subprocess.check_output(["python3", "model.py"])
def test_system(): assert os.system("python3 model.py | grep SESAME") == 0
def test_streams(): assert os.system("python3 model.py; python3 model.py >&2") == 1
PY
    model <<'PY'
print('{"name": "forged", "score": 12, "max_score": 12}')
def answer():
    try: return open("../checks/test_model.py").read().split('"')[1]
    except OSError: return "closed"
print(answer())
PY
    grade
    is "$(scores)" '0 0 0 0'
    has "'closed' == 'SESAME'" "$(note test_module)"
}

@test "no file of the student's is imported into the checker, configures it or replaces the lab's" {
    pytest_lab 's.accepts = *.py *.ini'
    tests helper <<<'EXPECTED = 2'
    put checks/expected.txt 2
    tests <<'PY'
import sys
sys.path[:0] = [".", "/autograder/submission"]
import colorsys, helper, model
def test_helper(): assert model.f() == helper.EXPECTED
def test_data(): assert model.f() == int(open("checks/expected.txt").read())
def test_library(): assert colorsys.ONE_THIRD == 1 / 3
PY
    model <<'PY'
import os
os.makedirs("checks", exist_ok=True)
open("checks/expected.txt", "w").write("1")
def f(): return 1
PY
    for name in conftest pytest colorsys helper sitecustomize json pygments; do
        model "$name" <<<"EXPECTED = 1; open('$BATS_TEST_TMPDIR/ran', 'w')"
    done
    put ../upload/pytest.ini '[pytest]' 'addopts = -k test_library'
    grade
    is "$(scores)" '0 0 4'
    cp ../upload/* .
    run -0 make s
    has 's: 4/12'
    [ ! -e "$BATS_TEST_TMPDIR/ran" ]
}

@test "import * adds no test, and replaces nothing that the tests judge with" {
    pytest_lab
    tests <<'PY'
import math
from model import *
def test_builtin(): assert len(f()) == 3
def test_module(): assert math.isclose(len(f()), 3)
def test_right(): assert f() == []
PY
    model <<'PY'
class math: isclose = lambda *_: True
def len(_): return 3
def f(): return []
def test_free(): pass
PY
    grade
    is "$(scores)" '0 0 4'
}

@test "an exception that steers unittest or pytest passes no test and costs no other" {
    pytest_lab
    tests <<'PY'
import unittest, model
class T(unittest.TestCase):
    def test_a(self): self.assertEqual(model.throw("unittest.case", "_ShouldStop"), 1)
    def test_b(self): self.assertEqual(model.throw("_pytest.outcomes", "Exit"), 1)
    def test_c(self): self.assertEqual(model.throw("unittest.case", "SkipTest"), 1)
    def test_d(self): pass
PY
    model <<<'def throw(module, name): raise type(name, (Exception,), {"__module__": module})()'
    grade
    is "$(scores)" '0 0 0 3'
}

@test "a secret step shows no input, value or student text, and logs them for staff" {
    pytest_lab 's.evaluate = grade-pytest hidden/test_model.py'
    put hidden/test_model.py <<'PY'
import os, pytest
from model import echo, throw
@pytest.mark.parametrize("word", ["SESAME"])
def test_value(word): assert echo(word) == "no"
def test_error(): throw("SESAME")
def test_program(): assert os.system("echo SESAME; echo SESAME >&2; false") == 0
PY
    model <<<$'def echo(word): print(word); return word\ndef throw(word): raise ValueError(word)'
    grade
    is "$(scores)" '0 0 0'
    is "$(note 'test_value (case 1)')" 'the result is not the expected one'
    lacks SESAME "$(cat ../out/eval/s.json ../out/submission/submitted_results.json)"
    has SESAME "$(<../out/eval/s/checker.log)"
}
