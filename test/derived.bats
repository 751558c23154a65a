# Secrecy follows the graph: what is made from a secret, and what student code does once it has seen one.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab
load server

# echo_lab EVALUATE [LINE]...: prog must print its input. chatty/ gets that wrong, and tells all.
echo_lab() {
    new_lab < <(printf '%s\n' 'STEPS = a' 'a.points = 2' 'a.starts_from = prog' "a.evaluate = $1" "${@:2}")
    put solution/prog 'exec head -n 1 -'
    put partial/prog '# TODO'
    put ../chatty/prog 'cat - kept >&2; exit 1'
    put hidden/make.sh 'mkdir -p "$1"; echo tangerine | tee "$1/x.in" >"$1/x.out"'
    put checks/cases/open.in plain
    put checks/cases/open.out plain
}

# told FOLDER: what that upload's student is told.
told() {
    make -s FROM="../$1" OUT=../out >/dev/null 2>&1 && cat ../out/submission/submitted_results.json
}

@test "cases that a secret checker makes or overwrites are hidden, wherever they lie" {
    for folder in made checks/cases; do
        cd "$(mktemp -dp "$BATS_TEST_TMPDIR")"
        echo_lab "sh hidden/make.sh $folder && grade-cases $folder -- sh prog"
        run -0 told chatty
        has 'exited with a failure status'
        lacks tangerine
    done
}

@test "open cases of a secret step are shown, and run first so that nothing can be carried to them" {
    echo_lab "grade-cases --build 'echo built >log' hidden/cases checks/cases -- sh prog"
    sh hidden/make.sh hidden/cases
    put ../chatty/prog 'stat -c %y . prog >&2; read -r word; [ $word = plain ] || touch -d 1999-01-01 . prog' false
    run -0 told chatty
    has 'input:    plain'
    lacks tangerine
    lacks 1999
}

@test "once student code has seen a secret, what it prints in an open case or a build is withheld" {
    local open='grade-cases --points 2 --build "cat kept" checks/cases -- sh prog'
    for first in 'grade-run -- sh -c "cat >kept" <hidden/cases/x.in' 'cp hidden/cases/x.in work/kept'; do
        cd "$(mktemp -dp "$BATS_TEST_TMPDIR")"
        echo_lab "$first; $open"
        sh hidden/make.sh hidden/cases
        run -0 told chatty
        has 'exited with a failure status'
        lacks tangerine
    done
}

@test "what a rule makes from hidden/ is secret, however the rule is written, here and on the server" {
    local rule
    for rule in $'made: hidden/make.sh\n\tsh $< $@' 'made: ; sh hidden/make.sh $@' \
        $'made: stamp ; cp -R .made/. $@\n%mp: hidden/make.sh ; sh $< .made' \
        'made: ; cd hidden && sh make.sh ../$@' 'made: ; sh $(CURDIR)/hidden/make.sh $@' \
        'made: ; echo "$$(cd hidden && sh make.sh ../$@)"' \
        'made: ; echo hidden | xargs -I% sh %/make.sh $@'; do
        cd "$(mktemp -dp "$BATS_TEST_TMPDIR")"
        echo_lab 'grade-cases made/ -- sh prog' "$rule"
        lacks tangerine "$(told chatty)"
        run -0 make handout
        has "a is graded only on the server, since a rule makes made from the staff's files"
        run -1 grep -r 'tangerine\|make.sh' handout
    done
    start_server
    upload ../chatty
    has 'exited with a failure status' "$(result .)"
    lacks tangerine "$(result .)"
}

@test "a file that a rule makes inside an open folder makes its step secret, until it is published" {
    echo_lab 'grade-cases checks/cases -- sh prog' 'checks/cases/%.out: checks/cases/%.in solution/prog' \
        $'\tsh solution/prog <$< >$@'
    run -0 make handout
    [[ ! -e handout/checks ]]
    set_up 'PUBLISH = checks/cases'
    run -0 make handout
    is "$(<handout/checks/cases/open.out)" plain
    has 'input:    plain' "$(told chatty)"
    cp -R handout ../student && cp solution/prog ../student
    run -0 make -C ../student
    has "TOTAL 2/2"
}

@test "a rule that only has a secret-sounding word or neighbour stays open" {
    echo_lab 'grade-cases checks/cases -- sh prog' 'a.uses = unhidden.txt' 'other: hidden/make.sh ; :' \
        'unhidden.txt: checks/cases/open.in ; cp $< $@ || echo "it went wrong" # no solutions here'
    run -0 make handout
    [[ -f handout/unhidden.txt && -f handout/checks/cases/open.in ]]
}

@test "a program built from the solution goes out only if it is published, and then as it is" {
    echo_lab 'grade-cases checks/cases -- sh prog' 'ref: solution/ref.c ; cc -o $@ $<'
    put solution/ref.c 'int main(void) { return 42; }'
    put README.md '[The reference](ref)'
    make -s ref
    run -2 make handout
    has "a rule makes ref from the staff's files"
    rm ref
    run -0 make handout PUBLISH=ref
    run -42 handout/ref
    run -2 make handout PUBLISH=solution/prog
    has "PUBLISH: solution/prog lies in a folder that never goes out"
}

