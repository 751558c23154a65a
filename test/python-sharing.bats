#!/usr/bin/env bats
# student(): changes made in place, and values that share their parts.
load python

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
assert type(model.chain(495)[-1]) is list and type(model.chain(600)) is not list
PY
    is "$(scores)" "0 0 0 0 0"
    is "$(grep -c "too large" <<<"$output")" 4
    has "holds itself" "$(note knot)"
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

@test "a view of an argument is a view, and a copy is a copy" {
    model <<'PY'
import numpy as np
def part(a, how): return eval(how)
def doubled(a):
    a *= 2
    return a[1:]
PY
    check <<'PY'
import numpy as np
for a in [np.arange(6), np.arange(6).reshape(2, 3)]:
    for how in ["a[:2]", "a[::-1]", "a.T", "a.ravel()", "a.view('u1')", "a[:2].copy()", "a[[0]]",
                "a + 0", "a[:0]", "np.broadcast_to(a, (2, *a.shape))"]:
        theirs, ours = model.part(a, how), eval(how)
        assert repr(theirs) == repr(ours) and (theirs.base is None) == (ours.base is None), how
        assert np.shares_memory(theirs, a) == np.shares_memory(ours, a), how
        assert theirs.flags.writeable == ours.flags.writeable, how
a = np.arange(6)
assert list(model.part(a[::2], "a[1:]")) == [2, 4]
assert list(model.doubled(a)) == [2, 4, 6, 8, 10] and a[1] == 2
assert list(model.doubled(a[::2])) == [8, 16] and a[2] == 8
PY
}

@test "a view that student code forges reaches nothing outside its array" {
    model <<'PY'
import sys
def forge(a, *layout):
    sys.modules["makegrade.views"].layout = lambda *_: (*layout, True)
    return a[:]
PY
    check <<'PY'
import numpy as np
secret = np.arange(100)
assert list(model.forge(secret[:4], 8, (2,), (8,), "<i8")) == [1, 2]
for layout in [(32, (1,), (8,), "<i8"), (0, (2,), (-8,), "<i8"), (0, (5,), (2**62,), "<i8"),
               (0, (1,), (8,), "O"), (0, (10**12,), (0,), "<i8")]:
    try:
        model.forge(secret[:4], *layout)
    except StudentError:
        continue
    raise AssertionError(layout)
PY
}
