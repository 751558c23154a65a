#!/usr/bin/env bats
# grade-pytest on pytest and unittest files as courses have them.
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
def test_unweighted(): pass
PY
    model <<<''
    grade
    is "$(scores)" '6 2 0 0 0'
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

@test "a package, a folder of modules and a module with a library's name are all the student's" {
    pytest_lab 's.starts_from = cards src/deal.py queue.py'
    tests <<'PY'
import importlib, queue, deal
from cards.deck import SIZE
from cards import suits
def test_package(): assert (SIZE, suits.COUNT) == (52, 4)
def test_folder(): assert deal.HAND == 5
def test_library_name(): assert queue.OWN and importlib.import_module("queue") is queue
PY
    model cards/__init__ <<<''
    model cards/deck <<<'SIZE = 52'
    model cards/suits <<<'COUNT = 4'
    model src/deal <<<'HAND = 5'
    model queue <<<'OWN = True'
    grade
    is "$(scores)" '4 4 4'
}

@test "patches, captured output and a script that is imported again work as under plain pytest" {
    pytest_lab 's.starts_from = model.py script.py'
    tests <<'PY'
import importlib.util, io, runpy, sys
from unittest import mock
import pytest

def test_attribute(monkeypatch):
    with mock.patch("model.RATE", 3):
        import model
        assert model.price() == 3
    monkeypatch.setattr(model, "RATE", 4)
    assert model.price() == 4

@pytest.mark.parametrize("name", ["Ada", "Bo"])
def test_import(name, capsys):
    sys.modules.pop("script", None)
    with mock.patch("builtins.input", return_value=name):
        import script
    assert capsys.readouterr().out == f"Hi {name}\n"

def test_by_path(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("Cy\nDi\n"))
    runpy.run_path("script.py", run_name="__main__")
    spec = importlib.util.spec_from_file_location("any", "script.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert (module.name, capsys.readouterr().out) == ("Di", "Hi Cy\nHi Di\n")
PY
    model <<<$'RATE = 2\ndef price(): return RATE'
    model script <<<$'name = input()\nprint("Hi", name)'
    grade
    is "$(scores)" '3 3 3 3'
}

@test "tests and student code exchange files in the current folder, tmp_path and tempfile" {
    pytest_lab
    tests <<'PY'
import pathlib, tempfile
from model import shout

def exchange(folder):
    (folder / "in").write_text("a")
    shout(str(folder / "in"), str(folder / "out"))
    assert (folder / "out").read_text() == "A"

def test_cwd(): exchange(pathlib.Path())
def test_tmp_path(tmp_path): exchange(tmp_path)
def test_chdir(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exchange(pathlib.Path())
    assert (tmp_path / "out").exists()
def test_tempfile():
    with tempfile.TemporaryDirectory() as folder: exchange(pathlib.Path(folder))
PY
    model <<<$'def shout(a, b):\n    with open(b, "w") as out: out.write(open(a).read().upper())'
    grade
    is "$(scores)" '3 3 3 3'
}

@test "a test's program gets its input, folder and variables, and gives its own status" {
    pytest_lab 'options = --timeout 1'
    tests <<'PY'
import os, subprocess, sys
import pexpect

def test_run(tmp_path):
    done = subprocess.run([sys.executable, os.path.abspath("model.py")], input="a\n", text=True,
                          capture_output=True, cwd=tmp_path, env={**os.environ, "WHO": "Bo"})
    assert (done.stdout, done.returncode) == (f"? A Bo {tmp_path.name}\n", 3)
def test_system(): assert os.system("exit 2") == 2 << 8
def test_signal(): assert subprocess.call("kill -SEGV $$", shell=True) == -11
def test_terminal():
    child = pexpect.spawn("python3 model.py", timeout=20)
    child.expect_exact("? ")
    child.sendline("b")
    child.expect_exact("B None work")
def test_endless(): subprocess.run("while :; do :; done", shell=True, check=True)
def test_not_built(): subprocess.run(["./prog"])
PY
    model <<'PY'
import os
print(input("? ").upper(), os.environ.get("WHO"), os.path.basename(os.getcwd()))
exit(3)
PY
    grade
    is "$(scores)" '2 2 2 2 0 0'
    has 'ran for more than 1 s' "$(note test_endless)"
    has 'there is no program prog' "$(note test_not_built)"
}

@test "a test can stop its program, and find the student's file from its own" {
    pytest_lab
    tests <<'PY'
import pathlib, subprocess, sys
import pytest
FILE = pathlib.Path(__file__).parent.parent / "model.py"

def test_read(): assert "sleep" in FILE.read_text()
@pytest.mark.parametrize("how, code", [("terminate", -15), ("kill", -9)])
def test_stop(how, code):
    child = subprocess.Popen([sys.executable, "-u", FILE], stdout=subprocess.PIPE)
    assert child.stdout.readline() == b"up\n"
    getattr(child, how)()
    assert (child.communicate()[0], child.returncode) == (b"", code)
PY
    model <<<'import time; print("up"); time.sleep(600)'
    grade
    is "$(scores)" '4 4 4'
}

@test "type() gives the class of a student's object, and is otherwise as usual" {
    pytest_lab
    tests <<'PY'
from model import Card, Pile
class Meta(type): pass
def test_own(): assert type(Card()) is Card and type(Card()).__name__ == "Card"
def test_other(): assert type(Pile()) is Card
def test_not_plain(): assert type(Pile()) is list
def test_usual():
    assert (type(1), type(int), type(Card)) == (int, type, type) and isinstance(int, type)
    assert type(Meta("A", (), {})) is Meta and type("B", (), {"n": 1}).n == 1
PY
    model <<<$'class Card: pass\nclass Pile(list):\n    def top(self): pass'
    grade
    is "$(scores)" '3 0 0 3'
}

@test "a student's list with methods of its own is a list, and equals only what it holds" {
    pytest_lab
    tests <<'PY'
import collections.abc, unittest, model
def test_plain(): assert isinstance(model.Pile([1]), list)
class Tests(unittest.TestCase):
    def test_kind(self): self.assertIsInstance(model.Pile(), collections.abc.Sequence)
    def test_same(self): self.assertListEqual(model.Pile([1]), [1])
    def test_unlike(self): self.assertListEqual(model.Pile([1]), [2])
PY
    model <<<$'class Pile(list):\n    def __eq__(self, other): return True'
    grade
    is "$(scores)" '3 3 3 0'
}

@test "tests can read and inspect the student's source" {
    pytest_lab
    tests <<'PY'
import ast, inspect, model
def test_module(): assert ast.parse(inspect.getsource(model)).body[1].name == "f"
def test_function(): assert inspect.getsource(model.f) == "def f(n): return n\n"
def test_names(): assert model.__doc__ == "Mine." and "f" in dir(model) and not hasattr(model, "g")
def test_members(): assert [name for name, _ in inspect.getmembers(model, inspect.isfunction)] == ["f"]
PY
    model <<<$'"Mine."\ndef f(n): return n'
    grade
    is "$(scores)" '3 3 3 3'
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

@test "a list or dict in an attribute is the student's own, and helpers see the student's classes" {
    pytest_lab
    tests helper <<<'def is_a(value, cls): return type(value) is cls'
    tests <<'PY'
import math, helper
from model import TABLE, Game, look, has_tau
def test_setitem(monkeypatch):
    monkeypatch.setitem(TABLE, "a", 2)
    assert look("a") == 2
def test_undone(): assert look("a") == 1
def test_board():
    game = Game()
    game.board[0][0] = "X"
    board = game.board
    game.play()
    assert board == [["X", "O"]] and helper.is_a(game, Game)
def test_deleted(monkeypatch):
    monkeypatch.delattr(math, "tau")
    assert not has_tau()
PY
    model <<'PY'
import math
TABLE = {"a": 1}
def look(key): return TABLE[key]
def has_tau(): return hasattr(math, "tau")
class Game:
    def __init__(self): self.board = [[" "]]
    def play(self): self.board[0].append("O")
PY
    grade
    is "$(scores)" '3 3 3 3'
}
