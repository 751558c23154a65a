#!/usr/bin/env bats
# Which pairs a regrade finds similar, when it looks, and what happens when it cannot.
load helpers
load similar

setup_file() {
    with_compare50
}

# Ben has copied Ada's C.
small_class() {
    code_lab "$@"
    original ../class/Ada work.c
    disguised ../class/Ben work.c
}

@test "a copy with new names and comments is found in C, Python and Java, and nothing else is" {
    small_class
    original ../class/Cy work.py
    disguised ../class/Dev work.py
    original ../class/Eve Work.java
    disguised ../class/Fay Work.java
    independent ../class/Gus
    writes ../class/Hal work.py <given.py
    writes ../class/Ida work.py <given.py
    regrade
    has 'Compared the code of 9 submission(s).'
    is "$(pairs | sort)" $'Ada Ben\nCy Dev\nEve Fay'
    jq -e '[.pairs[].sides[].share] | min > 0.9' regrade/similar.json
}

@test "a template made from the solution's markers does not count, and the solution does" {
    small_class
    put solution/work.c "$(<partial/work.c)" '// BEGIN SOLUTION' \
        "$(sed -n '/longest/,$p' ../class/Ada/work.c)" '// END SOLUTION'
    cp partial/{work.py,Work.java} solution
    echo '# done' >>solution/work.py
    independent ../class/Gus
    rm partial/work.c
    regrade
    is "$(pairs)" 'Ada Ben'
}

@test "a copy is found under another name, as Windows saves it, and in a notebook's code cells" {
    code_lab
    original ../class/Ada work.py
    disguised ../model work.py
    mkdir -p ../class/{Ben,Cy}/extra
    sed '1s/^/\xEF\xBB\xBF/; s/own work/caf\xE9/; s/$/\r/' ../model/work.py >../class/Ben/extra/Mine.PY
    jq -Rs '{cells: [{cell_type: "markdown", source: "Prose"}, {cell_type: "code", source: [.]}]}' \
        ../model/work.py >../class/Cy/extra/book.ipynb
    cp partial/* ../class/Ben && cp partial/* ../class/Cy
    regrade
    is "$(pairs | sort)" $'Ada Ben\nAda Cy\nBen Cy'
    lacks Prose "$(<regrade/similar.json)"
}

@test "a group is one submission, and many copies of one answer do not list every pair" {
    code_lab
    for number in {1..8}; do
        original "../class/submission_$number" work.c
        export_entry "$number" '2030-01-01 12:00:00' "Ada$number:1$number" "Ben$number:2$number"
    done
    regrade
    has 'Compared the code of 8 submission(s).'
    is "$(pairs | grep -c '^Ada., Ben. Ada., Ben.$')" 13
}

@test "earlier terms come as regrade folders or downloads, and a student's own work is told apart" {
    code_lab 'EARLIER = ../spring/regrade ../old/*.zip'
    original ../spring-class/Zed work.c
    original ../spring-class/Yan work.c
    make regrade CLASS=../spring-class OUT=../spring EARLIER=
    original ../fall/Cy/nested work.py
    mkdir ../old && (cd ../fall && zip -qr '../old/last fall.zip' .)
    disguised ../class/Ben work.c
    disguised ../class/Cy work.py
    regrade
    has 'Compared the code of 2 submission(s), and 3 from earlier terms.'
    is "$(pairs | sort)" "$(printf '%s\n' 'Ben '{Yan,Zed}' ../spring/regrade' \
        'Cy Cy ../old/last fall.zip own')"
    rm '../old/last fall.zip'
    regrade
    has 'EARLIER: ../old/*.zip does not exist'
    is "$(column total)" '1 1'
    [ ! -e regrade/similar.json ]
}

@test "an earlier term cannot lie in the lab, and a copy of the lab holds nothing of one" {
    small_class
    for goal in handout autograder 'regrade CLASS=../class'; do
        # shellcheck disable=SC2086 # The goal has its setting.
        run -2 make $goal EARLIER="$PWD/checks/old"
        has 'checks/old is inside the lab'
    done
    run -0 make handout autograder EARLIER=../class
    run -1 grep -r 'longest(\|EARLIER =' handout autograder_build --exclude-dir=makegrade
}

@test "the class is compared again only when code, a template or an earlier term has changed" {
    small_class $'EARLIER = ../old\nMARKS = ../marks.csv'
    put ../marks.csv student,step,score,reason
    independent ../old/Zed
    regrade
    echo Ada,work,0.5,Appeal >>../marks.csv
    regrade
    is "$(column total)" '0.5 1'
    lacks Compared
    for file in ../class/Ben/work.c partial/work.c ../old/Zed/work.c; do
        echo 'int more;' >>"$file"
        regrade
        has Compared
    done
}

@test "odd files are named and left out, and no student's code is run or imported" {
    small_class
    mkdir ../class/{Ada,Ben}/extra
    seq -f 'int a%.0f;' 40000 >../class/Ada/extra/huge.c
    printf 'a\0b' >../class/Ada/extra/binary.py
    echo '{"cells": 3}' >../class/Ada/extra/torn.ipynb
    for name in json compare50 sitecustomize limits; do
        echo "open('$PWD/ran', 'w')" >"../class/Ben/extra/$name.py"
    done
    regrade
    is "$(pairs)" 'Ada Ben'
    is "$(jq -r '.left_out[] | [.name, .files[]] | join(" ")' regrade/similar.json)" \
        'Ada extra/binary.py extra/huge.c extra/torn.ipynb'
    [ ! -e ran ]
}

@test "a pair that repeats too much to be marked is still listed, and the others are marked" {
    small_class
    for name in Cy Dev; do
        echo "table = [$(printf '0, %.0s' {1..20000})]" | writes "../class/$name" work.py
    done
    regrade
    is "$(pairs)" $'Ada Ben\nCy Dev'
    is "$(jq -c '[.pairs[].sides[0] | has("files")]' regrade/similar.json)" '[true,false]'
}

@test "without the tool a regrade works, keeps what still holds, and says how to get it" {
    small_class
    regrade
    without_compare50
    regrade
    is "$(pairs)" 'Ada Ben'
    independent ../class/Cy
    regrade
    has "pipx install $(grep compare50 "$ROOT/share/setup/test-pypi.txt")"
    is "$(column total)" '1 1 1'
    [ ! -e regrade/similar.json ]
}

@test "the tool is found where pipx puts it, with its own Python, and its failure costs no grade" {
    small_class
    without_compare50
    unset PYTHONPATH
    /usr/bin/python3 -m venv --without-pip ../venv
    cp "$ROOT/build/pypi/bin/compare50" ../venv/bin
    mkdir -p ../.local/bin && ln -s "$HOME/venv/bin/compare50" ../.local/bin
    regrade
    has "compare50 failed: ModuleNotFoundError: No module named 'compare50'"
    is "$(column total)" '1 1'
    echo "$ROOT/build/pypi" >"$(echo ../venv/lib/*/site-packages)/tool.pth"
    regrade
    is "$(pairs)" 'Ada Ben'
}
