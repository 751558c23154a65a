#!/bin/bash
# Twenty tests through grade-pytest, against plain pytest on the same file.
mkdir checks
echo 'def double(n): return 2 * n' >model.py
cat >checks/test_double.py <<'PYTHON'
import pytest
from model import double

@pytest.mark.parametrize("n", range(20))
def test_double(n):
    assert double(n) == 2 * n
PYTHON
graded="grade-pytest --points 20 checks/test_double.py"
$graded | grade-check --step s --points 20 | grade-show | grep 's: 20/20' >/dev/null

TURNS=3 ratio "20 tests / plain pytest" 1.5 \
    "/usr/bin/python3 -m pytest -q checks/test_double.py" "$graded" --runs 5
