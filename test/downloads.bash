# Invented class downloads, and regrades of them.

# zip_of ZIP NAME...: each file holds its own name. It takes names that zip(1) would not.
zip_of() {
    python3 -W ignore - "$@" <<'PYTHON'
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as archive:
    for name in sys.argv[2:]:
        archive.writestr(zipfile.ZipInfo(name), "" if name.endswith("/") else name)
PYTHON
}

# submission NUMBER [NAME SID EMAIL]...: adds one to the Gradescope export in download/.
submission() {
    local folder=submission_$1
    shift
    put "download/$folder/main.c" "$folder"
    {
        printf '%s:\n  :submitters:\n' "$folder"
        printf '  - :name: %s\n    :sid: %s\n    :email: %s\n' "$@"
        printf '  :created_at: 2030-01-02 03:04:05.123456000 Z\n  :score: 1.0\n'
    } >>download/submission_metadata.yml
}

# graded DOWNLOAD MARKS...: a regrade with steps of 4 and 6 points. Each member's marks, in the
# roster's order, are "FIRST SECOND [TOTAL]" or "pending"; a step's may be "error". It is of lab1, in
# regrade/, or else of $LAB in $LAB/. $PEOPLE may name a roster file.
graded() {
    local key keys folder=${LAB:-regrade}
    grade-split -o "$folder/class" --roster "${PEOPLE-}" --name "${LAB:-lab1}" "$1" >/dev/null
    put "$folder/lab.json" '{"format": 1, "lab": "'"${LAB:-lab1}"'",
        "steps": [{"name": "build", "points": 4}, {"name": "run", "points": 6}]}'
    keys=$(jq -r '.members[].key' "$folder/class/roster.json")
    for key in $keys; do
        shift
        [[ $1 != pending ]] || continue
        jq -R 'def step($name): {score: (tonumber? // 0), extra_data: {step: $name,
                status: (if . == "error" then . else "graded" end)}};
            split(" ") | .[2] as $total | {tests: [(.[0] | step("build")), (.[1] | step("run"))]}
            | .score = (($total // ([.tests[].score] | add)) | tonumber)' <<<"$1" |
            put "$folder/graded/$key/results.json"
        touch "$folder/graded/$key/done"
        put "$folder/feedback/$key.txt" "For ${key%-*}: $1"
    done
}

book() {
    run "$1" --separate-stderr grade-book "${@:2}"
}

# prints LINE...
prints() {
    is "${output-}" "$(printf '%s\n' "$@")"
}
