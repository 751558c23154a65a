# A mistake in a lab stops make before anything runs, naming the setting and the cure.
load helpers
load lab

# refused MESSAGE SETTING...: with those lines added, make says MESSAGE and writes nothing.
refused() {
    rm -rf "$BATS_TEST_TMPDIR/lab"
    chain_lab "$BATS_TEST_TMPDIR/lab"
    rm ./*.txt
    set_up "${@:2}"
    local before
    before=$(snapshot)
    run -2 make
    has "$1"
    is "$(snapshot)" "$before"
    cd ..
}

@test "an unknown setting is refused, with the nearest known one" {
    refused "first.ouputs: unknown setting. Did you mean first.outputs?" 'first.ouputs = x'
    refused "A step's settings are: points" 'first.colour = red'
    refused "Did you mean LATE_PENALTY?" 'LATE_PENALITY = 10'
}

@test "an unknown step is refused" {
    refused "frist.points: there is no step named frist" 'frist.points = 1'
    refused "SELF_REPORTED: there is no step named third" 'SELF_REPORTED = third'
}

@test "a missing setting is refused" {
    refused "STEPS is not set" 'STEPS ='
    refused "first.points is missing" 'first.points ='
    refused "first.evaluate is missing" 'first.evaluate ='
    refused "third.evaluate is missing" 'STEPS += third'
}

@test "a value of the wrong kind is refused" {
    for setting in first.{points,extra,timeout,memory,network,visibility} TIME_LIMIT; do
        refused "$setting" "$setting = plenty"
    done
    refused first.points 'first.points = -1'
}

@test "a step cannot be named like a target, oddly or twice" {
    refused "STEPS: clean is the name of one of make's own targets" 'STEPS += clean'
    refused "STEPS: try-first is the name" 'STEPS += try-first'
    refused '"a:b" cannot name a step' 'STEPS += a:b'
    refused "STEPS lists first twice" 'STEPS += first'
}

@test "a cycle is refused, and spelt out" {
    refused "first -> second -> first" 'second.outputs = back.txt' 'first.consumes = back.txt'
    refused "first -> first" 'first.consumes = out/word.txt'
}

@test "two steps cannot share an output" {
    refused "first.outputs and apart.outputs both hold" 'apart.outputs = out/word.txt'
    refused "first.outputs and apart.outputs both hold" 'apart.outputs = out/'
}

@test "an output cannot be a source" {
    refused "apart.outputs: first.txt is also a source" 'apart.outputs = ./first.txt'
    refused "by apart.accepts" 'apart.accepts = out/*.txt'
    refused "by apart.accepts" 'apart.accepts = src/*.h' 'second.outputs = src/'
}

@test "an output or a source cannot be the lab's own" {
    refused "apart.outputs: checks/first.sh is in a place" 'apart.outputs = checks/first.sh'
    refused "name yours GNUmakefile" 'apart.starts_from = Makefile'
    refused "work/ and given/ are made for each run" 'apart.uses = work/x'
}

@test "a BUNDLE must hold every graded file, each name once" {
    refused "BUNDLE omits apart.txt" 'BUNDLE = first.txt second.txt'
    refused "would both be named word.txt" 'apart.outputs = other/word.txt'
}

@test "a path cannot leave the lab's folder" {
    for setting in first.{starts_from,accepts,consumes,uses,outputs} BUNDLE; do
        refused "$setting: a/../../x is not inside the lab's folder" "$setting = a/../../x"
    done
    refused "is not inside the lab's folder" "first.uses = $BATS_TEST_TMPDIR/x"
}

@test "a pattern belongs only in accepts" {
    refused "first.consumes: *.h is a pattern" 'first.consumes = *.h'
}

@test "a step cannot consume the output of a more secret one" {
    refused "second.consumes: it reads the output of first" 'first.visibility = hidden'
}

@test "a setting below the include line is refused, not ignored" {
    one_step
    cp Makefile sound.mk
    for setting in a.timeout a.points; do
        put Makefile "$(<sound.mk)" "$setting = 1"
        for goal in submit autograder; do
            run -2 make "$goal"
            has "$setting is set after the include"
        done
    done
    ran
}

@test "a space in the path of lab.mk is explained" {
    mkdir 'my tools'
    ln -s "$ROOT/mk" 'my tools/mk'
    put Makefile 'include my\ tools/mk/lab.mk'
    run -2 make
    has "a space in the path of lab.mk"
}

@test "grades, help, clean and bundle refuse a mistaken lab too" {
    one_step 'a.pionts = 1'
    for goal in grades help clean bundle; do
        run -2 make "$goal"
        has "Did you mean a.points?"
    done
}

@test "the instructor's own variables are no mistake" {
    one_step 'CFLAGS = -O2' 'table.size = 4' 'OUT = elsewhere'
    run -0 make
    has "Upload submission/submission.zip"
}

@test "a tool that is missing after a sourced file is still the machine's fault" {
    one_step 'a.evaluate = . checks/a.sh; absent-tool'
    run -2 make
    has "absent-tool: not found"
}
