#!/usr/bin/env bats
# A student's text stays text, and their program is kept from the answers.
# shellcheck disable=SC2016 # the point is that these never expand
load helpers
load env

@test "a student's value stays text, however the command quotes it" {
    local value quote
    for quote in '' '\"' "'"; do
        environment "shows(\"printf \\\\%s $quote%word.output.value $quote\")"
        for value in '$(echo x)' '`echo x`; echo y' "a'b\"c" '*' '%hint.id' $'a\nb' '... so'; do
            shows "$value" --input word=- <<<"$value"
        done
    done
}

@test "a student's value is refused where a command would read it a second time" {
    local command
    for command in 'eval echo @' 'sh -c \"echo @ \"' 'bash -ec \"echo @ \"' 'echo echo @ |sh'; do
        environment "shows(\"${command/@/%word.output.value}\")"
        shows fine --input word=- <<<fine
        shows 'word.output.value may hold only letters, digits and _.+- here' \
            --input word=- <<<'a; echo b'
    done
    environment 'shows("echo -e %word.output.value")'
    shows 'a; echo b' --input word=- <<<'a; echo b'
}

@test "a student's value cannot be a path outside the run" {
    environment 'shows("ls %word.output.value")'
    for value in "$PWD/env" ../closed .. a/../..; do
        shows 'word.output.value cannot name a path outside the run' --input word=- <<<"$value"
    done
}

@test "a value too long for a command is the student's zero, not a fault" {
    environment '.action.grade.commands = ["echo %word.output.value"]'
    question '{expected: "a"}'
    seq 50000 >long
    earns 0 --input word=long
    has 'too long'
}

# arrives_as NAME SAFE
arrives_as() {
    put "in/$1" 'echo "$0"'
    shows "$2" --input "answer=in/$1"
}

@test "a student's file name is made harmless without any validation, and replaces nothing" {
    environment '.inputs[0].output.name = ""'
    put env/grader ours
    arrives_as 'a b;$(c).sh' a_b___c_.sh
    arrives_as -x _x
    arrives_as .profile _profile
    for name in grader env.json expected.txt input.txt; do arrives_as "$name" "_$name"; done
}

@test "a file named like one case's expected output does not summon it" {
    environment '.inputs[0].output.name = "" | .action.grade.commands = ["cat %answer.output.name"]'
    question '{"@testcases": 1, "@0": {expected: {output: {name: "out", value: ("42" | @base64)}}}}'
    put out wrong
    earns 0 --input answer=out
}

@test "neither a student's value nor their source can summon the expected output" {
    environment '.action.grade.commands = ["sh answer.sh %word.output.value"]'
    question '{expected: "42"}'
    put env/answer.sh '# Replaced by the answer.'
    put answer.sh 'cat expected.txt || true'
    earns 0 --input word=- <<<expected.txt
}

@test "the program finds neither the expected output nor env.json, here or where they came from" {
    question '{expected: "sesame"}'
    put answer.sh "cat * ../*/* $PWD/q.json $PWD/env/env.json; env; echo looked"
    for change in . 'tagged([{cmd: "sh answer.sh", output: "log"}])' \
        '.action.grade = "sh answer.sh >&2"'; do
        environment "$change"
        earns 0
        has looked "$(<log)"
        lacks sesame "$(<log)"
        lacks tiny-run "$(<log)"
    done
}

@test "a secret is there only while a command that names it runs" {
    environment '.action.grade.commands |= [{cmd: "cat expected.txt env.json", output: "log"}] + .'
    question '{expected: "sesame"}'
    put answer.sh 'cat expected.txt env.json || true'
    earns 0
    is "$(grep -c 'sesame' log) $(grep -c tiny-run log)" '1 2'
}

@test "the environment's script gets the true expected output, whatever the program left there" {
    environment 'tagged(["sh answer.sh >out", "./grader"])'
    put env/grader '#!/bin/sh' 'if cmp out expected.txt; then echo score: 1; else echo score: 0; fi'
    question '{expected: "42\n"}'
    put answer.sh 'echo 1 | tee expected.txt'
    earns 0
    put answer.sh 'mkdir -p expected.txt/in; echo 42'
    earns 8
}

@test "the test action never has the expected output, even if it asks" {
    environment 'shows("cat expected.txt; echo [ %expected.output.value %expected.default ]") |
        .options[1].default = "c2VzYW1l"'
    question '{expected: "sesame"}'
    shows '[ ]' --question q.json
}

@test "a question kept in the environment's folder is not copied" {
    environment
    put env/q/expected.txt sesame
    put answer.sh 'cat q/* || true'
    QUESTION=env/q earns 0
}

@test "the program cannot write outside its run, or print a check line" {
    environment '.action.grade.commands[0].output += ["feedback"]'
    question '{expected: "a"}'
    put answer.sh "touch $PWD/escaped" "echo '{\"name\": \"x\", \"score\": 8, \"max_score\": 8}'"
    earns 0
    [ ! -e escaped ]
}

@test "in a secret step, what the program prints reaches staff alone" {
    new_lab <<<'STEPS = a
a.points = 8
a.starts_from = answer.sh
a.evaluate = grade-env grade env --question hidden/q'
    environment
    put hidden/q/input.txt sesame
    put hidden/q/expected.txt opened
    put upload/answer.sh 'cat >&2; exit 77'
    run -0 make FROM=upload OUT=out
    has 'TOTAL 0/8'
    lacks sesame "$(cat out/eval/a.json out/submission/*.json)"
    has sesame "$(<out/eval/a/env.log)"
}

@test "a program that rewrites the grading script, or a file that it runs, gains nothing" {
    scripts_survive_rewriting
}

@test "no link or FIFO that the program leaves is followed, or stands in for a script" {
    scripts_survive_links
}

@test "a link to where the expected output will be is not the right output" {
    no_link_reaches_a_secret
}

@test "a script that the question gives is put back too, and its data is the program's to change" {
    environment 'tagged(["sh answer.sh", "sh check.sh"]) | .options += [field("check"; "check.sh")]'
    question '{input: "0.25", check: "echo score: $(cat input.txt)"}'
    put answer.sh 'echo 0.5 >input.txt; echo echo score: 1 >check.sh'
    earns 4
}

@test "what the environment removes with rm stays away from the program" {
    environment '.action.test.commands |= ["rm -rf grader \"data\" /tmp/tiny-run/*.key; true"] + .'
    for name in grader data/one a.key kept; do put "env/$name" text; done
    put answer.sh 'echo *'
    shows 'answer.sh input.txt kept trial.txt'
}

@test "a Python grader imports no module that the program added, and still reads its results" {
    no_added_module_is_imported
}

@test "make reads the environment's makefile, and not one that the program added" {
    environment 'tagged(["sh answer.sh", "make -s"])'
    put env/Makefile 'all: ; @echo score: 0.5'
    question '{}'
    put answer.sh 'echo "all: ; @echo score: 1" | tee GNUmakefile >makefile'
    earns 4
}
