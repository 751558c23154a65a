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
BOM=$(printf '\357\273\277') # Some editors begin a file with this, and Icarus refuses it.

if [ "${SIM:-icarus}" != icarus ]; then
    echo "svsim.sh: this lab runs on Icarus Verilog; leave SIM unset instead of SIM=$SIM" >&2
    exit 2
fi

run() {
    grade-run --timeout 2 --output 16 -- "$@" >printed.log 2>errors.log
}

# What the last tool said. Errors come first, as they include the limit that ended it.
tool_output() {
    for log in errors.log printed.log; do
        head -n 20 "$log" | tr -d '\000' | cut -b 1-200
    done
}

# compile MODULE TESTBENCH: from fresh copies, since an earlier simulation could write to work/.
compile() {
    for source; do
        rm -f "work/${source##*/}"
        sed "1s/^$BOM//" "$source" >"work/${source##*/}"
    done
    run iverilog -g2012 -DSEED="$SEED" -DNSAMP="$NSAMP" -o sim.vvp "${1##*/}" "${2##*/}"
}

# simulate FOLDER NSAMP SEED: leaves the samples in work/FOLDER/prng_sv.csv.
simulate() {
    rm -rf "work/$1"
    mkdir "work/$1"
    run vvp -n sim.vvp "+vecdir=$1" "+nsamp=$2" "+seed=$3"
}

# judge FOLDER NSAMP SEED REFERENCE: simulates, then prints a fraction, a space and a note.
judge() {
    if simulate "$1" "$2" "$3"; then
        samples=work/$1/prng_sv.csv
        [ -f "$samples" ] || samples=/dev/null
        dd if="$samples" bs=65536 count=1 2>/dev/null | tr -d '\000' |
            awk -f checks/compare.awk -v nsamp="$2" -v reference="$4"
    else
        failure "the simulation did not reach a normal \$finish"
    fi
}

failure() {
    printf '0 %s:\n%s\n' "$1" "$(tool_output)"
}

judge_module() {
    if compile given/prng_next.sv checks/tb_check.sv; then
        judge tb_check "$NSAMP" "$SEED" "given/$PYTHON_STREAM"
    else
        failure "prng_next.sv does not compile in our testbench. Keep the template's ports"
    fi
}

judge_testbench_on_counter() {
    awk -v seed="$COUNTER_SEED" -v nsamp="$COUNTER_NSAMP" \
        'BEGIN { for (i = 1; i <= nsamp; i++) print (seed + i) % 256 }' >counter.csv
    if compile checks/counter.sv given/tb_prng.sv; then
        judge counter "$COUNTER_NSAMP" "$COUNTER_SEED" counter.csv
    else
        failure "tb_prng.sv does not compile. Use nothing of prng_next but its three ports"
    fi
}

is_less() {
    awk -v a="${1%% *}" -v b="${2%% *}" 'BEGIN { exit !(a + 0 < b + 0) }'
}

# score VERDICT POINTS NAME
score() {
    grade-assert fraction "${1%% *}" "$2" "$3" --note "${1#* }"
}

# The comparison reads given/; student code is left no copy of the stream to repeat.
rm -f "work/$PYTHON_STREAM"

if ! compile given/prng_next.sv given/tb_prng.sv; then
    score "$(failure "Icarus Verilog says")" 10 "prng_next.sv and tb_prng.sv compile"
    exit
fi
warnings=$(tool_output)
testbench=$(judge vectors "$NSAMP" "$SEED" "given/$PYTHON_STREAM")
printed=$(tool_output)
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
[ -z "$warnings" ] || grade-assert note "Icarus Verilog warns:
$warnings"
case $testbench in
*"$printed") ;; # nothing was printed, or the check's note has shown it
*) grade-assert note "the simulation printed:
$printed" ;;
esac
