#!/usr/bin/env bats
# How tests under grade-pytest reach the student's modules, objects, files and programs.
load pytest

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
