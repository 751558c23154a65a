#!/usr/bin/env bats
# Variables that share an object or memory in the kernel share it in a test.
load kernel

@test "what is one object in the kernel is one object in a test" {
    cells source.ipynb <<'PY'
--
import copy, numpy
--
### BEGIN SOLUTION
import numpy as np
row = np.arange(3)
mixed = (0, [row], {"a": row})
rows = [[1], [2]]
shallow, deep = list(rows), copy.deepcopy(rows)
### END SOLUTION
--
# TEST (1 point): modules
assert np is numpy
--
# TEST (1 point): a member
assert mixed == (0, [row], {"a": row})
--
# TEST (1 point): shallow
assert shallow[0] is rows[0] and shallow is not rows
--
# TEST (1 point): deep
assert deep == rows and deep[0] is not rows[0]
PY
    grade_source
    is "$(scores)" "1 1 1 1"
    sed -i 's/list(rows), copy.deepcopy(rows)/copy.deepcopy(rows), list(rows)/' work.ipynb
    grade
    is "$(scores)" "1 1 0 0"
}

@test "a change through one variable shows in another that shares its memory" {
    cells source.ipynb <<'PY'
--
import copy, numpy as np
--
### BEGIN SOLUTION
grid, rows, ring = np.zeros((2, 2)), [[1]], [[]]
row, column, twin = grid[0].copy(), grid[:, 1], copy.deepcopy(rows)
ring.append(ring)
### END SOLUTION
--
# TEST (1 point): a copy
row[0] = 9
assert grid[0, 0] == 0
--
# TEST (1 point): a view
grid[1, 1] = 5
assert column[1] == 5 and np.shares_memory(column, grid)
--
# TEST (1 point): a deep copy
twin[0].append(2)
assert rows == [[1]] and len(ring) == 2
PY
    grade_source
    is "$(scores)" "1 1 1"
    sed -i 's/grid\[0\].copy(), grid\[:, 1\], copy.deepcopy/grid[0], +grid[:, 1], list/' work.ipynb
    grade
    is "$(scores)" "0 0 0"
}
