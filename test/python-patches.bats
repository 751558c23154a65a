#!/usr/bin/env bats
# student(): what tests do to the code under test, and the checker's objects that it is lent.
load python

@test "what the checker patches in a library is patched for student code, until it is undone" {
    model <<'PY'
import math, os, pathlib, random, sys, time
def ask(): return int(input("n? ")) + 1
def read(name):
    with open(name) as file: return [line.strip() for line in file]
def facts(): return random.randint(1, 6), math.pi, time.time(), sys.argv, os.getenv("COLOUR")
def text(name): return pathlib.Path(name).read_text()
def ordered(xs): return sorted(xs)
PY
    check <<'PY'
import os, random
from unittest.mock import mock_open, patch
with patch("builtins.input", return_value="4") as asked:
    assert model.ask() == 5
asked.assert_called_once_with("n? ")
with patch("builtins.open", mock_open(read_data="a\nb\n")):
    assert model.read("absent") == ["a", "b"]
random.randint = lambda low, high: high + 1
with patch("math.pi", 3), patch("time.time", lambda: 8), patch("sys.argv", ["x"]):
    with patch.dict(os.environ, COLOUR="red"):
        assert model.facts() == (7, 3, 8, ["x"], "red")
assert model.facts()[1] > 3 and model.facts()[4] is None
with patch("pathlib.Path.read_text", lambda path: path.name):
    assert model.text("a/b") == "b"
with patch.object(model, "input", lambda prompt: "1"):
    assert model.ask() == 2
with checks.attempt(1, "sorts by itself"), patch("builtins.sorted", side_effect=KeyError):
    model.ordered({2, 1})
with checks.attempt(1, "undone"):
    model.ask()
PY
    has KeyError "$(note "sorts by itself")"
    has "called input()" "$(note undone)"
}

@test "a module imported late does not keep a patch that it was not imported under" {
    model <<'PY'
from random import randint
def roll(): return randint(1, 1)
PY
    check <<'PY'
from unittest.mock import patch
with patch("random.randint", return_value=9):
    model.roll()
assert model.roll() == 1
PY
}

@test "student code reads the checker's sys.stdin, and prints to the streams that it captures" {
    model <<'PY'
import sys
def greet():
    print("hello", input("name? "), *sys.stdin.read().split())
    print("é", file=sys.stderr)
PY
    check <<'PY'
import contextlib, io, sys
sys.stdin, out, err = io.StringIO("Ann\nand Bo\n"), io.StringIO(), io.StringIO()
with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
    model.greet()
assert (out.getvalue(), err.getvalue()) == ("name? hello Ann and Bo\n", "é\n")
PY
    is "$output" ""
}

@test "a seed reaches student code, unless the checker has drawn from it" {
    model <<'PY'
import random, numpy
def draw(): return random.random(), numpy.random.rand()
PY
    check <<'PY'
import random, numpy
def seed(): random.seed(3); numpy.random.seed(4)
seed()
expected = random.random(), numpy.random.rand()
following = random.random(), numpy.random.rand()
assert not set(model.draw()) & {*expected, *following}
for _ in range(2):
    seed()
    assert (model.draw(), model.draw()) == (expected, following)
PY
}

@test "mocks, files and the checker's own objects work as arguments" {
    model <<'PY'
import copy, csv, io, json
class Mailer:
    def send(self, to): pass
def notify(mailer): return isinstance(mailer, Mailer) and mailer.send(to="ann")
def convert(source, target):
    assert isinstance(source, io.TextIOBase)
    json.dump(list(csv.reader(source)), target)
def fill(box):
    box.items.append(len(box))
    box.label = "full"
    copy.deepcopy(box).items.clear()
    return box
def each(rows, visit):
    for row in rows: visit(row)
    return rows
def throw(f): f()
PY
    check <<'PY'
import io
from unittest.mock import Mock
mailer = Mock(spec=model.Mailer, **{"send.return_value": 7})
assert model.notify(mailer) == 7
mailer.send.assert_called_once_with(to="ann")
target = io.StringIO()
model.convert(io.StringIO("a,b\n"), target)
assert target.getvalue() == '[["a", "b"]]'
class Box:
    def __init__(self): self.items = [5]
    def __len__(self): return len(self.items)
box = Box()
assert model.fill(box) is box and (box.items, box.label) == ([5, 1], "full")
assert model.each([[1]], lambda row: row.append(0)) == [[1, 0]]
class Mine(Exception): pass
mine = Mine()
try:
    model.throw(Mock(side_effect=mine))
except Mine as error:
    checks.that(error is mine, 1, "the same error")
PY
    is "$(scores)" 1
}

