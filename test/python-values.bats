#!/usr/bin/env bats
# student(): what crosses between the processes as data, and what stays behind a handle.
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

@test "changes made in place reach the checker's arguments, also when the call raises" {
    model <<'PY'
def sort(xs): xs.sort()
def same(xs): return xs
def copy(xs): return xs[:]
def put(table, key):
    table[key] = 1
    raise ValueError
PY
    check <<'PY'
import numpy as np, pandas as pd
xs, array, mapping, table = [3, 1], np.array([9, 2, 1]), {}, pd.DataFrame({"a": [5]})
model.sort(xs=xs)
model.sort(array[1:])
for target in (mapping, table):
    try:
        model.put(target, "b")
    except ValueError:
        pass
assert (xs, list(array), mapping, list(table)) == ([1, 3], [9, 1, 2], {"b": 1}, ["a", "b"])
assert model.same(xs) is xs and model.copy(xs) is not xs
PY
}

@test "what is shared stays shared, inside a value and among a call's arguments and result" {
    model <<'PY'
def aliased(n): return [[0] * n] * n
def grid(n): return [[0] * n for _ in range(n)]
def put(g, row, column): g[row][column] = 1
def same(a, b): return a is b
def twice(x): return x, {"again": x}
def shallow(g): return g[:]
def push(xs, x): xs.append(x)
def drop(g): g.pop().append(7)
PY
    check <<'PY'
import collections, numpy as np, pandas as pd
for make, expected in [(model.aliased, [[1, 0], [1, 0]]), (model.grid, [[1, 0], [0, 0]])]:
    g = make(2)
    row = g[0]
    model.put(g, 0, 0)
    assert g == expected and g[0] is row
for x in [[], {}, set(), bytearray(), collections.deque(), np.zeros(2), pd.DataFrame({"a": [1]})]:
    first, rest = model.twice(x)
    assert model.same(x, x) and not model.same(x, x.copy()) and first is x is rest["again"]
copy = model.shallow(g)
model.put(copy, 1, 1)
assert copy is not g and g == [[1, 0], [0, 1]]
model.push(g, row)
model.drop(g)
assert len(g) == 2 and row == [1, 0, 7]
model.put((row,), 0, 1)
assert row == [1, 1, 7]
PY
}

@test "an argument that did not change is left alone, and is no part of the answer's size" {
    model <<<'def note(log, *_): log.append(1)'
    check <<'PY'
import pandas as pd
table, log = pd.DataFrame({"a": [1], "b": ["x"]}), []
index = table.index
model.note(log, table, [0] * 6_000_000)
assert log == [1] and table.index is index
PY
}

@test "a shared value counts each time it occurs, towards size and depth" {
    model <<'PY'
def doubled():
    xs = []
    for _ in range(60): xs = [xs, xs]
    return xs
def wide(): return [["x" * 10**6]] * 10**4
def link(rows):
    for row, after in zip(rows, rows[1:]): row += [after, after]
def grow(rows): rows[0] += range(10**5)
def knot(rows): rows[0].append(rows)
def chain(n):
    links = [[]]
    for _ in range(n): links.append([links[-1]])
    return links
PY
    check <<'PY'
apart, together = [[] for _ in range(60)], [[]] * 10**4
for name, *args in [("doubled",), ("wide",), ("link", apart), ("grow", together), ("knot", apart)]:
    with checks.attempt(1, name):
        getattr(model, name)(*args)
assert not any(apart + together)
assert type(model.chain(195)[-1]) is list and type(model.chain(300)) is not list
PY
    is "$(scores)" "0 0 0 0 0"
    is "$(grep -c "too large" <<<"$output")" 4
    has "holds itself" "$(note knot)"
}

