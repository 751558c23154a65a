# labs/patio as someone else's work, since its checkers start compilers and further checkers.
# shellcheck disable=SC2016,SC2153 # Make expands this; machines.bash sets MACHINES.
load helpers
load machines

@test "the rule, the dialogues and the student's tests are scored alike on every kind of machine" {
    for machine in $MACHINES; do
        visit "$machine"
        cp -R "$ROOT"/labs/patio/{checks,hidden,partial,solution} .
        sed 's/^include .*/include $(shell grade-config --mk)/' "$ROOT/labs/patio/Makefile" >Makefile
        cp -R solution ada
        run -0 there make FROM=ada
        has 'TOTAL 10/10'
        cp "$ROOT/labs/patio/wrong/hidden-root/patio.c" ada
        put ada/tests/broken.in 1
        run -0 there make FROM=ada
        has 'Does not use sqrt — it is used at patio.c:14'
        has 'tests/broken needs one answer'
        has 'TOTAL 0/10'
    done
}
