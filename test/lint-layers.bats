load helpers

# includes FILE HEADER: a source file of the made-up tree.
includes() {
    put "bin/$1" "#include \"$2\""
}

lint() {
    sh "$ROOT/test/lint-layers.sh" bin
}

@test "a tree whose includes all point down passes" {
    includes lib/base/text.c base/text.h
    includes lib/run/meter.h base/text.h
    includes lib/lab/stage.c run/meter.h
    includes lab-plan.c lab/stage.h
    run -0 lint
}

@test "an include of a folder that is not beneath is named" {
    for pair in 'lib/base/a.c score/b.h' 'lib/run/a.c upload/b.h' 'lib/score/a.h run/b.h' \
        'lib/upload/a.c lab/b.h' 'lib/checkers/sim/a.c platform/b.h' 'lib/platform/a.c checkers/b.h' \
        'lib/lab/a.c class/b.h' 'lib/lab/a.c checkers/b.h' 'lib/class/a.c lab/b.h' \
        'lib/class/a.c run/b.h' 'lib/unknown/a.c base/b.h' 'grade-check.c lab/b.h' \
        'grade-merge.c lab/b.h' 'grade-bundle.c lab/b.h'; do
        rm -rf bin && mkdir -p bin/lib
        includes "${pair% *}" "${pair#* }"
        run -1 lint
        is "$output" "${pair% *} may not include ${pair#* }"
    done
}

@test "a file directly in lib is named" {
    put bin/lib/stray.c ''
    run -1 lint
    is "$output" 'lib/stray.c belongs in a folder'
}

@test "a cycle is named, though it passes through a source file and one system's folder" {
    includes lib/run/linux/first.c run/second.h
    includes lib/run/second.h run/third.h
    includes lib/run/third.c run/first.h
    run -1 lint
    has run/first
    has run/third
}