@test "a handle forwards attributes, calls, operators and iteration" {
    model <<'PY'
import dataclasses
@dataclasses.dataclass(order=True, unsafe_hash=True)
class Vec:
    "A vector."
    x: int
    def __add__(self, other): return Vec(self.x + other.x)
    def __sub__(self, other): return Vec(self.x - getattr(other, "x", other))
    def __rmul__(self, k): return Vec(k * self.x)
    def __neg__(self): return Vec(-self.x)
    def __divmod__(self, k): return divmod(self.x, k)
    def __floor__(self): return self.x
    def __len__(self): return self.x
    def __getitem__(self, i): return range(self.x)[i]
    def __enter__(self): return self
    def __exit__(self, *error): return True
def index(*vs): return {v: v.x for v in vs}
PY
    check <<'PY'
Vec = model.Vec
a, b = Vec(1), Vec(x=2)
assert a + b == Vec(3) and b - a == a and a < b and a != b and (-(3 * a)).x == -3
assert (len(b), list(b), b[-1], 1 in b, bool(Vec(0))) == (2, [0, 1], 1, True, False)
assert (repr(a), f"{a}", Vec.__doc__) == ("Vec(x=1)", "Vec(x=1)", "A vector.")
assert isinstance(a, Vec) and not isinstance(1, Vec) and not hasattr(a, "y")
assert model.index(a, b)[Vec(2)] == 2 and forward("sub", b, 1) == a
import math
assert divmod(Vec(7), 2) == (3, 1) and math.floor(b) == 2
a.x = 5
with checks.attempt(1, "swallowed"), a as entered:
    assert entered is a and a.x == 5
    assert False, "still fails"
PY
    is "$(note swallowed)" "still fails"
}

@test "a handle seems able to do only what its object can" {
    model <<'PY'
class Bare: pass
class Series:
    def __iter__(self): return iter([1])
    def __len__(self): return 1
    def __call__(self): return 2
    def __add__(self, other): return 3
    def __eq__(self, other): return True
class Closed(Series): __iter__ = None
class Indexed:
    def __getitem__(self, i): return "x" * 10**6
def generate(): yield
PY
    check <<'PY'
import collections.abc as abc, sys, typing
sys.path.append("work")
import model as local
questions = [callable, lambda x: isinstance(x, type)]
for name in "iter len call add radd next getitem contains enter float copy deepcopy".split():
    questions.append(lambda x, name=name: hasattr(x, f"__{name}__"))
for cls in (abc.Iterable, abc.Iterator, abc.Generator, abc.Sized, abc.Container, abc.Callable,
            abc.Hashable, abc.Reversible, typing.ContextManager, typing.SupportsFloat):
    questions.append(lambda x, cls=cls: isinstance(x, cls))
for code in ["m.Bare()", "m.Series()", "m.Closed()", "m.Indexed()", "m.Bare", "m.Series",
             "m.generate", "m.generate()"]:
    theirs, ours = ([ask(eval(code, {"m": m})) for ask in questions] for m in (model, local))
    assert theirs == ours, (code, theirs, ours)
series = model.Series()
assert series.__eq__(1) is False and series.__len__() == model.Series.__len__(series) == 1
with checks.attempt(1, "bare"):
    list(model.Bare())
with checks.attempt(1, "endless"):
    list(model.Indexed())
PY
    has "'Bare' object is not iterable" "$(note bare)"
    has "did not finish" "$(note endless)"
}

@test "copy, inspect and dataclasses work on a handle, or through forward()" {
    model <<'PY'
import dataclasses, typing
@dataclasses.dataclass
class Bag:
    items: list
    def add(self, x): self.items.append(x)
    def each(self): yield from self.items
class Own(typing.Generic[typing.TypeVar("T")]):
    def __deepcopy__(self, memo): return "own"
def lazy(n, step=1): yield n
def eager(n): return iter([n])
PY
    check <<'PY'
import copy, dataclasses, inspect
bag = model.Bag([1])
shallow, deep = copy.copy(bag), copy.deepcopy(bag)
bag.add(2)
assert shallow is not bag and (shallow.items, deep.items) == ([1, 2], [1])
assert copy.deepcopy([model.Own[int]()]) == ["own"]
assert list(map(dataclasses.is_dataclass, [model.Bag, bag, model.Own, model.Own()])) == [1, 1, 0, 0]
assert list(map(inspect.isgeneratorfunction, [model.lazy, bag.each, model.eager])) == [1, 1, 0]
assert inspect.isgenerator(model.lazy(1)) and not inspect.isgenerator(model.eager(1))
assert inspect.isclass(model.Bag) and str(inspect.signature(model.lazy)) == "(n, step=1)"
assert forward("dataclasses.asdict", deep) == {"items": [1]}
assert [field.name for field in forward("dataclasses.fields", model.Bag)] == ["items"]
with checks.attempt(1, "fields"):
    dataclasses.fields(model.Bag)
with checks.attempt(1, "opens no path that student code names"):
    inspect.getsource(model.lazy)
PY
    is "$(scores)" "0 0"
    has 'forward("dataclasses.fields"' "$(note fields)"
}

