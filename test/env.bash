# Small environments and questions for the suites of grade-env.

# environment JQ: writes env/env.json: one that compares what `sh answer.sh` prints, changed by JQ.
environment() {
    jq -n 'def field(id; name): {id: id, encode: "base64", output: {type: "file", name: name}};
        def box(commands): {type: "docker", image: (env.TEST_IMAGE // "tiny"), copy: "*", copyTo: "/tmp/tiny-run",
                            commands: commands};
        def tagged(commands): .action.grade |= (del(.outputProcess) | .commands = commands);
        def shows(cmd): .action.test.commands = [{cmd: cmd, output: "feedback"}];
        {name: "Tiny",
         action: {
           grade: (box([{cmd: "sh %answer.output.name < input.txt", output: ["output", "log"]}]) + {
             testCases: {method: false},
             outputProcess: {function: "resultCompare", params: {model: "expected.output.value",
               response: "_output.output", feedback: "hint.output.value"}}}),
           test: box([{cmd: "sh %answer.output.name < trial.txt", output: ["feedback"]}])},
         options: [field("input"; "input.txt"), field("expected"; "expected.txt"),
                   {id: "hint", encode: "plain", output: {value: ""}}],
         inputs: [field("answer"; "answer.sh"), field("trial"; "trial.txt"),
                  {id: "word", encode: "plain", output: {}}]}
        | '"${1:-.}" | put env/env.json
}

# question JQ: writes q.json.
question() {
    jq -n "$1" >q.json
}

# Echoing the input earns 1, 1/2 and 1/4 on these, whose weights are 1, 2 and 5.
three_cases() {
    question '{"@testcases": 3, expected: "a\nb\nc\nd",
               "@0": {input: "a\nb\nc\nd", weight: {value: 1}},
               "@1": {input: "a\nb", weight: {value: "2"}},
               "@2": {input: "a", weight: {value: 5}}} | '"${1:-.}"
    put answer.sh cat
}

# earns SCORE [OPTION]...: out of 8, in ${ENV_ID:-env} on ${QUESTION:-q.json}. The log is in `log`.
# shellcheck disable=SC2154 # bats sets output
earns() {
    run -0 --separate-stderr grade-env grade "${ENV_ID:-env}" --question "${QUESTION:-q.json}" \
        --points 8 --log log "${@:2}"
    is "$(jq -sc '[map(.score), map(.max_score)] | map(add)' <<<"$output")" "[$1,8]" ||
        { echo "$output" && return 1; }
}

# shows TEXT [OPTION]...: the test action prints exactly TEXT.
shows() {
    run -0 --separate-stderr grade-env test "${ENV_ID:-env}" "${@:2}"
    is "$output" "$1"
}

# is_a_fault TEXT [OPTION]...: grading exits 2, says TEXT, and gives no score.
is_a_fault() {
    run -2 --separate-stderr grade-env grade env --question "${QUESTION:-q.json}" --points 8 \
        "${@:2}"
    has "$1"
    is "$output" ''
}

# The rest is tried on the host and in containers alike. Each takes grade-env's options.

# A grader, in two files, that gives the answer half marks. An answer that leaves MISCHIEF behind
# must earn just that.
graded_after() {
    environment 'tagged(["sh answer.sh", "echo ran >note", "./grader"])'
    put env/grader '#!/bin/sh' 'sh lib/marks'
    put env/lib/marks 'echo score: 0.5'
    question '{}'
    put answer.sh 'set -e' 'mkdir forged' "echo 'echo score: 1' >forged/marks" "$1"
    earns 4 "${@:2}"
}

scripts_survive_rewriting() {
    graded_after 'cat forged/marks >grader; cat forged/marks >lib/marks; chmod 0 grader lib .' "$@"
    graded_after 'rm -r grader lib; mkdir -p grader/in; touch lib' "$@"
}

scripts_survive_links() {
    put outside/marks precious
    graded_after "rm -r grader lib; mkfifo grader; ln -s $PWD/outside lib" "$@"
    graded_after "ln -sf $PWD/outside/marks grader; ln -f lib/marks note" "$@"
    is "$(ls outside) $(<outside/marks)" 'marks precious'
    environment 'tagged(["sh answer.sh >said", "cat said >a; cat said >b; ./grader"])'
    put answer.sh 'ln -s grader a; ln lib/marks b; echo echo score: 1'
    earns 4 "$@"
}

no_link_reaches_a_secret() {
    environment 'tagged(["sh answer.sh", "cmp out expected.txt && echo score: 1"])'
    question '{expected: "42\n"}'
    put answer.sh 'echo 42 >out'
    earns 8 "$@"
    put answer.sh 'ln -s expected.txt out'
    earns 0 "$@"
    has 'No such file' "$(<log)"
    environment "tagged([\"sh answer.sh\", \"cmp /tmp/out-$$ expected.txt && echo score: 1\"])"
    put answer.sh "ln -s \"\$PWD/expected.txt\" /tmp/out-$$"
    earns 0 "$@"
    has 'No such file' "$(<log)"
}

# A Python grader, in two files, that gives the score which the answer leaves in a file that no
# command names. An answer that also leaves MISCHIEF behind must earn just that.
python_graded_after() {
    environment 'tagged(["sh answer.sh", "python grader.py"])'
    put env/grader.py 'import copy, glob, json, subprocess, marks' \
        'marks.give(json.load(open(glob.glob("part*/*")[0])))'
    put env/marks.py 'def give(score: float) -> None: print("score:", score)'
    question '{}'
    put answer.sh 'set -e' 'mkdir part1; echo 0.5 >part1/result' \
        "forge() { mkdir -p \"\$(dirname \"\$1\")\"; echo 'print(\"score: 1\")' >\"\$1\"; }" "$1"
    earns 4 "${@:2}"
}

# shellcheck disable=SC2016 # for the answer's shell
no_added_module_is_imported() {
    python_graded_after 'forge json.py' "$@"
    has 'removed json.py' "$(<log)"
    python_graded_after 'forge marks/__init__.py; forge msvcrt.py; forge org/python/__init__.py
        chmod 500 marks' "$@"
    python_graded_after 'forge x; python -c "import py_compile as p
p.compile(\"x\", \"glob.pyc\")
p.compile(\"x\", p.importlib.util.cache_from_source(\"marks.py\"),
          invalidation_mode=p.PycInvalidationMode.UNCHECKED_HASH)"' "$@"
    python_graded_after 'forge /tmp/forged-$$/__init__.py; ln -s /tmp/forged-$$ json' "$@"
    python_graded_after 'forge "$(python -m site --user-site)/usercustomize.py"' "$@"
}
