#!/usr/bin/env bats
# The env.json format, with scores worked out by hand.
# shellcheck disable=SC2016 # the commands are for the environment's shell
load helpers
load env

# compared EXPECTED PRINTED SCORE: both texts are printf formats.
compared() {
    question "{expected: \"$1\"}"
    put answer.sh "printf '$2'"
    earns "$3"
}

# tagged PRINTED SCORE
tagged() {
    put answer.sh "printf '$1'"
    earns "$2"
}

@test "resultCompare gives the share of lines that match by position" {
    environment
    compared 'a\nb\nc\nd' 'a\nb\nc\nd\n' 8
    compared 'a\nb\nc\nd' 'a\nB\nc\nd\n' 6
    has "3 of 4 lines are right"
    compared 'a\nb\nc\nd' 'a\nb\n' 4
    compared 'a\nb\nc\nd' 'b\nc\nd\n' 0
}

@test "resultCompare counts surplus lines against the answer, and gives 0 for nothing at all" {
    environment
    compared 'a' 'a\nb\nc\nd\n' 2
    compared '' '' 0
}

@test "resultCompare ignores blank lines, outer spaces, CRLF and a byte-order mark" {
    environment
    compared '\ufeffa b\r\n\r\n c\r\n' '\n  a b \t\r\n\r\nc' 8
    compared 'a b\nc' 'a  b\nc' 4
}

@test "a carriage return inside a line is the same on both sides" {
    environment
    compared 'a\rb\nc' 'a\rb\nc' 8
}

@test "the instructor's feedback shows only short of full marks" {
    environment
    question '{expected: "a\nb", hint: {output: {value: "Mind the b."}}}'
    tagged 'a\nb' 8
    lacks "Mind the b."
    tagged 'a' 4
    has "Mind the b."
}

@test "regexCompare takes the first pattern to match the joined lines, in any case" {
    environment '.action.grade.outputProcess.function = "regexCompare"'
    question '{expected: {output: {value: [{regex: "^sum=42$", fraction: 1},
        {regex: "sum", fraction: "0.25"}, {regex: "42", fraction: 0.5},
        {regex: "more", fraction: 7}, {regex: "less", fraction: -1}]}}}'
    tagged 'SUM=\n42\n' 8
    tagged 'sum: 42' 2
    tagged '42' 4
    tagged 'more' 8
    tagged 'less' 0
    tagged 'other' 0
}

@test "patterns may be an object keyed by number, and a case's replace the shared ones" {
    environment '.action.grade.outputProcess.function = "regexCompare"'
    question '{"@testcases": 1, expected: {output: {value: {"0": {regex: "", fraction: 1}}}},
        "@0": {expected: {output: {value: {"10": {regex: "a", fraction: "0.25"},
                                           "2": {regex: "ab", fraction: "0.5"}}}}}}'
    tagged ab 4
    tagged a 2
    tagged c 0
}

@test "the first score and feedback tags count, anywhere in a line, before an empty line" {
    environment 'tagged(["sh answer.sh"])'
    question '{}'
    tagged 'my score: 0.75 or so\nscore: 1\nsome feedback: Close.\nfeedback: No.' 6
    is "$(jq -r .note <<<"$output")" Close.
    tagged 'hello\n\nscore: 1' 0
    has "the run gave no score"
}

@test "a tagged score is clamped, and only a decimal number counts" {
    environment 'tagged(["sh answer.sh"])'
    question '{}'
    tagged 'score: 100' 8
    for score in -1 nan inf 0x1 ''; do tagged "score: $score" 0; done
}

@test "an object command appends to its streams, and a string command replaces the output" {
    question '{expected: "a\nb"}'
    environment '.action.grade.commands = ["echo gone", "printf a", {cmd: "echo unheard"},
        {cmd: "echo b", output: "output"}]'
    earns 8
}

@test "the feedback stream is for the student, and the log stream for staff" {
    question '{expected: "a"}'
    environment '.action.grade.commands = ["echo a", {cmd: "expr 100 + 1", output: ["feedback"]},
        {cmd: "expr 200 + 2", output: ["log"]}]'
    earns 8
    has 101
    lacks 202
    has 202 "$(<log)"
    lacks 101 "$(<log)"
    has "Tiny runs on the confined host" "$(<log)"
}

