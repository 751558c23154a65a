# Input past each limit of share/doc/limits.md, except those that another suite tests.
load helpers
load filters

# capped COMMAND...: exits 137 past the memory cap, and 124 if it is not quick. It starts in an
# empty folder, since grade-run has limits of its own on the folder that it starts in.
capped() (
    here=$PWD
    mkdir -p "$BATS_TEST_TMPDIR/.cap" && cd "$BATS_TEST_TMPDIR/.cap" || return
    grade-run --memory "${CAP-256}" --timeout 30 -- env -C "$here" "$@"
)

# repeated COUNT LINE
repeated() {
    yes "$2" | head -n "$1"
}

# nested COUNT: a path of that many folders.
nested() {
    repeated "$1" d/ | tr -d '\n'
}

# gives_error MESSAGE: grade-check makes an error record of the lines on standard input.
gives_error() {
    run -2 --separate-stderr capped grade-check --step s --points 0
    has "$1" "${stderr-}"
    gives .status error
}

@test "a file past the size limit is refused unread by every program that reads one whole" {
    truncate -s 257M big
    for command in grade-show grade-merge grade-redact 'grade-bundle -o a.zip' \
        'grade-import --points 1'; do
        # shellcheck disable=SC2086 # a command with its options
        CAP=64 refuses 'big is larger than the limit of 256 MiB' capped $command big
    done
    CAP=64 refuses 'big is larger than the limit of 256 MiB' capped check-required-files big .
}

@test "endless standard input is refused at the size limit" {
    CAP=1024 refuses 'standard input is larger than the limit of 256 MiB' \
        capped grade-show </dev/zero
}

@test "JSON nested too deep is refused" {
    repeated 100000 '[' >deep.json
    refuses 'deep.json is not valid JSON: Exceeds depth limit' capped grade-show deep.json
}

@test "XML nested too deep is refused" {
    repeated 100000 '<testsuite>' >deep.xml
    refuses 'Excessive depth' capped grade-import --points 1 deep.xml
}

@test "a download's metadata nested too deep is refused" {
    put download/submission_1/a.txt a
    { printf 'submission_1: ' && repeated 100000 ' ['; } >download/submission_metadata.yml
    refuses 'nested more than 200 deep' capped grade-split -o class download
}

@test "folders nested too deep are refused" {
    put "tree/$(nested 33)a.out" a
    refuses 'nested more than 32 deep' capped grade-bundle -o a.zip tree
    refuses 'nested more than 32 deep' capped grade-check --step s --points 0 --input tree
}

@test "a folder too large to copy for student code is refused" {
    put cases/a.out a
    truncate -s 257M big
    refuses 'holds more than 256 MiB or 20000 files' capped grade-cases --points 1 cases -- true
}

@test "too many points are refused" {
    refuses 'from 0 to 1000000' capped grade-check --step s --points 1000001
    refuses 'from 0 to 1000000' capped grade-assert zero 1000001 Works no
}

@test "too many checks are an error" {
    CAP=512 gives_error 'at most 100000 checks' < <(repeated 100001 "$(check Works 0 0)")
}

@test "too many leaderboard values are an error" {
    gives_error 'at most 100 leaderboard values' < <(
        seq -f '{"leaderboard": "Column %g", "value": 1}' 101
    )
}

@test "a check line that is too long is an error" {
    gives_error 'longer than 16 MiB' < <(printf '{"note": "' && head -c 300M /dev/zero | tr '\0' x)
}

@test "notes past the count are left out, and the step is still graded" {
    run -0 capped grade-check --step s --points 1 < <(
        seq -f '{"note": "remark %g"}' 1000 && check Works 1 1
    )
    gives '[.score, ([.notes[] | select(startswith("remark"))] | length)]' '[1,100]'
}

@test "a suite of too many tests is refused, however it says so" {
    put plan.tap 1..100001
    refuses 'a plan of more than 100000 tests' capped grade-import --points 1 plan.tap
    repeated 100001 ok >many.tap
    refuses 'from 1 to 100000' capped grade-import --points 1 many.tap
    { echo '<testsuite>' && seq -f '<testcase name="%g"/>' 100001 && echo '</testsuite>'; } >a.xml
    CAP=512 refuses 'more than 100000 tests' capped grade-import --points 1 a.xml
    refuses 'from 1 to 100000' capped grade-import --points 1 --expect 100001 plan.tap
}

