# Make owns the graph, and the commands that it runs are the public filters.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

# shown FILTER: that filter's command in the last run's output, as a person would copy it.
shown() {
    sed -e ':a' -e '/\\$/{N; s/\\\n//; ba}' <<<"$output" | grep -o -m 1 -- "$1 .*"
}

@test "the commands that V=1 shows give the same record, results and zip when they are typed" {
    one_step "a.title = Ada's \#1 \$\$5 step"
    run -0 make V=1
    check=$(shown grade-check) merge=$(shown grade-merge) bundle=$(shown grade-bundle)
    has "-- sh -c 'sh checks/a.sh'" "$check"
    has " eval/a.json" "$merge"
    is "$(cd eval/a && eval "$check" | jq -c '[.title, .score, .checks]')" \
        "$(jq -c '[.title, .score, .checks]' eval/a.json)"
    is "$(recorded a .title)" "Ada's #1 \$5 step"
    eval "$merge" | cmp - submission/submitted_results.json
    mv submission/submission.zip ../made.zip
    eval "$bundle"
    cmp submission/submission.zip ../made.zip
}

@test "a record, the results and the zip are goals of their own" {
    chain_lab
    run -0 make eval/second.json
    ran first second
    run -0 make submission/submitted_results.json
    ran apart
    [[ ! -e submission/submission.zip ]]
    run -0 make submission/submission.zip
    ran
    is "$(zipped submitted_results.json | jq .score)" 10
}

@test "make runs no filter whose product is current" {
    graded_chain
    run -0 make V=1
    lacks grade- "${output//"$ROOT"/}"
    put first.txt right 'a comment'
    run -0 make V=1
    has "grade-check --step first"
    lacks "grade-check --step second"
}

@test "no date of a key or a product hides an edit, or runs a checker" {
    graded_chain
    for time in 197001020000 203701010000; do
        touch -t $time eval/*.key eval/.*.key
        run -0 make
        touch -t $time eval/*.json submission/*
        run -0 make
        ran
        echo wrong $time >apart.txt
        run -0 make
        has "TOTAL 8/10"
        ran apart
    done
}

@test "a rule that changes a file of a finished lab regrades its step and those after it" {
    chain_lab
    set_up 'first.uses = table' 'table: always; @cp -p ../table $@' 'always:'
    echo 'cat table >work/out/word.txt' >>checks/first.sh
    put ../table right
    run -0 make
    ran first second apart
    put ../table wrong
    touch -t 200001010000 ../table
    run -0 make
    ran first second
    is "$(zipped submitted_results.json | jq .score)" 7
}

@test "a command of several lines, with make's and the shell's signs, arrives as it was written" {
    one_step 'define a.evaluate' "printf '%s\\n' 'x\\#y \$\$z;\$\$. \\\\#' \"it's\" >work/said" \
        'grade-assert fraction 1 10 fine' endef
    run -0 make
    is "$(<eval/a/work/said)" $'x\\#y $z;$. \\\\#\nit\'s'
}

@test "no command line shows a checker's command while it runs" {
    one_step 'a.evaluate = cat /proc/[0-9]*/cmdline >work/seen; : tanger''ine; sh checks/a.sh'
    run -0 make
    has "lab" "$(tr '\0' ' ' <eval/a/work/seen)"
    lacks ": tangerine; sh checks/a.sh" "$(tr '\0' ' ' <eval/a/work/seen)"
}

@test "a student's build loads neither the zip nor the XML library, and holds no class code" {
    run -0 ldd "$ROOT/build/libexec/makegrade/lab" "$ROOT"/build/bin/grade-{check,merge}
    for library in libxml libzip libyaml libcsv; do lacks $library; done
    run -0 nm "$ROOT/build/libexec/makegrade/lab"
    has lab_plan
    lacks roster
}

@test "a lab that is all graded by hand has results and a zip" {
    new_lab <<<$'STEPS = essay\nessay.starts_from = essay.md'
    put essay.md words
    run -0 make
    is "$(zipped) $(zipped submitted_results.json | jq .score)" "essay.md submitted_results.json 0"
}

@test "a goal of the lab's own writes nothing, and no key shows a checker's command" {
    one_step 'a.evaluate = : tangerine; sh checks/a.sh' 'docs: ; @:' 'distclean: clean'
    before=$(snapshot)
    run -0 make docs
    is "$(snapshot)" "$before"
    run -0 make
    lacks tangerine "$(cat eval/*.key eval/.*.key)"
    run -0 make distclean
    is "$(snapshot)" "$before"
}

@test "bundle leaves no outdated zip when the lab has a mistake" {
    graded_chain
    set_up 'apart.pints = 3'
    run -2 make bundle
    [[ ! -e submission/submission.zip ]]
}
