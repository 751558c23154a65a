#!/usr/bin/env bats
# Recording what cases expect from the solution: grade-cases --record, and make record.
# shellcheck disable=SC2016 # Solutions' scripts are quoted.

load helpers
load lab

SUM='read -r a b; echo "sum: $((a + b))."'
ASK='n=0; until ((n > 0)); do read -rp "n << 1? " n; done; echo $((n * 2))'

@test "inputs alone become cases that the solution passes, and each new file is shown" {
    put cases/a.in '1 2'
    put cases/group/b.in '3 4'
    run -0 grade-cases --record cases -- bash -c "$SUM"
    has '+++ cases/a.out'
    has '+sum: 3.'
    has '2 recorded, 0 already right.'
    is "$(cat cases/a.out cases/group/b.out)" $'sum: 3.\nsum: 7.'
    is "$(find cases -type f | wc -l)" 4
    run -0 grade-cases --points 2 cases -- bash -c "$SUM"
    is "$(jq -s 'map(.score) | add' <<<"$output")" 2
    run -0 grade-cases --record cases -- bash -c "$SUM"
    is "$output" '0 recorded, 2 already right.'
}

@test "typed lines alone become a transcript" {
    put cases/a.talk '<<0>>' '<<2>>'
    run -0 grade-cases --record --any-prompt cases -- bash -c "$ASK"
    is "$(<cases/a.talk)" $'n \\<< 1? <<0>>\nn \\<< 1? <<2>>\n4'
    run -0 grade-cases --points 1 cases -- bash -c "$ASK"
    is "$(jq .score <<<"$output")" 1
}

@test "what someone wrote is changed only with --overwrite, and the change is shown first" {
    put cases/a.in '1 2'
    put cases/a.out 'sum: 4.'
    put talks/a.talk 'n? <<2>>' 4
    before=$(snapshot)
    run -1 grade-cases --record cases -- bash -c "$SUM"
    has $'-sum: 4.\n+sum: 3.'
    has '1 would change. If the changes above are right, add --overwrite.'
    run -1 grade-cases --record talks -- bash -c "$ASK"
    has '-n? <<2>>'
    is "$(snapshot)" "$before"
    run -0 grade-cases --record --overwrite cases -- bash -c "$SUM"
    has '-sum: 4.'
    run -0 grade-cases --record --overwrite talks -- bash -c "$ASK"
    is "$(cat cases/a.out talks/a.talk)" $'sum: 3.\nn \\<< 1? <<2>>\n4'
}

@test "an answer that the comparison accepts is left as it was written" {
    put cases/a.in '1 2'
    put cases/a.ans 'SUM: 3.'
    run -0 grade-cases --record --overwrite --ignore-case cases -- bash -c "$SUM"
    is "$(cat cases/a.[ao]*)" 'SUM: 3.'
}

@test "a pattern is never overwritten, and a new answer under --regex means just itself" {
    put cases/a.in '1 2'
    put cases/a.out 'total: \d+\.'
    put cases/b.in '1 2'
    run -1 grade-cases --record --overwrite --regex cases -- bash -c "$SUM"
    has 'cases/a.out is never overwritten under --regex'
    is "$(cat cases/?.out)" $'total: \\d+\\.\nsum: 3\\.'
    : >cases/a.out
    run -0 grade-cases --record --overwrite --regex cases -- bash -c "$SUM"
    is "$(<cases/a.out)" 'sum: 3\.'
}

@test "a solution that crashes, loops, does not build or does not follow the typing records nothing" {
    put cases/a.in '1 2'
    put talks/a.talk '<<1>>' '<<2>>'
    before=$(snapshot)
    run -1 grade-cases --record --overwrite cases talks -- bash -c 'read -r; read -r; kill -SEGV $$'
    has 'cases/a cannot be recorded: crashed: segmentation fault'
    has 'talks/a cannot be recorded: crashed: segmentation fault'
    run -1 grade-cases --record --overwrite --timeout 0.1 cases -- bash -c 'while :; do :; done'
    has 'ran for more than 0.1 s'
    run -1 grade-cases --record --build 'echo oops; false' cases -- true
    has oops
    run -1 grade-cases --record --overwrite talks -- bash -c "$ASK"
    has 'ended instead of asking again'
    run -1 grade-cases --record --overwrite talks -- cat
    has 'once too often'
    is "$(snapshot)" "$before"
}

@test "a failure status is recorded only with --overwrite, as it may be an uncaught exception" {
    put cases/a.args --bad
    run -1 grade-cases --record cases -- sh -c 'echo usage >&2; exit 3'
    has 'the solution exits with status 3, not 0'
    has '+usage'
    is "$(ls cases)" a.args
    run -0 grade-cases --record --overwrite cases -- sh -c 'echo usage >&2; exit 3'
    is "$(cat cases/a.{out,err,status})" $'usage\n3'
}

