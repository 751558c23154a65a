# What the report's suites share: real regrades of invented students, read in headless Chromium.
# shellcheck disable=SC2016 # the checker's variables and JavaScript's templates
load regrade

# A quiz: each check passes if its word is in the student's file. "crash" breaks the checker.
quiz_lab() {
    new_lab <<END
LAB = quiz
STEPS = one two
one.title = Part one
one.points = 3
one.starts_from = one.txt
one.accepts = extra/*
one.outputs = plot.svg
one.evaluate = sh checks/words.sh one.txt 1 a b c
two.title = Part two
two.points = 4
two.starts_from = two.txt
two.evaluate = sh checks/words.sh two.txt 2 d e
${1-}
END
    put partial/one.txt TODO
    put partial/two.txt 'TODO too'
    put checks/words.sh <<'END'
file=given/$1 worth=$2
shift 2
! grep -q crash "$file" || exit 3
! grep -q draw "$file" || echo '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>' \
    >work/plot.svg
for word; do
    grade-assert that "$worth" "Has $word" --note "saw $(head -c 200 "$file")" -- \
        grep -qw "$word" "$file"
done
exit 0
END
}

# hands_in NAME ONE TWO
hands_in() {
    put "../class/$1/one.txt" "$2"
    put "../class/$1/two.txt" "$3"
}

# regrade [STATUS [SETTING]...]
regrade() {
    run "-${1:-0}" make -j2 regrade CLASS=../class "${@:2}"
    cp regrade/report.html .
}

# exported NUMBER TIME ONE TWO NAME:SID...: a submission in a Gradescope export.
exported() {
    hands_in "submission_$1" "$3" "$4"
    export_entry "$1" "$2" "${@:5}"
}

browse() {
    TZ=America/Los_Angeles LANGUAGE=en_US \
        run -0 python3 "$ROOT/test/tools/browse.py" report.html "$@"
}

# These print actions for browse.
rows() {
    printf %s "Array.from(document.querySelectorAll('$1 tbody tr'), (row) =>
        Array.from(row.cells, (cell) => cell.textContent).join('|')).join('\\n')"
}

text() {
    echo "Array.from(document.querySelectorAll('$1'), (each) => each.textContent).join('|')"
}

# focus SELECTOR [START]: the first whose text or label starts so.
focus() {
    echo "Array.from(document.querySelectorAll('$1'))
        .find((each) => (each.ariaLabel ?? each.textContent).startsWith('${2-}')).focus()"
}

click() {
    echo "$(focus "$@"), document.activeElement.click()"
}

# shows LINE...: the last run printed exactly these.
shows() {
    is "${output-}" "$(printf '%s\n' "$@")"
}

#          a b c  d e  total
# Ada      1 1 1  2 2  7
# Ben      1 1 0  2 2  6
# Chloé    1 0 0  2 0  3
# Dev      1 0 1  0 0  2
grade_four_students() {
    cd "$BATS_FILE_TMPDIR" && quiz_lab ''
    hands_in Ada 'a b c draw' 'd e'
    hands_in Ben 'a b' 'e d'
    hands_in Chloé a d
    hands_in Dev 'a c' none
    regrade 0
}

four_students() {
    cp -R "$BATS_FILE_TMPDIR"/{lab,class} . && cd lab || return
}
