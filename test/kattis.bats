# shellcheck disable=SC2016 # The programs under test are shell text, for another shell to expand.
load helpers
load filters
load machines

setup() {
    PATH=$OPEN/prefix/bin:/usr/bin:/bin
    cd "$BATS_TEST_TMPDIR" || return
}

# pair NAME INPUT ANSWER, in the problem p/.
pair() {
    put "p/data/$1.in" "$2"
    put "p/data/$1.ans" "$3"
}

# earns SCORES SCRIPT [OPTION]...: grades the shell SCRIPT on p/ for 100 points.
earns() {
    run -0 --separate-stderr grade-cases --points 100 "${@:3}" p -- sh -c "$2"
    is "$(jq -sr 'map(.score) | join(" ")' <<<"$output")" "$1"
}

faulty() {
    refuses "$1" grade-cases --points 1 "${@:2}" p -- cat
}

# validator SCRIPT [YAML]: gives p/ that validator.
validator() {
    put p/problem.yaml "${2-validation: custom}"
    put p/output_validators/v/run '#!/bin/sh' "$1"
}

# A validator that wants its input doubled, and does not tell it.
doubling() {
    pair sample/1 21 ''
    validator "${1-}"'echo 5; read a; [ "$a" = 10 ] || { echo no >$3teammessage.txt; exit 43; }; exit 42' \
        'validation: custom interactive'
}

@test "a problem is compared as Kattis does by default, and its secret cases are hidden" {
    put p/problem.yaml 'name: Echo'
    pair sample/1 'yes 1' $'YES\n1'
    put p/data/sample/1.out 'for the statement'
    touch p/data/sample/{1.png,2.interaction}
    pair secret/a swordfish swordfish
    pair secret/b/deep/1 x x
    pair secret/b/2 y y
    pair secret/c 1.0 1
    pair invalid_input/1 x y
    earns '25 25 25 0' cat
    is "$(jq -sr 'map(.name) | join(" ")' <<<"$output")" 'sample/1 secret/a secret/b secret/c'
    earns '0 0 0 0' 'cat; echo more'
    has 'word 1 of line 2 is not expected'
    lacks swordfish "$output"
    earns '0 25 25 25' cat --abs 0
    rm p/problem.yaml
    run -0 --separate-stderr grade-cases --points 3 p/data/secret -- cat
    gives .score $'1\n1\n0'
}

@test "validator flags come from problem.yaml and from the nearest group or case that has some" {
    put p/problem.yaml 'validator_flags: float_absolute_tolerance 0.1'
    pair secret/1 '1.05 Yes' '1 yes'
    pair secret/2 'x=1.05' 'x=1'
    pair secret/3/1 Yes yes
    put p/data/secret/3/testdata.yaml 'output_validator_flags: case_sensitive'
    pair secret/4 'a  b' 'a b'
    put p/data/secret/4.yaml 'output_validator_args: [space_change_sensitive]' 'hint: One blank.'
    earns '25 0 0 0' cat
    has 'One blank.'
    put p/data/secret/4.in 'a b'
    put p/data/secret/3/1.in yes
    earns '25 0 25 25' cat
}

@test "a legacy scoring problem's groups are worth what they say, and its samples nothing" {
    put p/problem.yaml 'type: scoring'
    pair sample/1 a a
    pair secret/g1/1 a a
    pair secret/g1/2 b b
    pair secret/g2/1 a a
    pair secret/g2/2 c c
    put p/data/secret/g1/testdata.yaml 'accept_score: 30' 'grader_flags: min'
    put p/data/secret/g2/testdata.yaml 'accept_score: 35'
    earns '0 30 35 35' cat
    earns '0 0 35 0' 'echo a'
}

@test "max_score, score_aggregation, require_pass and a validator's scores set the points" {
    put p/problem.yaml 'problem_format_version: 2025-09' 'type: scoring'
    put p/output_validator/v.py 'import sys' 'kind, worth = open(sys.argv[1]).read().split()' \
        'if input() not in ("all", kind): sys.exit(43)' \
        'if worth != "-": open(sys.argv[3] + kind + ".txt", "w").write(worth)' 'sys.exit(42)'
    pair secret/a/1 'plain -' ''
    put p/data/secret/a/test_group.yaml 'max_score: 20'
    pair secret/b/1 'score_multiplier 0.5' ''
    pair secret/b/2 'score 10' ''
    put p/data/secret/b/test_group.yaml 'max_score: 40' 'score_aggregation: min'
    pair secret/c/1 'score 5' ''
    pair secret/c/2 'score 20' ''
    put p/data/secret/c/test_group.yaml 'max_score: 40' 'score_aggregation: sum' 'require_pass: secret/a'
    earns '20 10 5 20' 'echo all'
    has 'accepted, but not with the full score'
    earns '0 0 0 0' 'echo score'
    has 'not run, since secret/a must pass first'
    pair secret/c/1 'score 21' ''
    run -2 grade-cases --points 100 p -- echo all
    has 'score.txt must hold a number from 0 to 20'
}

@test "what cannot be graded as Kattis would is a fault that names its file" {
    local mistake file content message
    pair secret/1 a a
    for mistake in 'problem.yaml|type: multi-pass|"multi-pass" cannot be graded' \
        'problem.yaml|validation: custom|has no output_validator/' 'problem.yaml|a: [|problem.yaml, line' \
        'problem.yaml|validator_flags: exact|no flag "exact"' \
        'problem.yaml|validator_flags: float_tolerance|must be followed by a number' \
        'data/testdata.yaml|grading: custom|testdata.yaml: a custom grader' \
        'data/secret/testdata.yaml|grader_flags: max|combined by "max"' \
        'data/secret/test_group.yaml|max_score: unbounded|must be a number' 'data/secret/2.in|x|needs one answer'; do
        IFS='|' read -r file content message <<<"$mistake"
        put p/problem.yaml 'type: scoring'
        put "p/$file" "$content"
        faulty "$message"
        rm "p/$file"
    done
}

