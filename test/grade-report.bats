#!/usr/bin/env bats
# The page as a file: its bounds, its policy, and how it is written.
# shellcheck disable=SC2016 # the checker's variables and JavaScript's templates
load helpers
load report

setup_file() {
    grade_four_students
}

@test "the page's policy refuses any script but its own, and anything from outside" {
    four_students
    sed -i 's|<main>|&<script>document.body.id = "ran"</script><img src="other.png">|' report.html
    run -1 python3 "$ROOT/test/tools/browse.py" report.html '`[${document.body.id}]`'
    has '[]' "${lines[0]}"
    has script-src
    has img-src
}

@test "what is too large, too many or not text is left out, and the page says so" {
    quiz_lab
    hands_in Ada a d
    hands_in Ben b d
    seq 20000 | put ../class/Ada/extra/long.txt
    head -c 1100000 /dev/zero >../class/Ada/extra/huge.png
    printf 'a\0b' >../class/Ada/extra/data.bin
    for number in {1..41}; do put "../class/Ben/extra/$number" "$number"; done
    regrade
    browse "$(text '#omissions li')" key:/ key:Enter "$(text '#view')"
    has '1 file, past the first 64 KiB|1 file, left out as a picture over 1024 KiB|'
    has "1 file, left out as neither text nor a picture|3 files, past a student's first 40"
    has /eval/.upload/extra/huge.png
    has $'\n12000\n'
    lacks $'\n19999\n'
}

@test "content that many students share is stored once" {
    four_students
    hands_in Eve 'a shared answer' 'a shared answer'
    hands_in Fay 'a shared answer' d
    regrade
    is "$(grep -c '>"a shared answer"<' report.html)" 1
}

@test "2,000 students with too much to embed share the room, and the table stays one page long" {
    four_students
    python3 "$ROOT/test/tools/enlarge.py" regrade large 2000 30000
    run -0 grade-report -o report.html large
    (($(wc -c <report.html) < 100 * 1024 * 1024))
    browse "document.querySelectorAll('#students tbody tr').length" \
        "$(focus '#students .controls button' Next)" key:Enter "$(text '#students [role=status]')" \
        key:/ 'type:student 1999' key:Enter "$(text '#student-name')" \
        "$(text '#omissions li')" "$(text '#view')"
    has $'50\n51–100 of 2000\nStudent 1999\n'
    has 'files, left out for lack of room'
    has 's1999 one.txt'
    rm -r large report.html
}

@test "the same regrade gives the same page, on standard output or from an installed copy" {
    four_students
    run -0 grade-report -o report.html
    make -s -C "$ROOT" install PREFIX="$BATS_TEST_TMPDIR/prefix"
    "$BATS_TEST_TMPDIR/prefix/bin/grade-report" regrade >again.html
    run -0 cmp report.html again.html
}

@test "a device or stream named for the page is written to, not replaced" {
    four_students
    run -0 grade-report -o report.html
    ln -s /dev/null nowhere
    run -0 grade-report -o nowhere regrade
    [[ -L nowhere ]]
    grade-report -o /dev/fd/7 regrade 7>again.html
    run -0 cmp report.html again.html
}

@test "a damaged record is named, and the earlier page is kept whole" {
    four_students
    cp report.html before.html
    echo '{' | tee regrade/graded/dev-*/eval/two.json
    run -2 grade-report -o report.html
    has 'eval/two.json is not valid JSON'
    run -0 cmp report.html before.html
    is "$(find . -name '.makegrade-*')" ''
}

@test "a folder that is no regrade, or two folders, are refused" {
    run -2 grade-report
    has "regrade is not a regrade's folder"
    run -2 grade-report a b
    has 'usage: grade-report'
}
