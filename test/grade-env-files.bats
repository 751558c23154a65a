#!/usr/bin/env bats
# The files and folders that an environment's commands find.
# shellcheck disable=SC2016 # the commands are for the environment's shell
load helpers
load env

@test "each case starts from fresh files" {
    environment
    question '{"@testcases": 2, expected: "x", "@0": {}, "@1": {}}'
    put answer.sh 'echo x >>left; echo x >>"$TMPDIR/left"; cmp left "$TMPDIR/left"; cat left' \
        'echo false >>answer.new; mv answer.new answer.sh'
    earns 8
}

@test "fields become files by their type, encoding, default and nofile" {
    environment 'shows("tail -v [a-g]") | .options += [
        {id: "a", encode: "base64", output: {type: "file", name: "a", value: "b25l"}},
        {id: "b", encode: "plain", output: {type: "std", name: "b", value: "b25l"}},
        {id: "c", default: "dHdv", nofile: true, output: {type: "file", name: "c"}},
        {id: "d", output: {type: "json", name: "d", value: {k: [1]}}},
        {id: "e", output: {type: "file", name: "e", nofile: true}},
        {id: "f", output: {type: "other", name: "f"}}]'
    shows $'==> a <==\none\n==> b <==\nb25l\n==> c <==\ntwo\n==> d <==\n{"k":[1]}'
}

@test "an input is the file of its name, or --input, or else its default" {
    environment '.inputs[0].default = ("echo default" | @base64)'
    shows default
    has "warning: there is no answer.sh or trial.txt"
    put answer.sh 'echo named; cat'
    shows named
    put other.sh 'echo given; cat'
    shows $'given\ntyped' --input answer=other.sh --input trial=- <<<typed
}

@test "a blank output name is the student's file's, or defaultName, after validation" {
    environment 'shows("ls *.sh") | .inputs[0].output += {name: "", defaultName: "usual.sh"} |
        .validation = [{id: "answer.output.name", type: "replace", exp: "/X(\\d)/i",
                        replace: "\\1$1"}]'
    touch usual.sh ax1.sh
    shows usual.sh
    shows a11.sh --input answer=ax1.sh
}

@test "copy takes every file, or those listed" {
    put env/data/one 1
    put env/two 2
    environment 'shows("find . -type f | sort")'
    shows $'./answer.sh\n./data/one\n./input.txt\n./trial.txt\n./two'
    environment 'shows("find . -type f | sort") | .action.test.copy = ["data", "answer.sh"]'
    shows $'./answer.sh\n./data/one'
}

@test "copyTo means the run's own folder, in commands and scripts, and the host's is untouched" {
    put mine/answer.sh precious
    put env/tool.sh $'\xef\xbb\xbf'"cd $PWD/mine"$'\r' $'cat answer.sh\r'
    put answer.sh 'the answer'
    environment "shows(\"sh tool.sh; cat $PWD/mine/answer.sh; echo x >$PWD/mine/new\") |
        .action.test.copyTo = \"$PWD/mine/\""
    shows $'the answer\nthe answer' --unconfined
    is "$(cat mine/*)" precious
}

@test "commands, scripts and the program share a /tmp that is not the host's" {
    put env/tool.sh "cat /tmp/note-$$"
    put answer.sh "echo kept >/tmp/note-$$"
    environment "shows(\"cat /tmp/note-$$; sh tool.sh\") |
        .action.test.commands |= [\"sh answer.sh\"] + ."
    shows $'kept\nkept'
    [[ ! -e /tmp/note-$$ ]]
}

@test "runs that overlap do not share copyTo" {
    environment 'shows("sleep 0.3; cat /tmp/tiny-run/trial.txt")'
    echo one | grade-env test env --input trial=- >first 3>&- &
    shows two --input trial=- <<<two
    wait $!
    is "$(<first)" one
}

@test "a module that the environment names, builds or unpacks is there for its grader" {
    put env/grader.py 'import made' 'print(made.word)'
    put answer.sh 'word = "kept"'
    environment 'shows("python grader.py") | .action.test.commands |= ["cp answer.sh made.py"] + .'
    shows kept
    put packed/made.py 'word = "unpacked"'
    tar -C packed -czf answer.sh made.py
    environment 'shows("python grader.py") | .action.test.commands |= ["tar xf answer.sh"] + .'
    shows unpacked
    environment 'shows("ls l* v/bin") | .action.test.commands |=
        ["mkdir -p v/bin; x=x; touch lib$x.so v/bin/$x.py; ln -s /usr/bin/env link"] + .'
    shows $'libx.so\nlink\n\nv/bin:\nx.py'
}
