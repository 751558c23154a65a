#!/bin/sh
# Takes a scratch copy of the prng lab from untouched to full marks, proves the lab, then grades
# the zip with the real autograder. Fails if a score is not the one announced.
set -eu
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES

root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$root/build/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' HUP INT TERM

scene() {
    printf '\n== %s\n' "$*"
}

die() {
    echo "demo: $*" >&2
    exit 1
}

type_in() {
    echo "\$ $*"
    "$@"
}

expect_total() {
    grade-show submission/submitted_results.json | grep -qx "TOTAL $1" ||
        die "the total should have been $1"
}

grade-new prng "$scratch/prng" >/dev/null
cd "$scratch/prng"

scene "A student runs make in the untouched lab"
type_in make
expect_total 0/30

scene "They write the Python, but take one LFSR step for each sample instead of eight"
cp wrong/one-step/prng_model.py solution/prng_eval.py .
type_in make
expect_total 17/30

scene "They fix the model and write the SystemVerilog"
cp solution/prng_model.py solution/*.sv .
type_in make
expect_total 30/30
type_in unzip -Z1 submission/submission.zip

scene "The instructor proves the lab, then builds the handout and the autograder"
type_in make -j2 selftest
type_in make handout
type_in make autograder

scene "The autograder is set up and run on the student's zip, as on Gradescope"
export AUTOGRADER_ROOT="$scratch/autograder"
mkdir "$AUTOGRADER_ROOT"
unzip -q autograder.zip -d "$AUTOGRADER_ROOT/source"
unzip -q submission/submission.zip -d "$AUTOGRADER_ROOT/submission"
cd "$AUTOGRADER_ROOT"
echo '$ bash source/setup.sh    # compiles makegrade and grades the solution'
bash source/setup.sh >setup.log 2>&1 || die "setup.sh failed: $(cat setup.log)"
echo '$ source/run_autograder'
source/run_autograder >run.log 2>&1 || die "run_autograder failed: $(cat run.log)"
type_in grade-show results/results.json

grade-show results/results.json >server.txt
grade-show "$scratch/prng/submission/submitted_results.json" | diff - server.txt ||
    die "the autograder's breakdown differs from the student's"
scene "The autograder's breakdown is the student's, line for line"
