#!/bin/bash
# A Python step of 20 calls through student(), through make, against the same 20 assertions
# under gradescope-utils, which runs them in the student's own process.
mkdir checks
echo 'def double(n): return 2 * n' >model.py
cat >checks/double.py <<'PYTHON'
from makegrade import Checks, student

checks, model = Checks(), student("model")
for n in range(20):
    checks.that(model.double(n) == 2 * n, 1, f"doubles {n}")
PYTHON
printf '%s\n' 'STEPS = s' 's.points = 20' 's.starts_from = model.py' \
    's.evaluate = /usr/bin/python3 checks/double.py' "include $ROOT/mk/lab.mk" >Makefile
make s | grep 's: 20/20' >/dev/null

cat >test_double.py <<'PYTHON'
import unittest
from gradescope_utils.autograder_utils.decorators import weight
from model import double

class Double(unittest.TestCase):
PYTHON
for n in {0..19}; do
    echo "    @weight(1)"
    echo "    def test_$n(self): self.assertEqual(double($n), $((2 * n)))"
done >>test_double.py
cat >run_tests.py <<PYTHON
import sys, unittest
sys.path.append("$ROOT/build/pypi")
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
with open("results.json", "w") as results:
    JSONTestRunner(stream=results).run(unittest.defaultTestLoader.discover("."))
PYTHON
make -s -C "$ROOT" build/pypi
/usr/bin/python3 run_tests.py
jq -e '.score == 20' results.json >/dev/null

TURNS=21 ratio "20 calls / gradescope-utils" 1 "/usr/bin/python3 run_tests.py" "make s" \
    --prepare "rm -rf eval" --runs 5
