#!/usr/bin/env bats
# One student's view in the report, on screen and on paper.
load helpers
load report

setup_file() {
    grade_four_students
}

@test "a student opens to their feedback, their source and the re-run's picture" {
    four_students
    browse key:/ key:Enter "$(text '#files summary, .listing')" \
        "document.images[0].decode().then(() => document.images[0].naturalWidth)" \
        key:j "$(text '#view')" document.images.length
    has $'|a b c draw|two.txt4 bytes|d e|plot.svgfrom the re-run\n40\n'
    has '✗ (0/1) Has c — saw a b'
    is "${lines[-1]}" 0
}

@test "markup in names, feedback, files and pictures stays text" {
    quiz_lab
    local markup='</script><!--<script><img src=x onerror="document.title=1">{{script}}'
    hands_in '<b onclick=x>Mal & "co"' "$markup" $'caf\xe9 \e[31mred'
    put ../class/'<b onclick=x>Mal & "co"/extra/<i>.svg' \
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.document.title=2">
        <script>top.document.title=3</script></svg>'
    regrade
    run -0 iconv -f UTF-8 -t UTF-8 -o /dev/null report.html
    browse key:/ key:Enter "$(text '#student-name, #files summary, #view pre')" \
        'document.images[0].decode().then(() => document.title)' \
        "document.querySelectorAll('img, svg, i, [onclick], script:not([type])').length"
    has '<b onclick=x>Mal & "co"|'
    has "Has a — saw $markup"
    has "|$markup|two.txt14 bytes|caf� red"
    has 'extra/<i>.svg'
    has $' · quiz\n2'
}

@test "a printed student is there once, with all their code, and nothing of a classmate" {
    four_students
    local code
    code="a b $(printf 'wide%.0s ' {1..60}) EDGE"$'\n'$(seq -f 'line %g' 450)
    hands_in Eve "$code" 'd e'
    hands_in Fay "$code" 'd e'
    regrade
    browse key:/ type:eve key:Enter "$(text '#view')" pdf:eve.pdf
    has 'Identical to Fay'
    run -0 pdftotext -layout eve.pdf -
    is "$(grep -c 'Total 6 / 7' <<<"$output") $(grep -c Eve <<<"$output")" '1 1'
    is "$(grep -E '^\W*[0-9]+ +line' <<<"$output" | awk '{ print $NF }')" "$(seq 450)"
    has EDGE
    has 'Has d'
    for unwanted in Ada Ben Chloé Dev Fay dentical Mean; do lacks "$unwanted"; done
}

@test "a hidden step is printed as its score alone" {
    quiz_lab 'one.visibility = hidden'
    hands_in Ada 'a draw' d
    regrade
    browse key:/ key:Enter "$(text '#view')" pdf:ada.pdf
    has 'Has b'
    has plot.svg
    run -0 pdftotext -layout ada.pdf -
    has '1/3' "${output// /}"
    has 'Has e'
    lacks 'Has b'
    lacks plot.svg
}

@test "an uploaded PDF is linked where it lies, and a page that could run is not" {
    quiz_lab
    hands_in Ada a d
    printf '%%PDF\0' | put '../class/Ada/extra/my #1.pdf'
    printf '<script>\0' | put ../class/Ada/extra/page.html
    regrade
    browse key:/ key:Enter "Array.from(document.querySelectorAll('#files a'),
        (each) => decodeURIComponent(each.pathname)).join()"
    run -0 cmp "regrade${output#"$PWD"}" '../class/Ada/extra/my #1.pdf'
}
