#!/bin/sh
# Counts instructions rather than seconds, so that a busy machine changes neither score nor rank.
set -eu

MOST=30000000
NAME='A long text takes at most 30 million instructions'

fail() {
    grade-assert zero "$GRADE_POINTS" "$NAME" "$1"
    exit
}

# 3,000 different words, the numbers with a letter for each digit; every thousandth comes thrice.
awk 'BEGIN { for (i = 1; i <= 6000; i++) print i % 3000; print 0, 1000, 2000 }' |
    tr 0-9 a-j >long.in
printf '3 %s\n' a baaa caaa >long.out

grade-run --timeout 60 -- make wordfreq >build.log 2>&1 ||
    fail "wordfreq does not build; make build says why"
[ -x work/wordfreq ] || fail "your Makefile did not make a program named wordfreq"
grade-run --timeout 20 -- valgrind --tool=cachegrind --cache-sim=no --vgdb=no \
    --cachegrind-out-file=/dev/null ./wordfreq 3 <long.in >printed 2>valgrind.log ||
    fail "wordfreq 3 failed or ran out of time on eval/speed/long.in"
difference=$(grade-diff long.out printed) ||
    fail "wordfreq 3 is wrong on eval/speed/long.in: $difference"

count=$(tr -d , <valgrind.log | sed -n 's/^==[0-9]*== I *refs: *\([1-9][0-9]\{0,14\}\)$/\1/p' |
    tail -n 1)
[ -n "$count" ] || fail "valgrind could not count the instructions: do all the work in one program"
echo "{\"leaderboard\": \"Instructions\", \"value\": $count, \"order\": \"asc\"}"
grade-assert note "wordfreq ran $count instructions"
grade-assert that "$GRADE_POINTS" "$NAME" \
    --note 'Does your table grow, and does your hash spread the words?' -- test "$count" -le "$MOST"
