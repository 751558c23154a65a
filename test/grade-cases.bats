# shellcheck disable=SC2016 # The programs under test are shell text, for another shell to expand.
load helpers
load filters
load machines

setup() {
    PATH=$OPEN/prefix/bin:/usr/bin:/bin
    cd "$BATS_TEST_TMPDIR" || return
}

# pair NAME INPUT ANSWER
pair() {
    put "$1.in" "$2"
    put "$1.out" "$3"
}

# graded ARGUMENT...: grades cases/ for 6 points.
graded() {
    run -0 --separate-stderr grade-cases --points 6 cases "$@"
}

scores() {
    is "$(jq -sr 'map(.score) | join(" ")' <<<"$output")" "$1"
}

# cases_lab SECONDS ARGUMENTS: a lab whose one step runs the student's main.sh on cases.
cases_lab() {
    new_lab <<EOF
STEPS = main
main.points = 10
main.timeout = $1
main.starts_from = main.sh
main.evaluate = grade-cases $2 -- sh main.sh
EOF
}

@test "cases run in natural order, and a wrong one shows its difference, input and hint" {
    pair cases/t10 ten ten
    pair cases/t2 two 2
    put cases/t2.hint 'Use digits.'
    put cases/t1.in one
    put cases/t1.ans one
    graded -- cat
    gives '[.name, .score]' $'["t1",2]\n["t2",0]\n["t10",2]'
    gives '.note // empty' 'line 1 differs
expected: "2"
actual:   "two"
input:    two
hint:     Use digits.'
}

@test "points follow the weights and add up exactly" {
    for name in a b c; do pair "cases/$name" x x; done
    run -0 grade-cases --points 1 cases -- cat
    scores '0.333 0.334 0.333'
    put cases/a.weight 2
    put cases/c.weight 0
    graded -- cat
    scores '4 2 0'
}

@test "arguments are split as a shell would, with nothing expanded" {
    put cases/a.args "one 'two words' \"\" \$HOME *"
    put cases/a.out '<one><two words><><$HOME><*>'
    graded -- printf '<%s>'
    scores 6
    graded -- echo
    scores 0
}

@test "the exit status must be the expected one, 0 by default" {
    pair cases/a x x
    pair cases/b x x
    put cases/b.status 3
    graded -- sh -c 'cat; exit 3'
    scores '0 3'
    graded -- cat
    scores '3 0'
    has 'exited with status 0, but 3 is expected'
}

@test "a case's files saved on Windows grade like clean ones" {
    mkdir cases
    for part in in:x out:x-y args:y status:0 weight:2; do
        printf '\xef\xbb\xbf%s\r\n' "${part#*:}" >"cases/a.${part%:*}"
    done
    graded -- sh -c 'read -r word; echo "$word-$0"'
    scores 6
}

@test "--exact leaves the input as it is" {
    pair cases/a $'x\r' $'x\r'
    graded --exact -- cat
    scores 6
    graded --exact -- echo x
    scores 0
}

@test "a subfolder is all or nothing, with a weight and hint of its own" {
    pair cases/big/1 x x
    pair cases/big/2 y z
    pair cases/small/1 x x
    put cases/big.weight 2
    put cases/big.hint 'Think big.'
    graded --fraction -- cat
    scores '0 2'
    has 'big/2: line 1 differs'
    has 'Think big.'
    graded -- tr y z
    scores '4 2'
}

@test "grade-diff's options apply, and --fraction gives part of a case" {
    pair cases/a $'1.01\nb' $'1\nB'
    graded --abs 0.1 --ignore-case -- cat
    scores 6
    graded --abs 0.1 -- cat
    scores 0
    graded --abs 0.1 --fraction -- cat
    scores 3
}

@test "--compare judges answers that are not unique, and its own failure is a fault" {
    pair cases/a 12 '3 4'
    put judge.sh 'read -r n <"$1"; read -r a b <"$3"; [ $((a * b)) = "$n" ] || ! echo "not $n"'
    graded --compare 'sh judge.sh' -- echo 2 6
    scores 6
    graded --compare 'sh judge.sh' -- echo 2 5
    scores 0
    has 'not 12'
    refuses 'exited with status 3' grade-cases --points 1 --compare 'exit 3 #' cases -- cat
}

@test "--build runs once, and its failure is a zero with the compiler's words" {
    pair cases/a x built
    pair cases/b x built
    put main.c 'int main(void) { return 0; }'
    graded --build 'cc main.c && echo built >>log' -- sh -c './a.out && cat log'
    scores '3 3'
    put main.c 'int main(void) { return nonesuch; }'
    graded --build 'cc main.c' -- ./a.out
    gives '[.score, .max_score]' '[0,6]'
    has nonesuch
    graded --build true -- ./never-built
    scores '0 0'
}

@test "a crash, an endless loop or endless output costs that case only" {
    pair cases/1 'kill -SEGV $$' ''
    pair cases/2 'while :; do :; done' ''
    pair cases/3 'yes' y
    pair cases/4 'echo fine' fine
    graded --timeout 0.3 -- sh
    scores '0 0 0 1.5'
    has 'segmentation fault'
    has 'ran for more than 0.3 s'
}

@test "endless loops that would add up to the step's timeout leave time for the last case" {
    cases_lab 4 checks
    for n in 1 2 3 4; do pair "checks/$n" 'while :; do :; done' ''; done
    pair checks/5 'echo fine' fine
    put main.sh sh
    run -0 make main
    has 'main: 2/10'
    lacks 'timed out'
}

@test "so do cases that wait for ever" {
    cases_lab 5 '--timeout 1 checks'
    for n in 1 2 3 4 5; do pair "checks/$n" 'sleep 100' ''; done
    pair checks/6 'echo fine' fine
    put main.sh sh
    run -0 make main
    has 'main: 1.667/10'
    lacks 'timed out'
}

