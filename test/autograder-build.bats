# `make autograder`, and the pass-through autograder run from its real zip.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

# The server builds makegrade from source, so the tests that run it share one.
setup_file() {
    export AUTOGRADER_ROOT=$BATS_FILE_TMPDIR/server
    chain_lab "$BATS_FILE_TMPDIR/lab"
    set_up 'SELF_REPORTED = $(STEPS)'
    make -s autograder
    mkdir "$AUTOGRADER_ROOT"
    unzip -q autograder.zip -d "$AUTOGRADER_ROOT/source"
    bash "$AUTOGRADER_ROOT/source/setup.sh"
}

# upload: the zip of a student who scored 8, unpacked on the server.
upload() {
    chain_lab
    put apart.txt wrong
    run -0 make
    ran first second apart
    rm -rf "$AUTOGRADER_ROOT/submission"
    unzip -q submission/submission.zip -d "$AUTOGRADER_ROOT/submission"
    cd "$AUTOGRADER_ROOT/submission" || return
}

# served FILTER: runs the autograder, and reads its results.
served() {
    "$AUTOGRADER_ROOT/source/run_autograder" >&2 &&
        jq -rc "$1" "$AUTOGRADER_ROOT/results/results.json"
}

# config FILE NAME...
config() {
    put "$1" '<autograder><required_files>' "$(printf '<file>%s</file>' "${@:2}")" \
        '</required_files></autograder>'
}

@test "autograder prints the required files and the points, and runs no step" {
    chain_lab
    run -0 make autograder
    has "first.txt, second.txt, apart.txt, word.txt"
    has "Autograder Points to 10"
    ran
    run -0 xmllint --xpath '//file/text()' autograder_build/autograder_config.xml
    is "${lines[*]}" "first.txt second.txt apart.txt word.txt"
}

@test "autograder says what to set on Gradescope for a memory or TIME_LIMIT beyond its defaults" {
    chain_lab
    run -0 make autograder second.memory=640 TIME_LIMIT=600
    lacks "at least"
    run -0 make autograder first.memory=700 second.memory=2048 TIME_LIMIT=601
    has "a container with at least 2176 MB: second.memory is 2048"
    has "timeout to at least 11 minutes: TIME_LIMIT is 601 seconds"
    run -0 make autograder second.memory=2048 SELF_REPORTED=second
    lacks "at least"
}

@test "a TIME_LIMIT beyond Gradescope's maximum is refused" {
    one_step
    run -2 make autograder TIME_LIMIT=2401
    has "after 40 minutes. Set it to 2400 or less"
    [[ ! -e autograder.zip ]]
    run -0 make autograder TIME_LIMIT=2400
    has "at least 40 minutes"
}

@test "the server installs Verilator only for a lab that simulates with it" {
    one_step 'PACKAGES = jq'
    run -0 make autograder
    is "$(xargs <autograder_build/packages.txt)" jq
    run -0 make autograder SIM=verilator
    is "$(xargs <autograder_build/packages.txt)" "jq verilator"
    run -0 make autograder SIM=verilator SELF_REPORTED=a
    is "$(xargs <autograder_build/packages.txt)" ""
}

@test "the zip is the folder, with executable scripts at its root and nobody's work" {
    graded_chain
    run -0 make autograder
    unzip -q autograder.zip -d ../source
    diff -r autograder_build ../source
    [[ -x ../source/setup.sh && -x ../source/run_autograder ]]
    is "$(LC_ALL=C ls ../source/lab)" $'Makefile\nchecks\npartial'
}

@test "building again gives the same zip and drops what the lab no longer has" {
    chain_lab
    run -0 make autograder
    cp autograder.zip ../first.zip
    put table.txt ''
    run -0 make autograder apart.uses=table.txt
    [[ -f autograder_build/lab/table.txt ]]
    run -0 make autograder
    [[ ! -e autograder_build/lab/table.txt ]]
    cmp autograder.zip ../first.zip
}