@test "too large a report from student code scores 0 unread" {
    CAP=64 run -0 capped grade-import --points 1 --expect 1 a.xml -- truncate -s 65M a.xml
    gives .score 0
    has 'larger than 64 MiB'
}

@test "a question of too many cases is refused" {
    put env/env.json '{"name": "Echo", "action": {"grade": "echo score: 1"}}'
    put question.json '{"@testcases": 10001}'
    refuses 'at most 10000' capped grade-env check env --question question.json
}

@test "too deep a file or too long a path in a folder that is taken is left out, with a word" {
    put "up/src/$(nested 14)near.py" a
    put "up/src/$(nested 15)deep.py" a
    put "up/src/$(nested 3 | sed "s/d/$(printf %0200d 0)/g")long.py" a
    run -0 capped grade-unpack -o out up src
    has 'deep.py is nested too deep'
    has 'long.py is nested too deep or oddly named'
    is "$(find out -type f -printf %f)" near.py
}

@test "a zip nested too deep in an upload is not opened" {
    put a.py a
    zip -q 4.zip a.py
    for n in 3 2 1 0; do zip -q $n.zip $((n + 1)).zip; done
    run -0 capped grade-unpack -o near 1.zip a.py
    run -1 capped grade-unpack -o far 0.zip a.py
    has a.py
    [[ ! -e far/a.py ]]
}

@test "a large upload in a download is split in little memory" {
    put download/ada/a.txt a
    put download/bob/a.txt b
    truncate -s 101M download/bob/big
    CAP=64 run -0 capped grade-split -o class download
    CAP=64 run -0 capped grade-unpack -o out class/bob-* a.txt
    is "$(cat class/*/a.txt out/a.txt)" $'a\nb'
}

@test "outputs past the size or count are left out with a note" {
    new_lab <<'END'
STEPS = large many
large.points = 1
large.outputs = large.bin
large.evaluate = truncate -s 65M work/large.bin; grade-assert fraction 1 1 Works
many.points = 1
many.outputs = pieces/
many.evaluate = cd work/pieces; seq 2001 | xargs touch; grade-assert fraction 1 1 Works
END
    run -0 capped make large many
    has '64 MiB' "$(jq .notes eval/large.json)"
    has '2000 files' "$(jq .notes eval/many.json)"
    [[ ! -s large.bin ]]
    is "$(find pieces -type f | wc -l)" 2000
}

@test "submitted results that are too large earn nothing" {
    new_lab <<'END'
STEPS = a
SELF_REPORTED = a
a.points = 1
a.starts_from = a.txt
a.evaluate = grade-assert fraction 1 1 Works
END
    put ../upload/a.txt a
    put ../upload/submitted_results.json '{"tests": [{"name": "a", "score": 1, "max_score": 1}]}'
    run -0 capped make a FROM=../upload OUT=../small
    has 'a: 1/1'
    repeated 9000000 '' >>../upload/submitted_results.json
    run -0 capped make a FROM=../upload OUT=../large
    has 'a: 0/1'
    has submitted_results.json
}

@test "JSON and XML of too many parts are refused before they are parsed" {
    { echo '{"a": ['; repeated 2000000 '{},'; echo '{}]}'; } | tr -d '\n' >many.json
    CAP=128 refuses 'more than 300000 objects and arrays' capped grade-show many.json
    CAP=128 gives_error 'more than 300000 objects and arrays' <many.json
    { echo '<testsuite>'; repeated 1000000 '<testcase/>'; echo '</testsuite>'; } >many.xml
    CAP=128 refuses 'more than 500000 tags' capped grade-import --points 1 many.xml
}

@test "brackets inside JSON's text are not counted as its parts" {
    { echo '{"score": 1, "output": "\"'; repeated 400000 '{'; echo '"}'; } | tr -d '\n' >text.json
    run -0 grade-show --min 1 text.json
}

@test "cases nested past the limit are refused for that reason" {
    put "cases/$(nested 34)1.out" x
    refuses 'nested more than 32 deep' capped grade-cases --points 1 cases -- true
}
