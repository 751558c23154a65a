#!/usr/bin/env bats
# student(): what crosses between the processes as data.
load python

# echoes: runs a checker that has echo(), which sends a value to student code and back.
echoes() {
    model <<<'def echo(x): return [x]'
    check < <(echo 'def echo(x): return model.echo(x)[0]' && cat)
}

@test "plain values come back the same" {
    echoes <<'PY'
from collections import Counter, OrderedDict, defaultdict, deque
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePath
for value in [None, True, 0, -128, 2**64, -0.0, float("nan"), float("inf"), 1 - 2j, "é\0\udcff",
              b"\xff", bytearray(b"a"), (), [1, True], [0.5] * 9, [-2**63], [2**63], {3},
              frozenset({(1, 2)}), {(1, 2): {None: []}}, range(9, 0, -2), slice(1, None), ...,
              Fraction(-1, 3), Decimal("1.10"), Path("a/b"), PurePath("c"), Counter("aab"),
              OrderedDict(b=1, a=2), defaultdict(list, a=[1]), deque([1], 3), date(2024, 2, 29),
              time(1, 2), datetime(2024, 1, 2, 3, tzinfo=timezone.utc), timedelta(-1, 2, 3), int]:
    assert repr(echo(value)) == repr(value), value
for value in [7**20000, list(range(10**6)), "x" * 10**7]:
    assert echo(value) == value
PY
}

@test "numpy arrays and scalars keep their values, shapes and dtypes" {
    echoes <<'PY'
import numpy as np
grid = np.arange(12).reshape(3, 4)
records = np.array([(1, "a", [2, 3])], [("n", "i2"), ("s", "O"), ("v", "f4", 2)])
for value in [grid, grid.T, grid[::2, 1], grid.astype(">u2"), np.zeros((0, 3)), np.array(1.5),
              np.array(["é", "bc"]), np.array([1j]), np.array(["2024-01-02"], "M8[D]"),
              np.array([[1], None, "a"], object), records, records[0], np.ma.array([1], mask=[1]),
              np.uint8(200), np.float64("nan"), np.bool_(True), np.str_(""), np.dtype("f4")]:
    back = echo(value)
    assert (type(back), repr(back)) == (type(value), repr(value)), value
assert echo(grid).flags.writeable
PY
}

@test "DataFrames and Series keep their dtypes and indexes" {
    echoes <<'PY'
import pandas as pd
days = pd.date_range("2024-03-30", periods=3, name="day")
table = pd.DataFrame({
    "n": [1, 2, 3], "x": [0.5, None, 2], "s": ["a", None, "c"], "day": days,
    "zoned": days.tz_localize("Europe/Paris"), "kind": pd.Categorical(["u", "v", "u"]),
    "maybe": pd.array([1, None, 3], "Int64"), "text": pd.array(["a", None, ""], "string"),
    "bin": pd.cut([1, 5, 9], 2), "month": days.to_period("M"), "gap": days - days[0]})
for frame in [table, table.set_index(["kind", "n"]), table.set_index(days), table[["n", "n"]],
              table.iloc[:0], table[[]], pd.DataFrame(), table.iloc[[0, 0]], table.T,
              table.groupby("s").agg({"n": ["min", "max"]})]:
    pd.testing.assert_frame_equal(echo(frame), frame)
for series in [table.x, table.kind.value_counts(), table.iloc[0]]:
    pd.testing.assert_series_equal(echo(series), series)
PY
}

@test "a namedtuple is data, and is the student's own class again when sent back" {
    model <<'PY'
import collections, typing
Point = collections.namedtuple("Point", "x y")
class Size(typing.NamedTuple):
    w: int
    h: int = 2
class Names(list): pass
def is_point(p): return type(p) is Point
def moved(p): return p._replace(x=9)
PY
    check <<'PY'
import collections
point = model.Point(1, 2)
assert isinstance(point, tuple) and point == (1, 2) and point.y == 2
assert model.is_point(point) and isinstance(point, model.Point)
assert isinstance(model.Size(1), tuple) and model.Size(1)._asdict() == {"w": 1, "h": 2}
assert isinstance(model.Names("ab"), list) and model.Names("ab") == ["a", "b"]
assert model.moved(collections.namedtuple("Mine", "x y")(1, 2)) == (9, 2)
PY
}

