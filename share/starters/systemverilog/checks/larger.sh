#!/bin/sh
# A design can reach whatever its testbench knows, so the answers stay here.

# check POINTS NAME A B Y
check() {
    rm -rf work/signals.txt
    grade-sim --top tb --testbench checks/tb.sv larger.sv "+a=$3" "+b=$4"
    echo "a=$3 b=$4 y=$5" >expected.txt
    grade-assert that "$1" "$2" -- grade-diff expected.txt work/signals.txt
}

check 5 'The first is larger' 7 3 7
check 5 'The second is larger' 2 200 200
