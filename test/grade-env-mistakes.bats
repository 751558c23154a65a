#!/usr/bin/env bats
# What is the instructor's or the machine's fault is never a student's zero.
load helpers
load env

# bad_environment JQ TEXT
bad_environment() {
    environment "$1"
    question '{expected: "a"}'
    is_a_fault "$2"
    run -2 grade-env check env
}

# bad_question JQ TEXT
bad_question() {
    three_cases "$1"
    is_a_fault "$2"
    run -2 grade-env check env --question q.json
}

@test "a malformed action is refused with its JSON path" {
    bad_environment '[]' 'env.json: expected a JSON object'
    bad_environment 'del(.action)' '"action" is missing'
    bad_environment '.action.grade = 3' 'action.grade: expected a command'
    bad_environment '.action.test.type = "vm"' 'action.test.type: expected one of docker'
    bad_environment '.action.grade.image = "--privileged"' action.grade.image
    bad_environment '.action.grade.copyTo = "run"' action.grade.copyTo
    bad_environment '.action.grade.copy = ["../x"]' action.grade.copy
    bad_environment '.action.grade.commands = "ls"' 'action.grade: "commands" must be'
    bad_environment '.action.grade.testCases = "highest"' 'action.grade: "testCases" must be'
}

@test "an unknown stream, operator, function or method is refused with its JSON path" {
    bad_environment '.action.grade.commands += [{}]' 'commands[1]: "cmd" is missing'
    bad_environment '.action.grade.commands[0].output = ["stdout"]' 'commands[0].output'
    bad_environment '.action.grade.commands[0]["if:and"] = [{a: 1, operation: "<", b: 2}]' \
        'commands[0].if:and[0].operation'
    bad_environment '.action.grade.commands[0]["if:and"] = [{a: 1, operation: "="}]' 'needs both'
    bad_environment '.action.grade.outputProcess.function = "diff"' outputProcess.function
    bad_environment '.action.grade.outputProcess.params.response = "x"' params.response
    bad_environment '.action.grade.testCases.method = "mean"' testCases.method
}

@test "a malformed field or validation rule is refused with its JSON path" {
    local rule='.validation = [{id: "a", type: "replace", exp: "/a/"}] | .validation[0]'
    bad_environment '.inputs[1].id = "input"' 'inputs[1].id'
    bad_environment '.options[0].encode = "hex"' 'options[0].encode'
    bad_environment '.options[0].output.name = "../x"' input.output.name
    bad_environment "$rule.exp = \"/(/\"" 'validation[0].exp: bad regular expression'
    bad_environment "$rule.exp = \"abc\"" 'between delimiters'
    bad_environment "$rule.exp = \"/a/e\"" 'unknown flag e'
    bad_environment "$rule.type = \"match\"" 'validation[0].type'
    bad_environment "$rule.replace = 1" 'validation[0]: "replace" must be'
}

@test "a malformed question is refused with its JSON path, before any case is scored" {
    environment
    bad_question '"text"' 'q.json: expected a JSON object'
    bad_question 'del(.expected)' '@0: expected.output.value is not set'
    bad_question '.["@2"].input = {output: {value: "not base64!"}}' '@2: input.output.value'
    bad_question '.["@2"].input = {output: "a"}' '@2: input: "output" must be'
    bad_question '.input.output.name = "/etc/x"' input.output.name
    bad_question '.["@1"].weight.value = -1' '@1.weight.value'
    bad_question '.testCasesMethod.value = "mean"' testCasesMethod.value
    bad_question '.testCasesMethod = "weighted" | .["@0", "@1", "@2"].weight = 0' 'is 0'
    echo '{' >q.json
    is_a_fault 'q.json is not valid JSON'
}

@test "cases that @testcases miscounts are refused" {
    environment
    bad_question '.["@testcases"] = 4' '@3 is missing'
    bad_question '.["@testcases"] = 1.5' 'whole number'
    bad_question 'del(.["@testcases"])' '@testcases is missing'
}