@test "a new case gets the files that the solution writes, and an old one only those it has" {
    put cases/a.files/data.txt one
    put cases/a.files/kept.txt same
    put solution.sh 'echo two >>data.txt; mkdir out; echo "$1" | tee out/new.txt >log; echo "$1" >&2'
    run -0 grade-cases --record cases -- sh solution.sh first
    is "$(cd cases/a.writes && grep -r . | sort | xargs)" \
        'data.txt:one data.txt:two log:first out/new.txt:first'
    rm cases/a.writes/log cases/a.err
    run -0 grade-cases --record --overwrite cases -- sh solution.sh second
    is "$(<cases/a.writes/out/new.txt)" second
    [[ ! -e cases/a.writes/log && ! -e cases/a.err ]]
    run -1 grade-cases --record --overwrite cases -- true
    has 'cannot be recorded'
}

sum_lab() {
    new_lab <<'END'
STEPS = open secret
open.points = 2
open.starts_from = sum.sh
open.evaluate = grade-cases checks/cases -- bash sum.sh
secret.points = 1
secret.starts_from = ask.sh
secret.evaluate = grade-cases hidden/cases -- bash ask.sh
END
    put partial/sum.sh '# TODO'
    put partial/ask.sh '# TODO'
    put solution/sum.sh "$SUM"
    put solution/ask.sh "$ASK"
    put checks/cases/a.in '1 2'
    put hidden/cases/b.talk '<<4>>'
}

@test "make record writes to checks/ and hidden/ from solution/, and asks before it overwrites" {
    sum_lab
    put sum.sh 'echo not the solution'
    run -0 make record
    has '2 recorded'
    is "$(cat checks/cases/a.out hidden/cases/b.talk)" $'sum: 3.\nn \\<< 1? <<4>>\n8'
    run -0 make FROM=solution OUT=../out
    has 'TOTAL 3/3'
    put solution/sum.sh "${SUM/sum/total}"
    run -2 env OVERWRITE=yes make record
    has '+total: 3.'
    has 'run `make record OVERWRITE=yes`'
    is "$(<checks/cases/a.out)" 'sum: 3.'
    run -0 make -j2 record OVERWRITE=yes
    is "$(<checks/cases/a.out)" 'total: 3.'
    run -0 make clean
    [[ ! -e eval/.record ]]
}

@test "make record leaves alone a case that a rule or a checker makes" {
    sum_lab
    set_up 'open.uses = checks/cases/made.in' 'checks/cases/made.in: ; echo 5 6 >$@' \
        'secret.evaluate = echo "<<1>>" >hidden/cases/c.talk && grade-cases hidden/cases -- bash ask.sh'
    run -2 make record
    has 'checks/cases/made cannot be recorded: a rule makes this case'
    has 'hidden/cases/c cannot be recorded: the checker makes or changes this case'
    is "$(echo checks/cases/* hidden/cases/*)" \
        'checks/cases/a.in checks/cases/a.out checks/cases/made.in hidden/cases/b.talk'
}

@test "make record refuses a case on which two commands differ, and names a step that fails" {
    sum_lab
    set_up 'secret.evaluate = grade-cases checks/cases -- echo other'
    run -2 make record OVERWRITE=yes
    has 'two commands run it'
    [[ ! -e checks/cases/a.out ]]
    set_up 'secret.evaluate = grade-cases --build false hidden/cases -- true'
    run -2 make record
    has 'solution/ does not pass secret'
}

@test "make record leaves a student's own tests to be scored" {
    sum_lab
    put solution/tests/a.in '1 2'
    put solution/tests/a.out 'sum: 3.'
    put hidden/faulty/silent.sh :
    set_up 'secret.starts_from = tests/' \
        'secret.evaluate = grade-tests --right solution/sum.sh --faulty hidden/faulty tests -- bash sum.sh'
    run -0 make record
    is "${lines[-1]}" '1 recorded, 0 already right.'
}

@test "a Kattis validator among a student's files is a fault, and is not run" {
    sum_lab
    put tests/problem.yaml 'validation: custom'
    put tests/output_validator/judge.py "open('$PWD/ran', 'w')" 'raise SystemExit(42)'
    put tests/data/secret/1.ans 1
    set_up 'open.starts_from = tests/' 'open.evaluate = grade-cases $$GRADE_WORK/tests -- true'
    run -2 make open
    has 'where a student could have put it'
    [[ ! -e ran ]]
}

@test "a step cannot record in the course of grading" {
    sum_lab
    set_up 'open.evaluate = grade-cases --record checks/cases -- bash sum.sh'
    put sum.sh 'echo wrong'
    run -2 make open
    has 'make record'
}

@test "a step may still be named record" {
    new_lab < <(printf '%s\n' 'STEPS = record' 'record.points = 1' 'record.starts_from = a.txt' \
        'record.evaluate = grade-assert that 1 Right -- true')
    put a.txt right
    run -0 make record
    has 'record: 1/1'
}
