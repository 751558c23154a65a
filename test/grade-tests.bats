# shellcheck disable=SC2016,SC2119,SC2120 # The programs expand these; `run` passes options.
load helpers

# The right program doubles a number. One faulty program fails on 0, and one on negative numbers.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    put right.sh 'read -r n; echo $((2 * n))'
    put faulty/negative.sh 'read -r n; echo $((2 * ${n#-}))'
    put faulty/zero.sh 'read -r n; echo $((n ? 2 * n : 1))'
    put faulty/zero.hint 'Try nothing.'
}

# a_case NAME INPUT OUTPUT
a_case() {
    put "tests/$1.in" "$2"
    put "tests/$1.out" "$3"
}

# score [OPTION]...: the points out of 4. The check lines are left in `checks`.
score() {
    grade-tests --points 4 --right right.sh --faulty faulty "$@" tests -- sh right.sh >checks &&
        grade-check --step tests --points 4 <checks | jq .score
}

@test "each faulty program that a case or a dialogue catches earns its share" {
    a_case plain 2 4
    run -0 score
    is "$output" 0
    a_case negative -2 -4
    run -0 score
    is "$output" 2
    has 'hint: Try nothing.' "$(<checks)"
    lacks zero "$(<checks)"
    put tests/nothing.talk '<<0>>' 0
    run -0 score --confine
    is "$output" 4
}

@test "one test that the right program fails costs everything, and its answer is not shown" {
    a_case negative -2 -4
    a_case mistaken 617 5
    run -0 score
    is "$output" 0
    has 'a right program fails mistaken' "$(<checks)"
    lacks 1234 "$(<checks)"
}

@test "a test that passes only now and then earns nothing" {
    put right.sh "echo >>'$PWD/count'; [ \$(wc -l <'$PWD/count') != 5 ] && echo 4"
    put faulty/zero.sh 'exit 1'
    a_case flaky 2 4
    run -0 score
    is "$output" 0
}

@test "a faulty program that fails only now and then is not caught" {
    put faulty/zero.sh "echo >>'$PWD/count'; [ \$(wc -l <'$PWD/count') = 3 ] && echo 4"
    a_case plain 2 4
    run -0 score
    is "$output" 0
}

@test "a faulty program that never ends is caught" {
    put faulty/zero.sh 'while :; do :; done'
    a_case plain 2 4
    run -0 score --cases '--timeout 0.1'
    is "$output" 2
}

@test "missing or malformed tests are the student's fault" {
    run -0 score
    is "$output" 0
    put tests/half.in 1
    run -0 score
    is "$output" 0
    has 'tests/half needs one answer' "$(<checks)"
    lacks "$PWD" "$(<checks)"
}

@test "a wrong option, a failed build and a folder without programs are the lab's" {
    a_case plain 2 4
    run -2 score --cases --no-such-option
    has 'unknown option --no-such-option'
    run -2 score --build false
    has '--build failed on right.sh'
    rm faulty/*.sh
    run -2 score
    has 'faulty holds no faulty programs'
}

@test "a test's data files can neither replace the program nor find it beside them" {
    put right.sh 'ls; cat right.sh 2>/dev/null || echo none'
    cp right.sh faulty/zero.sh && cp right.sh faulty/negative.sh
    put tests/empty.out none
    put tests/own.files/right.sh 'echo replaced'
    put tests/own.out right.sh 'echo replaced'
    run -0 score --confine
    is "$(jq -s '.[0].passed' checks) $output" 'true 0'
}

@test "every program runs from one path, with the same times and environment, in a changing order" {
    for program in right.sh faulty/{negative,zero}.sh; do
        put "$program" "echo $program >>'$PWD/order'" \
            "{ stat -c '%n %Y %a' \"\$0\"; env | sed 's/makegrade-[^/]*//g' | cksum; } >>'$PWD/seen'" \
            "[ $program = right.sh ]"
    done
    mkdir tests && touch tests/a.out
    run -0 score
    is "$(sort -u seen | wc -l) $(wc -l <order)" '2 12'
    mv order first
    score && mv order second && score
    (($(cksum first second order | cut -d ' ' -f 1 | sort -u | wc -l) > 1))
}

@test "folders are laid over the right one and built, and a compiled program's size tells nothing" {
    put right/main.c '#include <stdio.h>' '#include "n.h"' 'int main(int count, char **words) {' \
        'FILE *file = fopen(words[1], "r"); fseek(file, 0, SEEK_END);' \
        "fprintf(fopen(\"$PWD/sizes\", \"a\"), \"%ld\\n\", ftell(file)); printf(\"%d\\n\", N); }"
    put right/n.h '#define N 1'
    put folders/two/n.h '#define N 2'
    put tests/a.args /proc/self/exe
    put tests/a.out 1
    run -0 grade-tests --points 1 --right right --faulty folders --build 'cc main.c' tests -- ./a.out
    is "$(jq .score <<<"$output" | xargs)" '0 1'
    (($(sort -u sizes | wc -l) > 5))
}

@test "tests cannot bring a Kattis validator, which would run as the checker" {
    put tests/problem.yaml 'validation: custom'
    put tests/output_validator/judge.py "open('$PWD/ran', 'w')" 'raise SystemExit(42)'
    a_case data/secret/1 2 4
    mv tests/data/secret/1.{out,ans}
    run -0 score
    is "$output" 0
    has 'Write them as plain cases' "$(<checks)"
    [ ! -e ran ]
}