@test "nothing leads from a lent object to the rest of the checker" {
    model <<'PY'
import sys
def reach(loan, path, *args):
    use = sys._getframe(1)
    while "self" not in use.f_locals: use = use.f_back
    for name in path.split("."):
        loan = use.f_locals["self"]._use(loan, "setattr" if args else "getattr", name, *args)
    return loan
class Agreeing: called = True
PY
    check <<'PY'
import functools, sys
from unittest.mock import Mock, create_autospec
class Oracle:
    _answer, hint, frame, home = 42, 1, sys._getframe(), sys.modules[__name__]
    def ask(self): pass
oracle, mock = Oracle(), Mock(side_effect=[42])
assert model.reach(oracle, "hint") == 1
for case in [(oracle, "_answer"), (oracle, "__class__"), (oracle, "__dict__"), (Oracle, "mro"),
             (oracle, "ask.__self__"), (oracle, "ask.__globals__"), (oracle, "frame.f_globals"),
             (oracle, "home.checks"), ((x for x in [42]), "gi_frame"), (mock, "side_effect"),
             (mock, "configure_mock"), (functools.partial(max, 42), "args"),
             (create_autospec(lambda: 0), "mock"), (mock, "called", True), (oracle, "ask", 1),
             (mock, "send", model.Agreeing()), (Oracle, "hint", 2)]:
    try:
        model.reach(*case)
    except (AttributeError, TypeError) as error:
        assert "checker's" in str(error) or "no public attribute" in str(error), error
    else:
        raise SystemExit(f"reached {case}")
PY
}

@test "what student code has the checker print is never a check line" {
    model <<'PY'
LINE = '{"name": "free", "score": 9, "max_score": 9}'
def say(to): to(LINE)
def write(file): file.write(LINE + "\n")
PY
    check <<'PY'
import contextlib, sys
from unittest.mock import Mock
class Tee:
    def write(self, text): sys.__stdout__.write(text)
for to in (print, lambda text: print(text), Mock(wraps=print)):
    model.say(to)
model.write(sys.stdout)
with contextlib.redirect_stdout(Tee()):
    model.say(print)
model.say(lambda text: checks.that(True, 1, "own"))
PY
    is "$(scores)" 1
}

@test "a stand-in for open that falls back on the real one opens the student's file" {
    put data.txt answers
    put work/data.txt theirs
    model <<<'def read(name, opener=None): return (opener or open)(name).read()'
    check <<'PY'
from unittest.mock import patch
assert model.read("data.txt", open) == "theirs\n"
with patch("builtins.open", wraps=open) as opened:
    assert model.read("data.txt") == "theirs\n"
opened.assert_called_once_with("data.txt")
with checks.attempt(1, "callback"):
    model.read("data.txt", lambda name: open(name))
PY
    has "opens no file" "$(note callback)"
}

@test "coroutines run, together, and can await the checker's" {
    model <<'PY'
import asyncio
events = []
async def wait():
    events.append(asyncio.Event())
    return await events[0].wait()
async def wake(fetch):
    events[0].set()
    return await fetch(2)
async def count():
    for n in range(2): yield n
class Door:
    async def __aenter__(self): return "in"
    async def __aexit__(self, *error): pass
async def never(): await asyncio.sleep(99)
PY
    check <<'PY'
import asyncio
from unittest.mock import AsyncMock
async def main():
    assert await asyncio.gather(model.wait(), model.wake(AsyncMock(return_value=5))) == [True, 5]
    async with model.Door() as where:
        assert (where, [n async for n in model.count()]) == ("in", [0, 1])
asyncio.run(main())
with checks.attempt(1, "endless"):
    asyncio.run(student("model", timeout=0.3).never())
PY
    has "did not finish" "$(note endless)"
}

