#!/bin/bash
# What confinement adds to one command: inside a step, where the uid is already claimed, and alone.
mkdir lab answer alone
touch answer/file
cat >lab/Makefile <<MAKEFILE
STEPS = s
s.points = 0
s.starts_from = file
s.evaluate = BASH_ENV='$ROOT/test/bench/measure.bash' bash in-step.sh >'$PWD/row'
include $ROOT/mk/lab.mk
MAKEFILE
# shellcheck disable=SC2016  # The step's shell expands it.
echo 'jq ".confined = false" "$GRADE_STEP" >unconfined.json
added "confining a command in a step" 0.5 "env GRADE_STEP=unconfined.json grade-run -- true" \
    "env grade-run -- true"' >lab/in-step.sh
make -s -C lab s FROM=../answer >/dev/null
cat row
cd alone || exit
added "confining a command outside a step" 0.5 "grade-run -- true" "grade-run --confine -- true"