@test "every case starts from the same files, confined or not, and cannot see the answers" {
    for machine in $MACHINES; do
        visit "$machine"
        put kept original
        put gone here
        pair cases/1 'cat data/n; echo changed! >kept; rm gone; mkdir -p new/in; chmod 0 new' 7
        put cases/1.files/data/n 7
        pair cases/2 'ls; cat kept' $'gone\nkept\noriginal'
        pair cases/3 'echo left >"${TMPDIR:?}/note"; chmod 0 kept .' ''
        pair cases/4 'cat kept; find "$TMPDIR" -name note' original
        run -0 --separate-stderr there grade-cases --confine --points 4 cases -- sh
        scores '1 1 1 1'
        rm cases/[34].*
        run -0 --separate-stderr there grade-cases --points 2 cases -- sh
        scores '1 1'
        is "$(<kept)" original
    done
}

@test "no POSIX message queue passes to the next case" {
    for machine in $MACHINES; do
        [[ $machine != *container || -d /dev/mqueue ]] || continue
        visit "$machine"
        put queue.c '#include <fcntl.h>' '#include <mqueue.h>' \
            'int main(void) { return mq_open("/left", O_RDWR | O_CREAT | O_EXCL, 0600, 0) < 0; }'
        pair cases/1 '' ''
        pair cases/2 '' ''
        run -0 --separate-stderr there grade-cases --confine --points 2 \
            --build 'cc -o queue queue.c -lrt' cases -- ./queue
        scores '1 1'
    done
}

@test "what a case writes counts, though the cases before it left the folder as it was" {
    put kept original
    pair cases/1 'sleep 0.1' ''
    pair cases/2 'sleep 0.1' ''
    pair cases/3 'truncate -s 200M a b' ''
    graded -- sh
    scores '2 2 0'
    has "wrote more than 256 MiB" "$output"
}

@test "a build cannot stand in the way of a case's data files" {
    pair cases/a 'cat plain data/deep/n' $'1\n2'
    put cases/a.files/plain 1
    put cases/a.files/data/deep/n 2
    graded --build 'mkdir -p plain/full; touch data' -- sh
    scores 6
}

@test "hidden cases show neither input, arguments, output nor status, unless asked to" {
    pair hidden/a swordfish marlin
    put hidden/a.args tuna
    put hidden/a.hint 'Think of fish.'
    for program in 'cat; echo "$0"' 'cat >&2; exit 77'; do
        for place in .:hidden hidden:.; do
            run -0 --separate-stderr env -C "${place%:*}" \
                grade-cases --points 1 "${place#*:}" -- sh -c "$program"
            for secret in swordfish marlin tuna 77; do lacks "$secret" "$output"; done
            has 'Think of fish.' "$output"
        done
    done
    run -0 --separate-stderr grade-cases --points 1 --compare '! cat' hidden -- cat
    lacks marlin "$output"
    run -0 --separate-stderr grade-cases --points 1 --show-hidden hidden -- sh -c cat
    has swordfish "$output"
    has marlin "$output"
}

@test "a hidden case's input reaches neither the results nor a later, public case" {
    cases_lab 60 'hidden/cases checks'
    pair hidden/cases/a swordfish marlin
    pair checks/b public answer
    put ../ada/main.sh 'cat >>seen; cat seen ../../hidden/cases/*; cat seen >&2'
    run -0 make FROM=../ada OUT=../out
    results=$(cat ../out/eval/main.json ../out/submission/submitted_results.json)
    has public "$results"
    lacks swordfish "$results"
    lacks marlin "$results"
}

@test "a folder of cases with a mistake is the lab's fault" {
    faulty() { refuses "$1" grade-cases --points 1 cases -- cat; }
    faulty 'cases holds no cases'
    put cases/a.in x
    faulty 'needs one answer, a.out or a.ans'
    put cases/a.out x
    for mistake in 'a.ans|x|needs one answer' 'a.status|256|from 0 to 255' 'a.args|"|never closed' \
        'a.weight|lots|must be a number' 'a.weight|0|the weight 0' 'b.in.txt|x|Rename it' \
        'a.args|\xff\xfex|UTF-16' 'a.in|\xff\xfex|UTF-16'; do
        IFS='|' read -r name content message <<<"$mistake"
        printf '%b' "$content" >"cases/$name"
        faulty "$message"
        rm "cases/$name"
    done
    pair cases/group/a x x
    put cases/group/a.weight 2
    faulty 'Weigh the group instead'
}

@test "a missing tool is a fault, not a zero" {
    pair cases/a x x
    refuses 'nonesuch is not installed' grade-cases --points 1 cases -- nonesuch
    refuses 'nonesuch is not installed' grade-cases --points 1 --build nonesuch cases -- cat
}

@test "a build that starts with a function, a builtin or the student's script fails as the student's" {
    pair cases/a x x
    for build in 'go() { nonesuch; }; go' 'go () { nonesuch; }; go' 'cd .; ./nonesuch' 'X=1 ./nonesuch' \
        'if true; then exit 127; fi'; do
        run -0 grade-cases --points 1 --build "$build" cases -- cat
        has 'the build exited with status 127'
    done
}

@test "the memory that grade-cases took for a large case is not charged to the next" {
    mkdir cases
    head -c 50000000 /dev/zero | tr '\0' x | fold -w 999 >cases/1.in
    echo ok | tee cases/1.out >cases/2.out
    GRADE_STEP=$(step_with '{"memory": 32}') run -0 grade-cases --points 2 cases -- echo ok
    is "$(jq -s 'map(.score) | add' <<<"$output")" 2
}
