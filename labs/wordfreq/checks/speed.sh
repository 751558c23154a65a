#!/bin/sh
# The time is taken from outside. A profiler would share the student's process, and its count with it.
set -eu

NAME='A long text takes at most 2 seconds'

fail() {
    grade-assert zero "$GRADE_POINTS" "$NAME" "$1"
    exit
}

# 200,000 different words, the numbers with a letter for each digit; three come once more than the
# rest. A hash table is far within the limit, and a linear search far beyond it.
awk 'BEGIN { for (i = 0; i < 200000; i++) print i; print 0, 1000, 2000 }' | tr 0-9 a-j >long.in
printf '2 %s\n' a baaa caaa >long.out

grade-run --timeout 60 -- make wordfreq >build.log 2>&1 ||
    fail "wordfreq does not build; make build says why"
[ -x work/wordfreq ] || fail "your Makefile did not make a program named wordfreq"
grade-run --timeout 2 --status 3 -- ./wordfreq 3 <long.in >printed 2>errors 3>status ||
    fail "wordfreq 3 failed or ran out of time on eval/speed/long.in. Does your table grow?"
difference=$(grade-diff long.out printed) ||
    fail "wordfreq 3 is wrong on eval/speed/long.in: $difference"

taken=$(sed 's/.*"milliseconds":\([0-9]*\).*/\1/' status)
echo "{\"leaderboard\": \"Milliseconds\", \"value\": $taken, \"order\": \"asc\"}"
grade-assert that "$GRADE_POINTS" "$NAME" -- true
