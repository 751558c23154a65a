#!/usr/bin/env bats
# Notebooks in the class report.
load helpers
load report
load cells

setup_file() {
    cd "$BATS_FILE_TMPDIR" && triple_lab 'MARKS = hidden/marks.csv'
    put hidden/marks.csv student,step,score
    grade-redact solution/ps.ipynb | put ../class/Ada/ps.ipynb
    answer ../class/Ada/ps.ipynb 'return 3 * number'
    cells drawing.ipynb <<'END'
--- code
from IPython.display import HTML, SVG, display
display(SVG('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="9" onload="top.document.title=1"/>'))
display(HTML('<img src=x onerror="document.title=2">'))
END
    # shellcheck disable=SC2016 # jq's variable
    change ../class/Ada/ps.ipynb '.cells[4].source = "<b>Three</b> of them" | .cells += $more[0].cells' \
        --slurpfile more drawing.ipynb
    resave ../class/Ada/ps.ipynb
    put ../class/Bo/ps.ipynb '{"cells": ['
    make -s regrade CLASS=../class >/dev/null
}

setup() {
    cd "$BATS_TEST_TMPDIR" && cp "$BATS_FILE_TMPDIR/lab/regrade/report.html" .
}

@test "the executed notebook is shown to staff as text and pictures, without the saved outputs" {
    browse key:/ key:Enter "$(text '#files .staff .output')" "$(text '#files')" \
        'document.images[0].decode().then(() => document.images[0].naturalWidth + document.title)' \
        "document.querySelectorAll('img, svg, .cell b').length"
    has 'the big one comes to 37037036703' "${lines[0]}"
    lacks 'saved output'
    has $'\n40Ada'
    is "${lines[-1]}" 1
}

@test "a hand-marked cell stands beside its mark's field, and a lost one is said to be lost" {
    browse key:/ key:Enter "$(text '#feedback details:has([name=ps-say-why]) .cell')" \
        key:j "$(text '#feedback .warn')"
    is "${lines[0]}" '<b>Three</b> of them'
    has 'The cell was not found' "${lines[1]}"
}

@test "a cell's mark counts in the total, and the feedback holds nothing of the executed notebook" {
    cd "$BATS_FILE_TMPDIR/lab"
    echo Ada,ps-say-why,2.5 >>hidden/marks.csv
    run -0 make regrade CLASS=../class
    has ',4.5,' "$(grep Ada regrade/grades.csv)"
    run -1 grep -r 37037036703 regrade/feedback
}