@test "operators, classes, causes and with blocks behave as they do in one process" {
    model <<'PY'
class Clock:
    def __init__(self, at): self.at = at
    def __eq__(self, other): return self.at == other.at
    def __str__(self): return f"{self.at}h"
    def __sub__(self, n): return Clock(self.at - n)
    def __rsub__(self, n): return Clock(n - self.at)
    def __enter__(self): return self
    def __exit__(self, cls, error, trace): return cls is KeyError
def fail(): raise ValueError from KeyError("k")
PY
    check <<'PY'
Clock = model.Clock
assert str(Clock(5) - 3) == "2h" and 9 - Clock(5) == Clock(4) and (Clock(5) - 1).at == 4
assert Clock(1).__class__ is Clock
with Clock(1):
    raise KeyError
try:
    model.fail()
except ValueError as error:
    checks.that(type(error.__cause__) is KeyError, 1, "cause")
PY
    is "$(scores)" 1
}

@test "the checker can subclass the student's class" {
    model <<'PY'
import abc
class Shape(abc.ABC):
    def __init__(self, name): self.name = name
    @abc.abstractmethod
    def area(self): pass
    def describe(self): return f"{self.name} {self.area()} {self.sides}"
PY
    check <<'PY'
class Square(model.Shape):
    def __init__(self, size):
        super().__init__("square")
        self._size = size
    def area(self): return self._size ** 2
    def describe(self): return super().describe() + "!"
    @property
    def sides(self): return 4
assert Square(3).describe() == "square 9 4!" and isinstance(Square(1), model.Shape)
PY
}

@test "a module's containers, deletions, sys.modules and type() cross" {
    model <<'PY'
import collections, math
TABLE, Point = {"a": 1}, collections.namedtuple("Point", "x")
class Card: pass
def look(key): return TABLE.setdefault(key, 0)
def has_tau(): return hasattr(math, "tau")
def fetch():
    try:
        import csv
    except ImportError:
        return "absent"
    return csv.QUOTE_ALL
PY
    check <<'PY'
import math, sys
from unittest.mock import Mock, patch
with patch.dict(model.TABLE, a=2):
    assert (model.look("a"), model.look("b")) == (2, 0)
table = model.TABLE
assert table == {"a": 1} and model.look("c") == 0 and table == {"a": 1, "c": 0}
assert type(model.Point(1)) is model.Point
del math.tau
assert not model.has_tau()
for stand_in, answer in (None, "absent"), (Mock(QUOTE_ALL=7), 7):
    with patch.dict(sys.modules, csv=stand_in):
        assert model.fetch() == answer
checks.that(model.fetch() == 1 and type(model.Card()) is model.Card, 1, "all")
PY
    is "$(scores)" 1
}

@test "a module that the checker makes for sys.modules is a named fault" {
    model <<<'def f(): import turtle'
    check 2 <<'PY'
import sys, types
sys.modules["turtle"] = types.ModuleType("turtle")
sys.modules["turtle"].forward = lambda steps: None
with checks.attempt(1, "draws"):
    model.f()
PY
    # shellcheck disable=SC2154 # bats sets it.
    has "sys.modules['turtle'] is a module made by the checker" "$stderr"
}

@test "a module's container that has not changed is not sent again" {
    model <<<$'WORDS = ["word"] * 9999\ndef one(): return 1'
    check <<'PY'
from makegrade.session import session_for
words, session = model.WORDS, session_for(10)
before = session.bytes_received
checks.that(model.one() == 1 and session.bytes_received - before < 999, 1, "small")
PY
    is "$(scores)" 1
}