@test "outputProcess can compare another stream" {
    question '{expected: "a"}'
    environment '.action.grade.commands = ["echo b", {cmd: "echo a", output: "feedback"}] |
        .action.grade.outputProcess.params.response = "_output.feedback"'
    earns 8
}

@test "each command has a bash of its own, in the same folder" {
    environment '.action.test.commands = ["x=1; touch made; mkdir sub; cd sub",
        {cmd: "echo ${x:-unset} ${BASH:+bash}; ls made", output: "feedback"}]'
    shows $'unset bash\nmade'
}

@test "a failing command stops its case, which scores 0 and says why" {
    environment '.action.grade.commands += [{cmd: "expr 300 + 3", output: "log"}]'
    question '{expected: "a"}'
    put answer.sh 'echo a; echo oops >&2; exit 3'
    earns 0
    has "the run stopped"
    has oops
    lacks 303 "$(<log)"
}

@test "an endless answer scores 0" {
    environment
    question '{expected: "a"}'
    put answer.sh 'echo a; while :; do :; done'
    earns 0 --timeout 0.2
    has "ran for more than 0.2 s"
}

@test "a step that the environment's own timeout cut short is graded again" {
    environment '.action.grade.commands = ["timeout 0.1 sleep 5"]'
    question '{expected: "a"}'
    run -0 --separate-stderr grade-check --step a --points 8 -- \
        grade-env grade env --question q.json --log log
    is "$(jq -c '[.score, .cut_short]' <<<"$output")" '[0,true]'
}

@test "if:and needs every condition, with = and != and % values" {
    environment 'def when(word; tests): {cmd: "echo \(word)", output: "feedback", "if:and": tests};
        def test(a; operation; b): {a: a, operation: operation, b: b};
        .action.test.commands = [
          when("both"; [test("%input.output.type"; "="; "file"), test("a"; "!="; "b")]),
          when("one"; [test("a"; "="; "a"), test("a"; "!="; "a")]),
          when("lone"; test("%no.such"; "="; "")), when("never"; test("a"; "="; "b")),
          when("none"; [])]'
    shows $'both\nlone\nnone'
}

@test "a % value runs to the next space or %, and other backslashes stay" {
    environment 'shows("echo %input.id%answer.id [ %no.such ] 5\\% \"a\\tb\" %size")'
    question '{size: 12, inptu: 1}'
    shows 'inputanswer [ ] 5% a\tb 12' --question q.json
    has "warning: the environment makes no use of inptu"
    lacks size
}

@test "the line end of a value's file ends no command and fails no condition" {
    environment '.action.test.commands = [{cmd: "echo %hint.output.value %word.output.value end",
        output: "feedback", "if:and": {a: "%word.output.value", operation: "=", b: "yes"}}]'
    put q/hint.txt '3 4'
    put word $'yes\r'
    shows '3 4 yes end' --question q --input word=word
}

@test "lowest, highest and weighted combine the cases, and lowest is the default" {
    environment
    three_cases
    earns 2
    has 'Case 2 (50%)'
    three_cases '.testCasesMethod.value = "highest"'
    earns 8
    three_cases '.testCasesMethod.value = "weighted"'
    earns 3.25
    is "$(jq -sc 'map([.score, .max_score])' <<<"$output")" '[[1,1],[1,2],[1.25,5]]'
}

@test "the environment's method wins over the question's" {
    environment '.action.grade.testCases.method = "highest"'
    three_cases '.testCasesMethod.value = "lowest"'
    earns 8
}

@test "an action without testCases runs once, on the shared values" {
    environment 'del(.action.grade.testCases)'
    three_cases '.input = "a\nb\nc"'
    earns 6
}

@test "a stopped case scores 0 wherever it stands, and the others count" {
    environment '.action.grade.testCases.method = "weighted"'
    three_cases
    put answer.sh 'cat; ! grep -q d input.txt'
    earns 2.25
}