@test "what was edited or added in a built copy outlasts the next build, and make clean" {
    chain_lab
    run -0 make autograder handout
    echo '# mine' | tee -a autograder_build/setup.sh >>handout/Makefile
    put autograder_build/lab/extra/notes.txt '# mine'
    run -0 make autograder
    has 'you edited autograder_build/setup.sh, which is only a copy. It is kept as eval/.replaced/'
    run -0 make clean
    is "$(cd eval/.replaced && grep -rl '# mine' . | sed 's|^./[0-9]*-||' | LC_ALL=C sort | xargs)" \
        'Makefile extra/notes.txt setup.sh'
    is "$(find eval -type f | wc -l)" 3
}

@test "an input that a rule builds is built and packed, and a missing one is refused" {
    one_step 'a.uses = table.txt'
    run -2 make autograder
    has "a.uses: table.txt does not exist"
    set_up 'table.txt: ; echo built >$@'
    run -0 make autograder
    is "$(unzip -p autograder.zip lab/table.txt)" built
}

@test "a hand-written config is packed as it is, from its usual name or CONFIG" {
    one_step
    config autograder_config.xml a.txt
    config '../my config.xml' ./a.txt
    run -0 make autograder
    cmp autograder_config.xml autograder_build/autograder_config.xml
    run -0 make autograder 'CONFIG=../my config.xml'
    cmp '../my config.xml' autograder_build/autograder_config.xml
}

@test "a config that disagrees with the bundle is refused" {
    one_step 'a.outputs = out/word.txt'
    while IFS='|' read -r names message; do
        config autograder_config.xml a.txt "${names% *}" "${names#* }"
        run -2 make autograder
        has "$message"
    done <<'END'
word.txt submitted_results.json|must not list submitted_results.json
out/word.txt|which the zip cannot hold: it is flat. Write word.txt
word.txt other.txt|other.txt, which is not in the bundle
a.txt|omits word.txt
END
    [[ ! -e autograder.zip ]]
}

@test "a missing or malformed CONFIG is refused by name" {
    one_step
    run -2 make autograder CONFIG=mine.xml
    has mine.xml
    put mine.xml '<autograder>'
    run -2 make autograder CONFIG=mine.xml
    has "mine.xml, line"
}

@test "SHARED names another template, whose scripts are made runnable" {
    one_step
    put '../our template/setup.sh' $'#!/bin/sh\r' $'echo ours\r'
    put '../our template/extra.txt' more
    run -2 make autograder 'SHARED=../our template'
    has "has no run_autograder"
    put '../our template/run_autograder' '#!/bin/sh'
    run -0 make autograder 'SHARED=../our template'
    is "$(autograder_build/setup.sh) $(<autograder_build/extra.txt)" "ours more"
}

@test "a folder autograder_build/ that makegrade did not make is left alone" {
    one_step
    put autograder_build/mine.txt mine
    run -2 make autograder
    has "Move it away"
    is "$(ls autograder_build)" mine.txt
}

@test "a pass-through gives the submitted scores and runs no checker" {
    upload
    is "$(served '[.score, (.tests[] | .name, .score, .max_score)]')" \
        '[8,"first",5,5,"second",3,3,"apart",0,2]'
    has "It is right" "$(jq -r '.tests[2].output' ../results/results.json)"
    ran
}

@test "a pass-through names the missing files and gives nothing" {
    upload
    rm second.txt word.txt
    has "0 This upload was not graded" "$(served '"\(.score) \(.output)"')"
    has "Missing required submission files: second.txt, word.txt" "$(<../results/results.json)"
}

@test "a pass-through gives nothing for missing or damaged results" {
    upload
    put submitted_results.json '{"tests": ['
    is "$(served .score)" 0
    rm submitted_results.json
    has "Missing required submission files: submitted_results.json" "$(served .output)"
}

@test "a pass-through takes no score above the maximum or for other bytes" {
    upload
    put second.txt swapped
    put submitted_results.json "$(jq '.tests[2].score = 99' submitted_results.json)"
    is "$(served '[.tests[].score]')" "[5,0,0]"
}
