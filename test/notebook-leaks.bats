#!/usr/bin/env bats
# The leak guard reads notebooks cell by cell.
load helpers
load lab
load cells

# The guard does not depend on the checker, so this one spares the proof a kernel.
given_lab() {
    triple_lab 'ps.points = 1' 'ps.consumes = given' 'ps.evaluate = grade-assert that 1 Done -- true'
    put given/data.txt 1 2 3
}

refuses() {
    run -2 make handout
    has "$1" && [ ! -e handout.zip ]
}

@test "an answer, a hidden test or a saved output in a given file stops the handout" {
    given_lab
    cells given/demo.ipynb <<<$'--- code\n--- code\ndef thrice(number):\n    '"$TRIPLED"
    refuses 'given/demo.ipynb, cell 2, line 2, gives away solution/ps.ipynb, cell 1, line 3'
    cells given/demo.ipynb <<<"--- code $(jq -c '.cells[1] | {outputs}' solution/ps.ipynb)"
    refuses 'gives away the output of solution/ps.ipynb, cell 2'
    rm given/demo.ipynb
    put given/notes.py 'assert triple(86753091) == 260259273' '# Adding is the slow way to multiply.'
    refuses 'given/notes.py, line 1, gives away solution/ps.ipynb, cell 4, line 4'
    has 'given/notes.py, line 2, gives away solution/ps.ipynb, cell 5, line 2'
}

@test "the source's export as a web page or a script stops the handout" {
    given_lab
    /usr/bin/python3 -m pygments -l python -f html -O full -o given/ps.html \
        <<<$'def triple(number):\n    '"$TRIPLED"
    refuses 'the text of given/ps.html, line'
    has 'gives away solution/ps.ipynb, cell 1, line 3'
    iconv -t UTF-16 given/ps.html >wide.html
    mv wide.html given/ps.html
    refuses 'the text of given/ps.html, line'
    : >given/ps.html
    jq -r '.cells[] | "# In[ ]:\n\(.source)"' solution/ps.ipynb >given/ps.py
    refuses 'given/ps.py has lines between solution markers'
    iconv -t UTF-16 <<<$'def triple(number):\n    '"$TRIPLED" >given/ps.py
    refuses 'the text of given/ps.py, line'
    rm given/ps.py
    run -0 make handout
}

@test "an answer that was left in another cell of the source stops the handout, unless that is meant" {
    given_lab
    change solution/ps.ipynb ".cells[1].source = \"def f(number):\n    $TRIPLED\""
    refuses 'partial/ps.ipynb, cell 2, line 2, gives away solution/ps.ipynb, cell 1'
    set_up 'PUBLISH = partial/ps.ipynb'
    run -0 make handout
    run -1 grep -rE '86753091|slow way' handout
    run -0 make -C handout
}

@test "a checkpoint of the source is left out, and found inside an archive or under another name" {
    given_lab
    mkdir {given,solution}/.ipynb_checkpoints
    jq -c . solution/ps.ipynb | tee {given,solution}/.ipynb_checkpoints/ps-checkpoint.ipynb >copy
    run -0 make handout
    run -1 grep -r 86753091 handout
    (cd given && zip -qr all.zip .ipynb_checkpoints)
    refuses 'given/all.zip/.ipynb_checkpoints/ps-checkpoint.ipynb, cell 1 has markers'
    rm given/all.zip
    cp copy given/ps.json
    refuses 'given/ps.json, cell 4 has markers'
}

@test "an Otter source is handed out neither as a template nor as a given file" {
    given_lab
    cells given/otter.ipynb <<<$'--- code\nx = 1 # SOLUTION'
    refuses 'given/otter.ipynb, cell 1 has markers'
    mv given/otter.ipynb solution/ps.ipynb
    refuses "solution/ps.ipynb, cell 1 has Otter's marks"
}

@test "an unmarked solution is compared with what students get by its cells, not by its JSON" {
    given_lab
    cells solution/ps.ipynb <<<$'--- code\ndef triple(number):\n    '"$TRIPLED"
    cells partial/ps.ipynb <<<$'--- code\ndef triple(number):\n    pass'
    resave solution/ps.ipynb
    cells given/demo.ipynb <<<$'--- code\nprint(1)'
    resave given/demo.ipynb
    run -0 make handout
    put given/hint.py "$TRIPLED"
    refuses 'given/hint.py, line 1, gives away solution/ps.ipynb, cell 1, line 2'
}