@test "a case's value wins, and null or PHP's empty object falls back to the shared one" {
    environment '.action.grade.testCases.method = "weighted"'
    question '{"@testcases": "4", input: "a", expected: "a", "@0": [], "@1": {expected: "b"},
        "@2": {input: {output: []}}, "@3": {input: {output: {value: null}}}}'
    put answer.sh cat
    earns 6
}

@test "errors that every case repeats are shown once" {
    environment '.action.grade.testCases.method = "weighted"'
    three_cases
    put answer.sh 'echo first >&2; echo second >&2; exit 1'
    earns 0
    is "$(grep -c second <<<"$output")" 1
    is "$(grep -c 'as above' <<<"$output")" 2
}

@test "validation applies to a value, rule after rule" {
    environment 'shows("echo %word.output.value") | .validation = [
        {id: "word.output.value", type: "replace", exp: "#[^a-z]#", replace: ""},
        {id: "word.output.value", type: "replace", exp: "{a+}", replace: "o"}]'
    shows bonono --input word=- <<<'B-baa na;na'
}

@test "an action may be one command" {
    environment '.action = {grade: "sh %answer.output.name", test: "echo tried"}'
    question '{}'
    tagged 'score: 0.5' 4
    has "the confined host" "$(<log)"
    shows tried
}

@test "a question may be plain files, as Windows saves them, with a folder for each case" {
    environment
    put q/method.txt $'weighted\r'
    put q/expected.txt $'\xef\xbb\xbfa\r' $'b\r'
    put q/case10/input.txt a
    put q/case10/weight.txt 3
    put q/case2/question.json '{"input": "a\nb"}'
    put answer.sh cat
    QUESTION=q earns 5
    is "$(jq -sc 'map(.name)' <<<"$output")" '["case2","case10"]'
}

@test "the test action ignores cases and prints no score" {
    environment 'shows("cat input.txt")'
    three_cases '.input = "shared"'
    shows shared --question q.json
}

@test "the test action takes a question that has no expected answer" {
    environment 'shows("cat input.txt")'
    put q/input.txt sample
    shows sample --question q
}

@test "python runs PYTHON" {
    environment 'shows("python")'
    put tools/snake '#!/bin/sh' 'echo hiss'
    chmod +x tools/snake
    PYTHON=$PWD/tools/snake shows hiss --unconfined
}

@test "ids are found on the search path, listed and checked" {
    environment
    three_cases
    export MAKEGRADE_ENV_PATH=$PWD/none:$PWD/installed
    mkdir installed && mv env installed/tiny
    ENV_ID=tiny earns 2
    run -0 grade-env list
    has "tiny c-output c-regex python-output python-regex" "$(cut -d ' ' -f 1 <<<"$output" | xargs)"
    run -0 grade-env check tiny --question q.json
    has "3 case(s)"
}

# shipped LANGUAGE FILE DOUBLER BROKEN ERROR
shipped() {
    put "$2" "$3"
    echo 5 >input.txt
    question '{input: "21", expected: "42\n43"}'
    ENV_ID=$1-output earns 4
    ENV_ID=$1-output shows 10
    question '{input: "21", expected: [{regex: "^43$", fraction: 1},
                                       {regex: "^4", fraction: 0.25}]}'
    ENV_ID=$1-regex earns 2
    ENV_ID=$1-regex shows 10
    put "$2" "$4"
    ENV_ID=$1-regex earns 0
    has "$5"
    run -0 grade-env test "$1-output"
    has "$5"
}

@test "the shipped C environments grade, run and show the compiler's errors" {
    shipped c main.c '#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }' \
        'int main(void) { return x; }' 'main.c:1:'
}

@test "the shipped Python environments grade, run and show the traceback" {
    shipped python main.py 'print(2 * int(input()))' 'print(' SyntaxError
}

@test "make try-STEP runs the test action on what the student types" {
    copy_lab roman
    cp solution/*.py .
    run -0 make try-encode <<<$'14\n2026'
    is "$output" $'XIV\nMMXXVI'
}

@test "a device or stream named for output is written to, not replaced" {
    environment
    three_cases
    ln -s /dev/null nowhere
    earns 2 --log nowhere
    [[ -L nowhere ]]
    earns 2 --log /dev/fd/7 7>kept
    has "runs on" "$(<kept)"
}
