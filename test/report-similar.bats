#!/usr/bin/env bats
# The report's similar submissions, and the view of a pair.
load helpers
load similar

setup_file() {
    with_compare50
    cd "$BATS_FILE_TMPDIR" && code_lab 'EARLIER = ../old'
    original ../class/Ada work.c
    seq -f '// 🙂 <img src=x> %.0f' 90 | writes ../class/Ben work.c
    disguised ../class/Ben work.c
    seq -f '// %.0f' 90 | writes ../class/Ben work.c
    original ../class/Cy work.py
    original ../old/Cy work.py
    printf '\0' | writes ../class/Dev work.c
    regrade
}

setup() {
    cd "$BATS_FILE_TMPDIR/lab" || return
}

@test "pairs are ranked as leads, with a student's own earlier work last" {
    browse "$(rows '#similar')" "$(rows '#uncompared')" "$(text '#similar .hint')"
    [[ ${lines[0]} == '1|Ada and Ben|'*'|100% · 100%' ]]
    [[ ${lines[1]} == '2|Cy and Cy (../old)own earlier work|'* ]]
    is "${lines[2]}" 'Dev|work.c'
    has 'a lead, not a verdict'
}

@test "a pair has an address, and shows just the matching lines marked, side by side" {
    local marked='Array.from(document.querySelectorAll(".pane"), (pane) =>
        Array.from(pane.querySelectorAll("details[open] .listing > span"))
            .flatMap((line, i) => (line.dataset.shade ? i + 1 : []))).join(" ")'
    local panes='Array.from(document.querySelectorAll(".pane"))'
    browse "$(click '#similar a' Ada)" go:0 "$(text '#view h2')" "$marked" \
        "new Set($panes.map((pane) => pane.offsetTop)).size" \
        "$(click .match)" "${panes}[1].scrollTop > 1500" "document.querySelectorAll('#view img').length" \
        key:j "$(text '#view h3 a')" key:k "$(click '#view h3 a' Ben)" "$(text '#view p.staff a')"
    shows 'Ada and Ben ' "$(seq -s, 8 15) $(seq -s, 98 105)" 1 True 0 Cy 'Ada and Ben'
}

@test "a student's printed page does not name whom they resemble" {
    browse "$(click '#students a' Ada)" pdf:ada.pdf
    run -0 pdftotext ada.pdf -
    has longest
    lacks Ben
}
