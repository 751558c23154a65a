#!/bin/sh
# Run by fresh.sh inside a minimal root: one small lab, through everything that an instructor does.
set -eu
mkdir -p /root/lab/checks /root/lab/solution /root/class/first /root/class/second
cd /root/lab
cat >Makefile <<'MAKEFILE'
STEPS = shout
shout.points = 4
shout.starts_from = shout.sh
shout.evaluate = grade-cases checks -- sh shout.sh
include $(shell grade-config --mk)
MAKEFILE
echo quiet >checks/word.in
echo QUIET >checks/word.out
printf '%s\n' '# BEGIN SOLUTION' 'tr a-z A-Z' '# END SOLUTION' >solution/shout.sh
cp solution/shout.sh .
cp solution/shout.sh /root/class/first
echo cat >/root/class/second/shout.sh

make submit | grep -x 'TOTAL 4/4'
make selftest autograder handout >/dev/null
make -C handout | grep -x 'TOTAL 0/4'
make -j regrade CLASS=/root/class >/dev/null
grep '^first,.*,4,graded' regrade/grades.csv
grep '^second,.*,0,graded' regrade/grades.csv