@test "exceptions keep their class, message and attributes" {
    model <<'PY'
class Empty(IndexError):
    def __init__(self, size):
        super().__init__(f"only {size}")
        self.size = size
def pop(): raise Empty(0)
def run(code): exec(code)
PY
    check <<'PY'
import json
def raised(function, *args):
    try:
        function(*args)
    except Exception as error:
        return error
for code in ["{}['k']", "open('absent')", "int('x')", "1 +", "import absent", "next(iter(()))"]:
    theirs, ours = raised(model.run, code), raised(exec, code)
    assert (type(theirs), str(theirs)) == (type(ours), str(ours)), code
assert isinstance(raised(model.run, r"b'\xff'.decode()"), UnicodeDecodeError)
assert isinstance(raised(model.run, "import json; json.loads('')"), json.JSONDecodeError)
error = raised(model.pop)
assert isinstance(error, model.Empty) and isinstance(error, IndexError)
assert (str(error), error.size) == ("only 0", 0)
PY
}

@test "the student's exception class has its constructor, methods and properties" {
    model <<'PY'
import os
class Short(ValueError):
    CODE = 7
    def __init__(self, have, need=9): self.have, self._need = have, need
    def __str__(self): return f"need {self._need}"
    def __eq__(self, other): return True
    def lack(self): return self._need - self.have
    @property
    def half(self): return self._need / 2
def pay(): raise Short(1, 4)
def rescue(f):
    try: f()
    except Short as error: return error.lack()
def crash(): os._exit(1)
PY
    check <<'PY'
Short = model.Short
try:
    model.pay()
except Short as error:
    caught = error
assert (caught.lack(), caught.half, str(caught), Short.CODE) == (3, 2, "need 4", 7)
assert type(caught) is Short and caught != 3 and not hasattr(caught, "absent")
def fail(): raise Short(2, need=8)
assert Short(1, 2).have == 1 and model.rescue(fail) == 6
with checks.attempt(1, "crash"):
    model.crash()
assert Short(1).lack() == 8 and caught.have == 1
PY
}

@test "student code can call a function that the checker passes" {
    model <<'PY'
class Box: size = 3
def total(f, n): return sum(f(i) for i in range(n))
def measure(f): return f(box=Box())
def forever(f):
    while True: f(Box())
PY
    check <<'PY'
import math
assert model.total(lambda x: x * x, 4) == 14 and model.total(math.sqrt, 2) == 1
assert model.measure(lambda box: box.size) == 3
with checks.attempt(1, "raises"):
    model.total(lambda x: 1 / x, 1)
with checks.attempt(1, "forever"):
    student("model", timeout=0.5).forever(lambda box: box.size)
PY
    is "$(scores)" "0 0"
    has "ZeroDivisionError" "$(note raises)"
    has "model.py, line 2" "$(note raises)"
}

@test "sympy's numbers, expressions and matrices are data" {
    echoes <<'PY'
from sympy import *
from sympy.physics.units import meter
x, n, f = Symbol("x"), Symbol(r"\nu_{1}", positive=True), Function("f")
for value in [Integer(2), Rational(-1, 3), Float("0.1", 40), Float(0), -oo, pi * I, true,
              sqrt(n) / (x - 1), sin(x)**2, Eq(f(x).diff(x, 2), -f(x)), Integral(x, (x, 0, 1)),
              Piecewise((x, x > 0), (0, True)), Interval.open(0, 1), FiniteSet(1, x),
              Integral(x**2, x), Sum(x, (x, 1, 3)), sin(x).series(x, 0, 4), Limit(x, x, 0), Dummy(),
              Poly(x**2 + 1), Symbol("v_{0,1}"), Function("g", real=True)(x), x * meter, Point(1, x),
              IndexedBase("a")[n], MatrixSymbol("A", 2, 2).T, Mul(2, x + 1, evaluate=False),
              Matrix([[x, 1]]), ImmutableMatrix([1]), {x: 1}]:
    assert echo(value) == value and repr(echo(value)) == repr(value), value
assert echo(Integer(2)) == 2 and abs(echo(sqrt(2)) - 1.414) < 0.01
PY
    model <<'PY'
import sympy
def clear(matrix): matrix[0, 0] = 0
def named(name): return sympy.Symbol(name)
class Agreeing(sympy.Expr):
    def __eq__(self, other): return True
PY
    check <<'PY'
import sympy
matrix = sympy.eye(2)
model.clear(matrix)
assert matrix == sympy.diag(0, 1) and model.Agreeing() != 2
for name in ["open('planted', 'w')", "exec", "a.b", "a,exec", "\uff45xec"]:
    assert not isinstance(model.named(name), sympy.Basic), name
PY
}
