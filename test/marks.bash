# What the suites of hand marks share.

# essay_class [SETTING]...: one_step's `a`, worth 10, and an essay worth 5. Ada's `a` is right.
essay_class() {
    put class/ada/a.txt right
    put class/ben/a.txt wrong
    put class/ada/essay.md 'By Ada'
    put class/ben/essay.md 'By Ben'
    one_step 'STEPS += essay' 'essay.points = 5' 'essay.starts_from = essay.md' \
        'MARKS = hidden/marks.csv' "$@"
    put essay.md 'By the staff'
}

# marks [ROW]...
marks() {
    put hidden/marks.csv student,step,score,reason "$@"
}

# totals_are TOTALS STATUSES
totals_are() {
    is "$(column total) / $(column status)" "$1 / $2"
}
