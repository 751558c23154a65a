#!/bin/bash
# A Python step of 20 calls through student(), through make, against Python doing nothing.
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

ratio "20 calls / bare Python" 4.5 "/usr/bin/python3 -c pass" "make s" --prepare "rm -rf eval"