@test "a question's output type that the environment does not know is refused" {
    environment
    bad_question '.input.output.type = "stdin"' 'input.output.type must be file, std or json'
    bad_question '.["@1"].input = {output: {type: "STD"}}' '@1: input.output.type'
    three_cases '.trial.output = {type: "none", nofile: true}'
    earns 2
    environment '.inputs[1].output.type = "none"'
    three_cases '.trial.output.type = "none"'
    earns 2
}

@test "a bad pattern is refused even behind one that matches" {
    environment '.action.grade.outputProcess.function = "regexCompare"'
    bad_question '.expected = [{regex: "", fraction: 1}, {regex: "(", fraction: 1}]' \
        'expected.output.value[1].regex'
    bad_question '.expected = [{regex: "a"}]' '[0].fraction'
    bad_question . 'expected a list'
}

@test "a plain file that is named after no field is refused" {
    environment
    put q/expceted.txt a
    QUESTION=q is_a_fault 'q/expceted.txt is named after none of the fields'
}

@test "two plain files for one field are refused" {
    environment
    put q/expected.txt a
    put q/expected.v1.txt b
    QUESTION=q is_a_fault 'q/expected.txt and q/expected.v1.txt both give the field expected'
}

@test "a shell function is not taken for a missing tool, whatever the answer prints" {
    question '{expected: "a"}'
    put answer.sh 'echo a; echo item not found >&2'
    put env/lib.sh 'answer() { sh answer.sh; }'
    put env/own.sh 'answer ( ) { sh answer.sh; }' answer
    put env/sourcing.sh '. ./lib.sh' answer
    for command in 'answer(){ sh answer.sh; }; answer' 'bash own.sh' 'bash sourcing.sh' \
        'source lib.sh; answer' 'true >| log; sh answer.sh'; do
        environment ".action.grade.commands = [\"$command\"]"
        earns 8
    done
}

@test "neither a function that the answer lacks nor an optional tool is the machine's fault" {
    question '{expected: "7 not found"}'
    put answer.sh 'echo 7 not found | tee /dev/stderr'
    put env/run.sh 'if [ -x /absent ]; then absent-tool; fi' 'sh answer.sh'
    environment '.action.grade.commands = ["bash run.sh"]'
    earns 8
    environment '.action.grade.commands = ["source answer.sh; farewell"]'
    earns 0
    run -0 grade-assert attempt 1 farewell -- bash -c 'source ./answer.sh; farewell'
    has '"score":0'
}

@test "mistakes on the command line are refused" {
    environment 'del(.action.test)'
    three_cases
    is_a_fault 'one of: answer, trial, word' --input input=answer.sh
    is_a_fault nowhere.sh --input answer=nowhere.sh
    is_a_fault 'must be host, docker or podman' --engine lxc
    run -2 grade-env grade env --points 1
    has 'without --question'
    run -2 grade-env test env
    has 'action.test is missing'
    run -2 grade-env check nowhere
    has 'grade-env list'
}

@test "a tool that the host lacks is a fault where a command starts with it" {
    environment '.action.grade.commands = ["no-such-compiler answer.sh"]'
    three_cases
    is_a_fault 'no-such-compiler is not installed'
}

@test "an interpreter that the environment's own script lacks is a fault" {
    environment 'tagged(["./grader"])'
    three_cases
    put env/grader '#!/no/such/python'
    is_a_fault 'grader needs /no/such/python'
    put env/grader '#!/usr/bin/env no-such-python'
    is_a_fault 'grader needs no-such-python'
}

@test "a tool that only the student's answer calls is the student's zero" {
    environment 'tagged(["./grader"])'
    put env/grader '#!/bin/sh' 'sh answer.sh'
    question '{}'
    put answer.sh no-such-tool
    earns 0
    has 'not found'
}