@test "a validator in C is built, and gets the input, the answer, a folder, its flags and the output" {
    pair sample/1 3 4
    put p/problem.yaml 'validation: custom' 'validator_flags: 5'
    put p/output_validators/sum/sum.c <<'EOF'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int number(FILE *file) { int n; return fscanf(file, "%d", &n) == 1 ? n : -1; }
int main(int argc, char **argv) {
    if (argc != 5 || argv[3][strlen(argv[3]) - 1] != '/') return 1;
    return number(stdin) == number(fopen(argv[1], "r")) + number(fopen(argv[2], "r")) + atoi(argv[4]) ? 42 : 43;
}
EOF
    earns 100 'echo 12'
    earns 0 'echo 4'
    earns 0 'echo 12; exit 1'
    put p/output_validators/sum/sum.c 'not C'
    faulty 'does not build'
}

@test "the team's message reaches the student on an open case, and the judge's only staff" {
    pair sample/1 a a
    pair secret/1 swordfish a
    validator 'echo "saw $(cat)" >$3teammessage.txt; echo private >$3judgemessage.txt; echo noise; exit 43'
    earns '0 0' cat
    has 'saw a'
    lacks swordfish "$output"
    lacks private "$output"
    lacks noise "$output"
    has 'secret/1: private' "${stderr-}"
}

@test "any status but 42 and 43 is the judge's fault" {
    local code
    pair sample/1 a a
    for code in 0 1; do
        validator "exit $code"
        faulty "the validator exited with status $code on the case sample/1"
        validator "exit $code" 'validation: custom interactive'
        faulty "the validator exited with status $code on the case sample/1"
    done
    validator 'touch $3nextpass.in; exit 42'
    faulty 'another pass'
    faulty '--interactive needs --validator' --interactive
}

@test "--validator judges any folder, and score.txt counts out of the case's weight" {
    put p/1.out ''
    put p/1.weight 8
    put v.sh 'cat >$3score.txt; echo Nearly >$3teammessage.txt; exit 42'
    earns 25 'echo 2' --validator 'sh v.sh'
    has Nearly
}

@test "an interactive program gets only what the validator says, and whoever ends first decides" {
    doubling
    earns 100 'read n; echo $((n * 2))'
    earns 0 'echo 3; while :; do :; done'
    has '"note":"no'
    lacks 21
    earns 0 'exit 3'
    has 'exited with status 3'
    earns 0 'echo 10; cat >/dev/null; exit 3'
    has 'exited with status 3'
    earns 0 true
    has '"note":"no'
    earns 0 'read n; read more' --timeout 0.1
    has 'mostly waiting'
}

@test "the input of an interactive case is not in the program's folder" {
    put 1.in 21
    put 1.ans ''
    put v.sh 'read a; [ "$a" = 21 ] && exit 42; exit 43'
    run -0 grade-cases --points 1 --interactive --validator 'sh v.sh' . -- sh -c 'cat 1.in; true'
    gives .score 0
}

@test "a validator's sleep and work are not charged to the program" {
    doubling 'sleep 1.5; timeout 0.5 sh -c "while :; do :; done"; '
    earns 100 'read n; echo $((n * 2))' --timeout 0.1
}

@test "neither side is stuck or killed by what the other leaves unread" {
    pair sample/1 '' ''
    validator 'seq 100000 || exit 1; [ "$(wc -l)" = 100000 ] && exit 42; exit 43' 'validation: custom interactive'
    earns 100 'seq 100000'
    validator 'exit 42' 'validation: custom interactive'
    earns 100 'cat; seq 100000'
}

@test "a lab grades a hidden problem, confined, by its folder or its data, and shows nothing of it" {
    local operand
    for operand in hidden/p hidden/p/data hidden/p/data/secret; do
        cd "$BATS_TEST_TMPDIR"
        rm -rf lab
        new_lab <<EOF
STEPS = s
s.points = 1
s.starts_from = p.sh
s.evaluate = grade-cases $operand -- sh p.sh
EOF
        pair secret/1 swordfish ''
        validator 'cat $1; read a; echo $a >$3teammessage.txt; [ "$a" = swordfish! ] && exit 42; exit 43' \
            'validation: custom interactive'
        mkdir hidden && mv p hidden
        put partial/p.sh true
        put ../right/p.sh 'read a; echo $a!'
        put ../wrong/p.sh 'read a; echo $a; echo $a >&2; sleep 100'
        run -0 make -s FROM=../right
        has 'TOTAL 1/1'
        run -0 make -s FROM=../wrong
        has 'TOTAL 0/1'
        run -0 cat graded/wrong*/eval/s.json
        has 'the output is wrong'
        lacks swordfish
    done
}

@test "recording leaves alone an answer that a validator reads" {
    pair sample/1 a 'at most 5'
    validator 'exit 42'
    run -0 grade-cases --record --overwrite p -- echo 3
    is "$(cat p/data/sample/1.ans)" 'at most 5'
}

@test "on every machine a confined program talks to a slow validator, and cannot read its input" {
    local machine
    for machine in $MACHINES; do
        visit "$machine"
        pair sample/1 swordfish ''
        validator 'sleep 1.4; echo $1; read a; [ "$a" = closed ] && exit 42; exit 43' \
            'validation: custom interactive'
        run -0 --separate-stderr there grade-cases --confine --points 1 --timeout 0.1 p -- \
            sh -c 'read input; cat "$input" p/data/sample/1.in || echo closed'
        gives .score 1
    done
}
