#!/usr/bin/env bats
# Test cells: where they run, what they may hold, and what students are told of them.
# shellcheck disable=SC2154  # bats sets $stderr.
load kernel

@test "a test runs at its point, whatever is done to the student's copies of tests" {
    cells source.ipynb <<'PY'
-- locked data
start = 1
--
### BEGIN SOLUTION
x = start
### END SOLUTION
--
# TEST (1 point): one
assert x == 1
-- markdown
Next
--
### BEGIN SOLUTION
x = 2
### END SOLUTION
--
# TEST (1 point): two
assert x == 2
--
# TEST (1 point): three
assert x == 3
PY
    # Moved, edited, doubled and deleted; and a read-only cell is changed.
    printf '%s\n' '-- copy two' 'open("ran", "w")' '-- copy data' 'start = 7' -- 'x = start' \
        '-- markdown' Next -- 'x = 2' '-- copy three' 'x = 3' '-- copy three' pass | cells work.ipynb
    grade
    is "$(scores)" "1 1 0"
    [ ! -e ran ]
    # Without any metadata, and with cells of the student's own before and after a test.
    printf '%s\n' -- 'x = 0' -- 'x = start' -- '# TEST (1 point): one' 'assert x == 1' -- 'x = 9' \
        '-- markdown' Next -- 'x = 2' | cells work.ipynb
    grade
    is "$(scores)" "1 1 0"
}

@test "the idioms of nbgrader courses work" {
    cells source.ipynb <<'PY'
--
%matplotlib inline
import matplotlib as mpl, matplotlib.pyplot as plt, pandas as pd
--
### BEGIN SOLUTION
table = pd.DataFrame({"a": [1, 2]})
def draw(): return plt.plot([4, 5])[0].axes
def ask(): print(name() + input())
def name(): return "real"
### END SOLUTION
--
# TEST (1 point): pandas
assert isinstance(table, pd.DataFrame)
pd.testing.assert_frame_equal(table, pd.DataFrame({"a": [1, 2]}))
least = 1
assert len(table.query("a > @least")) == 1
--
# TEST (1 point): matplotlib
import unittest.mock
with unittest.mock.patch("matplotlib.pyplot.show"): ax = draw()
unittest.TestCase().assertIsInstance(ax, mpl.axes.Axes)
assert ax is plt.gca() and type(ax.lines[0]) is mpl.lines.Line2D
assert not isinstance(ax, mpl.figure.Figure)
assert list(ax.lines[0].get_ydata()) == [4, 5]
--
# TEST (1 point): mocks
import inspect, io
from unittest.mock import patch
with patch("__main__.name", return_value="a"), patch("builtins.input", return_value="b"):
    with patch("sys.stdout", io.StringIO()) as out: ask()
assert out.getvalue() == "ab\n" and name() == "real"
assert "real" in inspect.getsource(name)
--
# TEST (1 point): namespaces
assert "table" in globals() and "draw" in locals() and "ask" in dir() and "absent" not in vars()
class Case: rows = [len(table) for _ in "a"] + [table.size]
--
# TEST (1 point): magics
!echo hello > said
%time assert open("said").read() == "hello\n"
--
def load_tests(*_): raise OSError
--
# TEST (1 point): unittest
class Named(unittest.TestCase):
    def test_name(self): self.assertEqual(name(), "real")
result = unittest.main(argv=[""], exit=False).result
assert result.wasSuccessful() and result.testsRun == 1
--
# TEST (1 point): a module beside the notebook
from beside import there
assert there
--
# TEST (1 point): a name that it lacks
from beside import absent
PY
    put beside.py 'there = True'
    grade_source
    is "$(scores)" "1 1 1 1 1 1 1 0"
}

@test "where there are hidden tests, only the visible line that failed is told" {
    cells source.ipynb <<'PY'
--
### BEGIN SOLUTION
def f(x): return x
### END SOLUTION
--
# TEST (1 point): hidden
### BEGIN HIDDEN TESTS
assert f("sesame") == "sesame"
### END HIDDEN TESTS
--
# TEST (1 point): visible
assert f(1) == 1
PY
    printf '%s\n' -- 'seen = []' 'def f(x):' '    seen.append(x); print(seen); raise OSError(seen)' |
        cells work.ipynb
    grade
    is "$(jq -r .note <<<"$output")" $'a hidden test failed\nfailed: assert f(1) == 1'
    has sesame "$stderr"
}
