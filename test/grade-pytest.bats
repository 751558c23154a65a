#!/usr/bin/env bats
# How grade-pytest scores pytest and unittest files, and whose fault a failure is.
load pytest

@test "tests share the points equally, and a failure reads as its assertion" {
    pytest_lab
    tests <<'PY'
import pytest
from model import double

@pytest.mark.parametrize("n", [0, 2, 3])
def test_double(n):
    assert double(n) == 2 * n

def test_refuses():
    with pytest.raises(TypeError):
        double(None)
PY
    model <<<'def double(n): print("squaring", n); return n * n'
    grade
    is "$(scores)" '3 3 0 3'
    is "$(note 'test_double[3]')" 'assert 9 == (2 * 3)
 +  where 9 = double(3)
at checks/test_model.py, line 6: assert double(n) == 2 * n
Your code printed:
squaring 3'
}

@test "--weights weighs by name and pattern, and a test that it names in vain earns nothing" {
    pytest_lab 'options = --weights checks/weights'
    put checks/weights '3 checks.test_model.TestA.test_one' '1 test_n[* (2 tests)' '1 test_gone'
    tests <<'PY'
import pytest
class TestA:
    def test_one(self): pass
@pytest.mark.parametrize("n", [1, 2])
def test_n(n): assert n == 1
def test_of_another_task(): assert False
PY
    model <<<''
    grade
    is "$(record '[.checks[] | "\(.score)/\(.max_score)"] | join(" ")')" '6/6 2/2 0/2 0/2'
    is "$(note test_gone)" 'not reported'
}

@test "only a test that ran and passed earns: not a skip, an expected failure or a failed subtest" {
    pytest_lab
    tests <<'PY'
import unittest, pytest
from model import Box

class Boxes(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.box = Box()
    def test_a_class_fixture(self): self.assertEqual(self.box.size, 1)
    def test_b_subtests(self):
        for size in (1, 2, 1):
            with self.subTest(size=size): self.assertEqual(self.box.size, size)
    @unittest.skipUnless(Box.size == 2, "later")
    def test_c_skipped(self): pass
    @unittest.skip("for everyone, so it has no share")
    def test_d_switched_off(self): pass

@pytest.mark.skip
class TestSwitchedOff:
    def test_a(self): pass

@pytest.mark.xfail
def test_expected(): assert False

@pytest.fixture
def checked_afterwards():
    yield
    assert Box().size == 2
def test_teardown(checked_afterwards): pass

def test_exit():
    with pytest.raises(SystemExit) as caught: Box().quit()
    assert (caught.type, caught.value.code) == (SystemExit, 3)
PY
    model <<'PY'
class Box:
    size = 1
    def quit(self): raise SystemExit(3)
PY
    grade
    is "$(scores)" '2 0 0 0 0 2'
    has 'skipped: later' "$(note Boxes.test_c_skipped)"
}

@test "a crash or an endless loop costs one test, though the next needs an object from before" {
    pytest_lab 'options = --timeout 0.5'
    tests <<'PY'
import pytest
from model import Box, crash, spin
BOX = Box()

def test_crash():
    with pytest.raises(Exception): crash()
def test_after_crash(): assert BOX.size() == 1
def test_spin(): spin()
def test_after_spin(): assert BOX.size() == 1
def test_never_empty():
    while BOX.size(): pass
def test_last(): assert BOX.size() == 1
PY
    model <<'PY'
import os
class Box:
    def size(self): return 1
def crash(): os._exit(0)
def spin():
    while True: pass
PY
    grade
    is "$(scores)" '0 2 0 2 0 2'
    has 'ran for more than 0.5 s' "$(note test_spin)"
    has 'did not finish' "$(note test_never_empty)"
}

@test "an omitted module that the step accepts is the student's zero" {
    pytest_lab 's.accepts = *.py'
    tests <<<$'def test_a():\n    import extra\ndef test_b():\n    from model import gone\ndef test_c(): pass'
    model <<<''
    grade
    is "$(scores)" '0 0 4'
    has 'extra.py is missing' "$(note test_a)"
}

@test "the lab's mistakes are faults that name the cause, and not zeros" {
    pytest_lab
    model <<<'N = 1'
    local source why
    while IFS='|' read -r source why; do
        tests <<<"${source//;/$'\n'}"
        grade 2
        has "$why"
    done <<'CASES'
import model;import no_such_library;def test_a(): pass|no_such_library
def test_a(:|SyntaxError
import model|there is no test in checks
def test_a(absent): pass|needs the fixture 'absent'
import os;def test_a(): os.popen("true").close(), __import__("subprocess").run(["no-such-tool"])|no-such-tool is not installed
def test_a(): exec(open("model.py").read())|inside the checker
CASES
}

@test "outside a step the current folder is the student's, and tests directly in it are refused" {
    put model.py 'N = 1'
    put checks/test_n.py 'from model import N' 'def test_n(): assert N == 1'
    put conftest.py 'raise SystemExit'
    run -0 grade-pytest --points 2 checks/test_n.py
    is "$(jq -c '[.name, .score]' <<<"$output")" '["test_n",2]'
    cp checks/test_n.py .
    run -2 grade-pytest --points 2 test_n.py
    has "among the student's files"
}

@test "many endless loops leave time for the later tests" {
    pytest_lab 's.timeout = 10'
    tests <<'PY'
import os, pytest, model
@pytest.mark.parametrize("n", range(3))
def test_call(n): model.spin()
def test_program(): assert os.system("while :; do :; done") == 0
def test_own_loop():
    while model.one(): pass
def test_last(): assert model.one() == 1
PY
    model <<<$'def one(): return 1\ndef spin():\n    while True: pass'
    grade
    is "$(scores)" '0 0 0 0 0 2'
}

@test "a call that a test's own timer gives up on does not cost the next test" {
    pytest_lab
    tests <<'PY'
import threading, model
def test_timed():
    thread = threading.Thread(target=model.spin, daemon=True)
    thread.start()
    thread.join(0.3)
    assert not thread.is_alive()
def test_next(): assert model.one() == 1
PY
    model <<<$'def one(): return 1\ndef spin():\n    while True: pass'
    grade
    is "$(scores)" '0 6'
}