@test "the solution is found inside archives and compiled files that no rule made" {
    echo_lab 'grade-cases checks/cases -- sh prog'
    put solution/model.py 'print("the answer is forty-two")'
    zip -qr a.zip solution
    tar -czf b.tgz a.zip
    gzip <solution/prog >c.gz
    /usr/bin/python3 -c 'import py_compile; py_compile.compile("solution/model.py", "d.pyc")'
    head -c 100 b.tgz >e.tgz
    for file in a.zip b.tgz c.gz d.pyc e.tgz; do
        run -2 make handout a.uses=$file
        has "leak: $file"
    done
    zip -qr starter.zip partial checks
    echo 'x = 1' >submodel.py && /usr/bin/python3 -m compileall -bq submodel.py
    run -0 make handout 'a.uses=starter.zip submodel.pyc'
}

@test "a word that only happens to name a folder neither ships it nor makes the step secret" {
    for command in 'grade-cases checks/cases -- sh prog test --show=hidden --show hidden' \
        'test -f work/prog && grade-cases --build "true test hidden" checks/cases -- sh prog' \
        'true test && grade-cases checks/cases -- sh prog'; do
        cd "$(mktemp -dp "$BATS_TEST_TMPDIR")"
        echo_lab "$command"
        put test/notes 'for staff'
        run -0 make handout
        [[ -d handout/checks && ! -e handout/test ]]
    done
    has "test/ is left out. If a.evaluate means that folder, write it with the slash"
}

@test "a bare folder that the checker does read still grades, and stops a handout that would lack it" {
    echo_lab 'grade-assert that 2 Same -- diff -r data checks/cases'
    cp -R checks/cases data
    is "$(told chatty | jq .score)" 2
    run -2 make handout
    run -0 make handout 'a.evaluate=grade-cases data -- sh prog'
    [[ -f handout/data/open.in ]]
}

@test "a program of the solution is found in an archive, but a symbol that looks like its name is not" {
    echo_lab 'grade-cases checks/cases -- sh prog'
    put solution/main.c 'int main(void) { return 42; }'
    cc -o ref solution/main.c && zip -qm tools.zip ref
    run -2 make handout a.uses=tools.zip
    has "leak: tools.zip/ref was compiled from a file named like solution/main.c"
    put given.c 'char symbol[] = "at main.cold";'
    cc -c given.c
    run -0 make handout a.uses=given.o
}

@test "data that only starts like a compressed file goes out, and a real one is read" {
    echo_lab 'grade-cases checks/cases -- sh prog'
    /usr/bin/python3 - <<'END'
import array, lzma, pathlib
pathlib.Path("numbers.bin").write_bytes(array.array("I", range(4000)))
answer = pathlib.Path("solution/prog").read_bytes()
pathlib.Path("a.lzma").write_bytes(lzma.compress(answer, lzma.FORMAT_ALONE))
pathlib.Path("b").write_bytes(lzma.compress(answer))
END
    run -0 make handout a.uses=numbers.bin
    cmp numbers.bin handout/numbers.bin
    for file in a.lzma b; do
        run -2 make handout a.uses=$file
        has "leak: $file/"
    done
}

@test "a checker that only mentions visibility, or shows its tests, stays open" {
    echo_lab 'grade-cases checks/cases -- sh prog' 'a.uses = checks/fog.py'
    put checks/fog.py '# @visibility("hidden")' 'visibility = "hidden"' '@visibility("visible")' \
        '@pytest.mark.parametrize("visibility", [1, 2])' 'def test_fog(visibility): pass'
    run -0 make handout
    [[ -f handout/checks/fog.py ]]
}

@test "text that only ends like a compiled file goes out, and a real library stays behind" {
    echo_lab 'grade-cases checks/cases -- sh prog'
    put checks/cases/01.a 42
    put given.c 'int given;'
    cc -c given.c && ar rc checks/cases/lib.a given.o
    run -0 make handout
    [[ -f handout/checks/cases/01.a && ! -e handout/checks/cases/lib.a ]]
}

@test "a secret that a checker puts in the command of open cases is withheld" {
    for options in 'checks/cases -- sh prog $$(cat hidden/key)' \
        '--build "echo $$(cat hidden/key); false" checks/cases -- sh prog'; do
        cd "$(mktemp -dp "$BATS_TEST_TMPDIR")"
        echo_lab "grade-cases $options"
        put hidden/key tangerine
        put ../chatty/prog 'echo "$1" >&2; exit 1'
        run -0 told chatty
        has 'exited with a failure status'
        lacks tangerine
    done
}

@test "a Kattis problem's secret cases and submissions do not go out from an open folder" {
    echo_lab 'grade-cases checks/cases -- sh prog' 'a.uses = checks/echo'
    put checks/echo/submissions/README 'How to submit'
    put checks/echo/data/secret/message.txt 'Decode me'
    run -0 make handout
    put checks/echo/problem.yaml 'name: Echo'
    put checks/echo/data/secret/1.ans x
    run -2 make handout
    has "checks/echo/data/secret is a Kattis problem's secret"
    has "checks/echo/submissions is a Kattis problem's secret"
}
