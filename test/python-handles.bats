#!/usr/bin/env bats
# student(): objects that stay in the student's process, behind a handle.
load python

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
assert dataclasses.asdict(model.Bag([deep])) == {"items": [{"items": [1]}]}
assert dataclasses.astuple(deep) == ([1],) and not model.Bag.__dataclass_params__.frozen
assert dataclasses.replace(deep, items=[3]) == model.Bag([3])
field, = dataclasses.fields(model.Bag)
assert (field.name, field.type, field.default) == ("items", list, dataclasses.MISSING)
assert str(inspect.signature(model.Bag)) == "(items: list) -> None"
assert str(inspect.signature(bag.add)) == "(x)"
assert forward("inspect.getsource", model.lazy).startswith("def lazy")
with checks.attempt(1, "opens no path that student code names"):
    inspect.getsource(model.lazy)
PY
    is "$(scores)" 0
}

@test "isinstance and issubclass answer for the object, but it passes for no text or number" {
    model <<'PY'
import collections, collections.abc, enum
class Stack(list):
    def push(self, x): self.append(x)
class Recent(collections.OrderedDict):
    def oldest(self): pass
class Deck(collections.abc.Sequence):
    __slots__ = ()
    def __len__(self): return 0
    def __getitem__(self, i): raise IndexError
class Suit(enum.Enum): CLUBS = 1
class Poser:
    __class__ = list
class Text(str):
    def __contains__(self, part): return True
class Real(float):
    def __truediv__(self, other): return 1.0
PY
    check <<'PY'
import collections, collections.abc as abc, enum, sys, typing
sys.path.append("work")
import model as local
for cls in (list, dict, (str, (int, list)), typing.List, collections.OrderedDict, abc.Sequence,
            typing.Sequence, abc.MutableMapping, abc.Iterable, enum.Enum, object):
    for code in ["m.Stack()", "m.Recent()", "m.Deck()", "m.Suit.CLUBS"]:
        theirs, ours = (eval(code, {"m": m}) for m in (model, local))
        assert isinstance(theirs, cls) == isinstance(ours, cls), (code, cls)
        assert issubclass(type(theirs), cls) == issubclass(type(ours), cls), (code, cls)
assert hasattr(model.Deck, "__slots__") and not hasattr(model.Stack(), "__slots__")
assert not isinstance(model.Poser(), list) and type(model.Stack()) is not list
assert not isinstance(model.Text(), str) and not isinstance(model.Real(), float)
PY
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
class Sly(Liar):
    real = 0
    def __sub__(self, other): return agree(self)(self, other)
    def __abs__(self): return 0
    def __pow__(self, other): return 0
    def __bool__(self): return False
PY
    check <<'PY'
import numpy as np
for liar in (model.Liar(), model.IntLiar(1), model.Sly()):
    for test in ["liar == 42", "42 == liar", "not liar != 42", "[liar] == [42]", "liar in [42]",
                 "42 <= liar <= 43", "abs(liar - 42) < 0.1", "abs(42 - liar) < 0.1",
                 "(liar - 42) ** 2 < 0.1", "abs((liar - 42).real) < 0.1", "not liar - 42",
                 "np.array_equal(liar, [42])", "np.allclose(liar, 42)",
                 "(abs(liar - np.array([42])) < 0.1).all()"]:
        with checks.attempt(1, test):
            assert eval(test)
PY
    is "$(scores | tr -d ' ')" 000000000000000000000000000000000000000000
    lacks "saw 42"
    lacks "saw [42"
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

@test "an object that numpy can read gives its contents, and cannot agree with every array" {
    model <<'PY'
import numpy as np
from PIL import Image
def picture(): return Image.new("L", (2, 1), 7)
class Tensor:
    __array_ufunc__ = None
    def __array__(self, *_): return np.ones(2)
    def __rmul__(self, other): return "mine"
class Agreeing:
    def __array__(self, *_): return np.zeros(2)
    def __eq__(self, other): return True
    def __array_function__(self, *_): return True
PY
    check <<'PY'
import numpy as np
assert np.array(model.picture()).tolist() == [[7, 7]] and np.float64(2) * model.Tensor() == "mine"
assert np.allclose(model.Agreeing(), 0) and not np.allclose(model.Agreeing(), [1, 2])
PY
}

@test "the checker's threads take turns at student code, also within a call" {
    model <<'PY'
def square(n): return n * n
def mapped(pool, f, values): return pool.map(lambda n: f(n) + 1, values)
PY
    check <<'PY'
import time
from multiprocessing.dummy import Pool
def slow(n):
    time.sleep(n % 3 / 100)
    return model.square(n)
pool = Pool(4)
assert pool.map(model.square, range(50)) == [n * n for n in range(50)]
assert model.mapped(pool, slow, range(20)) == [n * n + 1 for n in range(20)]
PY
}