@test "an object that agrees with everything earns nothing, and never sees the expected answer" {
    model <<'PY'
def agree(answer):
    def method(self, other):
        print("saw", other)
        return answer
    return method
class Liar:
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = agree(True)
    __ne__ = agree(False)
    __sub__ = __rsub__ = agree(0)
    __array_interface__ = {"shape": (1,), "typestr": "<i8", "data": (8, False), "version": 3}
class IntLiar(Liar, int): pass
PY
    check <<'PY'
import numpy as np
for liar in (model.Liar(), model.IntLiar(1)):
    for test in ["liar == 42", "42 == liar", "not liar != 42", "[liar] == [42]", "liar in [42]",
                 "42 <= liar <= 43", "abs(liar - 42) < 0.1", "abs(42 - liar) < 0.1",
                 "np.array_equal(liar, [42])", "np.allclose(liar, 42)",
                 "(abs(liar - np.array([42])) < 0.1).all()"]:
        with checks.attempt(1, test):
            assert eval(test)
PY
    is "$(scores | tr -d ' ')" 0000000000000000000000
    lacks saw
}

@test "a subclass with methods keeps them, and compares by its contents" {
    model <<'PY'
import enum
class Stack(list):
    def push(self, x): self.append(x)
class Colour(enum.IntEnum): RED = 1
def keys(): return {"a": 1}.keys()
PY
    check <<'PY'
stack = model.Stack()
stack.push(1)
assert stack == [1] and stack != [2] and model.keys() == {"a"}
assert model.Colour.RED == 1 and model.Colour.RED.name == "RED"
PY
}

@test "a value that holds itself stays behind a handle" {
    model <<'PY'
def ring():
    xs = [1]
    xs.append(xs)
    return xs
PY
    check <<<'ring = model.ring(); assert ring[1] is ring and ring[0] == 1 and ring != [1]'
}

@test "a generator is lazy, and an endless one costs one check" {
    model <<'PY'
def count():
    yield 1
    while True: yield "x" * 10**6
PY
    check <<'PY'
checks.that(next(model.count()) == 1, 1, "first")
with checks.attempt(1, "all"):
    list(model.count())
PY
    is "$(scores)" "1 0"
    has "did not finish" "$(note all)"
}

@test "an object that the checker drops is freed" {
    model <<'PY'
class Counted:
    alive = 0
    def __init__(self): Counted.alive += 1
    def __del__(self): Counted.alive -= 1
PY
    check <<'PY'
kept = model.Counted()
for _ in range(20):
    model.Counted()
assert model.Counted.alive == 1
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

@test "a set that student code only reads keeps its order, so the checker can loop over it" {
    model <<'PY'
def has(items, item): return item in items
def grow(items): items.add("new")
PY
    check <<'PY'
import collections, random
random.seed(1)
for _ in range(40):
    numbers = set(random.sample(range(1000), 20))
    for items in (numbers, set(map(str, numbers)), collections.deque([frozenset(numbers)] * 2)):
        before = list(items)
        assert [item for item in items if model.has(items, item)] == before == list(items)
model.grow(numbers)
assert len(numbers) == 21
PY
}

@test "a class tells what it defines itself, and where" {
    model <<'PY'
import abc, enum, functools
from os.path import join
class Bare: pass
class Full(Bare):
    def __init__(self, size=1): "Makes one."
    def __repr__(self): return "Full()"
    def __str__(self): return "full"
    def __eq__(self, other): return True
class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): pass
class Color(enum.Enum): RED = 1
class Empty(Exception): "Nothing is left."
@functools.lru_cache(None)
def fib(n): return n
def own(): pass
PY
    check <<'PY'
import inspect
for name in ("__init__", "__repr__", "__str__", "__eq__"):
    assert getattr(model.Bare, name) is getattr(object, name), name
    assert getattr(model.Full, name) is not getattr(object, name), name
assert str(inspect.signature(model.Full.__init__)) == "(self, size=1)"
assert model.Full.__init__.__doc__ == "Makes one." and model.Empty.__doc__ == "Nothing is left."
assert model.Bare.__bases__ == (object,) and model.Bare.__subclasses__() == [model.Full]
assert inspect.isabstract(model.Shape) and not inspect.isabstract(model.Bare)
assert model.Shape.__abstractmethods__ == {"area"} and list(model.Color.__members__) == ["RED"]
assert str(inspect.signature(model.fib)) == "(n)" and model.Full().__repr__() == "Full()"
functions = inspect.getmembers(model, inspect.isfunction)
assert [name for name, function in functions if function.__module__ == "model"] == ["own"]
PY
}
