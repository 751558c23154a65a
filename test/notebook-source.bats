#!/usr/bin/env bats
# The students' copy that grade-redact makes of a notebook, and the sources that it refuses.
load helpers
load cells

sources() {
    jq -r '[.cells[].source | add] | join("\n--\n")' "$1"
}

# refuses TEXT: the cells are on standard input.
refuses() {
    cells s.ipynb
    run -2 --separate-stderr grade-redact s.ipynb
    is "$output" '' && has "$1"
}

@test "nbgrader's source loses answers, hidden tests and mark schemes, and is valid" {
    cells s.ipynb <<END
--- code $(graded_as f 0 solution)
def f():
    ### BEGIN SOLUTION
    return 'secret'
    ### END SOLUTION
--- code $(graded_as whole 0 solution)
secret = 1
--- code $(graded_as test 2 grade)
assert f()
### BEGIN HIDDEN TESTS
assert f() == 'secret'
### END HIDDEN TESTS
--- markdown $(graded_as why 1 grade solution)
A secret
--- markdown $(graded_as task 3 task locked)
Draw it.
=== BEGIN MARK SCHEME ===
A secret
=== END MARK SCHEME ===
END
    grade-redact s.ipynb >t.ipynb
    is "$(sources t.ipynb)" "$(printf '%s\n' 'def f():' '    # YOUR CODE HERE' \
        '    raise NotImplementedError()' -- '# YOUR CODE HERE' 'raise NotImplementedError()' -- \
        'assert f()' -- 'YOUR ANSWER HERE' -- 'Draw it.')"
    is "$(jq -c '[.cells[].metadata | [.nbgrader.points, .editable]]' t.ipynb)" \
        '[[null,null],[null,null],[2,false],[1,null],[3,false]]'
    is_valid t.ipynb
}

@test "our markers become nbgrader's metadata, and a STUB line replaces the usual stub" {
    triple_lab
    change solution/ps.ipynb '.cells[0].source |= sub("# END"; "# STUB: return 0\n    # END")'
    grade-redact solution/ps.ipynb >t.ipynb
    is "$(jq -c '[.cells[2:][].metadata.nbgrader | [.grade_id, .points, .solution]]' t.ipynb)" \
        '[["triples-two",1,false],["triples-others",1,false],["say-why",3,true]]'
    has $'def triple(number):\n    return 0\n--' "$(sources t.ipynb)"
    has $'<!-- BY HAND (3 points): Say why -->\nYOUR ANSWER HERE' "$(sources t.ipynb)"
    is_valid t.ipynb
}

@test "outputs, widgets, other metadata and an answer's pictures stay behind" {
    cells s.ipynb <<'CELLS'
--- markdown {"attachments": {"a b.png": {"image/png": "open"}, "a": {"image/png": "secret"}}}
![](attachment:a%20b.png)
BEGIN SOLUTION
![](attachment:a)
END SOLUTION
--- code {"metadata": {"tags": ["kept"], "executionInfo": {"user": "secret"}}, "execution_count": 3, "outputs": [{"text": "secret"}]}
x
CELLS
    change s.ipynb '.metadata = {widgets: {value: "secret"}, colab: {provenance: ["secret"]}}'
    run -0 grade-redact s.ipynb
    lacks secret
    is "$(jq -c '[.cells[0].attachments[][], .cells[1].metadata.tags[]]' <<<"$output")" '["open","kept"]'
}

@test "a source gives the same valid template however it was saved" {
    triple_lab
    change solution/ps.ipynb '.cells += [.cells[1], .cells[1]]'
    grade-redact solution/ps.ipynb >first.ipynb
    is_valid first.ipynb
    jq '.cells[].source |= (gsub("\n"; "\r\n") | split("")) | .cells[1].outputs =
        [{data: {"application/json": ([range(400000) | [.]] + ["NAN", "\\", "]}"])}}]' \
        -c solution/ps.ipynb | sed '1s/^/\xEF\xBB\xBF/; s/"NAN"/NaN/; s/$/\r/' >saved.ipynb
    grade-redact saved.ipynb | cmp - first.ipynb
    change solution/ps.ipynb '.cells[].id = "same" | .cells[1].id = "not valid"'
    grade-redact <solution/ps.ipynb >ids.ipynb
    is_valid ids.ipynb
}

@test "a marker that is unbalanced or out of place is an error that names its cell" {
    refuses 's.ipynb, cell 2, line 2: BEGIN SOLUTION has no END' <<<$'--- code\n--- code\nx\n# BEGIN SOLUTION\n--- code\n# END SOLUTION'
    refuses 'cell 1 (a), line 2: END HIDDEN TEST has no BEGIN' <<<$'--- code\n# TEST (1 point): a\n# END HIDDEN TESTS'
    refuses 'cell 1, line 1: a solution marker must be a comment' <<<$'--- code\nx = 1 # BEGIN SOLUTION'
    refuses 'cell 1: a hidden test marker must be a comment' <<<$'--- code\n"BEGIN HIDDEN TESTS"'
    refuses 'cell 1 has hidden tests, but is not a test' <<<$'--- code\n# BEGIN HIDDEN TESTS\n# END HIDDEN TESTS'
    refuses 'cell 1 (a) has a solution' <<<$'--- code\n# TEST (1 point): a\n# BEGIN SOLUTION\n# END SOLUTION'
    refuses 'cell 1 (a) is a test, so it must be a code cell' <<<$'--- markdown\n# TEST (1 point): a'
    refuses 'Correct "<!-- BY HAND 3 points -->"' <<<$'--- markdown\n<!-- BY HAND 3 points -->\nsecret'
    refuses 'cell 1 (a) must state its points' <<<"--- code $(graded_as a -1 grade)"
    refuses 'cell 2 (a) has the same title or grade_id as cell 1' <<END
--- code $(graded_as a 1 grade)
--- code $(graded_as a 1 solution)
END
}

@test "Otter's sources and nbgrader's AUTOTEST lines are refused" {
    refuses "cell 1 has Otter's marks" <<<$'--- raw\n# BEGIN QUESTION\nname: q1\n--- code\nx = 1'
    refuses "cell 1 has Otter's marks" <<<$'--- code\nx = 1 # SOLUTION'
    refuses 'has an AUTOTEST line' <<<"--- code $(graded_as a 1 grade)"$'\n### AUTOTEST f(1)'
}

@test "a file that is no notebook gets its cause named" {
    local each
    for each in '|is empty' '{"cells": [{"outputs": ["a|is cut short' '<!DOCTYPE html>|is a web page' \
        'import os|is plain text' '{"nbformat": 3, "worksheets": []}|is in nbformat 3' \
        '{"a": 1}|is JSON, but not a notebook' '{"cells": [1], "nbformat": 4}|is damaged: cell 1' \
        $'{"cells": [{"outputs": [\n<<<<<<< HEAD\n]}], "nbformat": 4}|holds an unresolved merge' \
        $'{"cells": [{"outputs": [\n\n]},,]}|is damaged: Expected value before \',\' at line 3'; do
        printf %s "${each%|*}" >s.ipynb
        run -2 grade-redact s.ipynb
        has "s.ipynb ${each#*|}"
    done
}
