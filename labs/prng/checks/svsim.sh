#!/bin/sh
# Scores prng_next.sv and tb_prng.sv by three simulations:
#   vectors   the student's module in the student's testbench
#   tb_check  their module in our testbench, so that the testbench cannot do the module's work
#   counter   our counter in their testbench, so that it cannot write the numbers from memory
set -eu
export LC_ALL=C

SEED=$((0xB0BA)) NSAMP=1000
COUNTER_SEED=4660 COUNTER_NSAMP=1500
PYTHON_STREAM=vectors/prng_py.csv

# The beginning of what grade-sim wrote to each LOG.
excerpt() {
    for log; do
        head -n 20 "$log" | tr -d '\000' | cut -b 1-200
    done
}

# simulate TOP FOLDER NSAMP SEED FILE...: leaves the samples in work/FOLDER/prng_sv.csv.
simulate() {
    top=$1 folder=$2 nsamp=$3 seed=$4
    shift 4
    # Fresh copies, since an earlier simulation could write to work/.
    rm -rf work/prng_next.sv work/tb_prng.sv "work/$folder"
    cp given/prng_next.sv given/tb_prng.sv work
    mkdir "work/$folder"
    grade-sim --top "$top" --timeout 2 --define SEED="$seed" --define NSAMP="$nsamp" "$@" \
        "+vecdir=$folder" "+nsamp=$nsamp" "+seed=$seed" >printed.log 2>errors.log
}

compiled() {
    ! head -n 1 errors.log | grep -q '^the design does not compile'
}

# Each of these prints a verdict on the last simulation: a fraction, a space and a note.

# compare REFERENCE
compare() {
    samples=work/$folder/prng_sv.csv
    [ -f "$samples" ] || samples=/dev/null
    dd if="$samples" bs=65536 count=1 2>/dev/null | tr -d '\000' |
        awk -f checks/compare.awk -v nsamp="$nsamp" -v reference="$1"
}

# failure [ADVICE]: the advice is for a compile error.
failure() {
    printf '0 '
    compiled || [ $# = 0 ] || echo "$1:"
    excerpt errors.log printed.log
}

judge_together() {
    if simulate tb_prng vectors "$NSAMP" "$SEED" prng_next.sv tb_prng.sv; then
        compare "given/$PYTHON_STREAM"
    else
        failure
    fi
}

judge_module() {
    if simulate tb_check tb_check "$NSAMP" "$SEED" prng_next.sv --testbench checks/tb_check.sv; then
        compare "given/$PYTHON_STREAM"
    else
        failure "prng_next.sv must fit our testbench, so keep the template's ports"
    fi
}

judge_testbench_on_counter() {
    awk -v seed="$COUNTER_SEED" -v nsamp="$COUNTER_NSAMP" \
        'BEGIN { for (i = 1; i <= nsamp; i++) print (seed + i) % 256 }' >counter.csv
    if simulate tb_prng counter "$COUNTER_NSAMP" "$COUNTER_SEED" tb_prng.sv \
        --testbench checks/counter.sv; then
        compare counter.csv
    else
        failure "tb_prng.sv may use nothing of prng_next but its three ports"
    fi
}

is_less() {
    awk -v a="${1%% *}" -v b="${2%% *}" 'BEGIN { exit !(a + 0 < b + 0) }'
}

# score VERDICT POINTS NAME
score() {
    grade-assert fraction "${1%% *}" "$2" "$3" --note "${1#* }"
}

# remark HEADING TEXT: unless there is none, or the testbench's check has shown it.
remark() {
    case $testbench in
    *"$2" | *"$2
"*) ;;
    *) grade-assert note "$1:
$2" ;;
    esac
}

# The comparison reads given/; student code is left no copy of the stream to repeat.
rm -f "work/$PYTHON_STREAM"

testbench=$(judge_together)
if ! compiled; then
    score "$testbench" 10 "prng_next.sv and tb_prng.sv compile"
    exit
fi
warnings=$(excerpt errors.log)
printed=$(excerpt printed.log)
module=$(judge_module)

if is_less 0 "$testbench"; then
    counter=$(judge_testbench_on_counter)
    if is_less "$counter" "$testbench"; then
        testbench="${counter%% *} with a counter in place of prng_next, +vecdir=counter,\
 +nsamp=$COUNTER_NSAMP and +seed=$COUNTER_SEED: ${counter#* }"
    fi
fi

score "$module" 6 "prng_next matches the Python model"
score "$testbench" 4 "The testbench records prng_next's samples"
remark "the compiler warns" "$warnings"
remark "the simulation printed" "$printed"
