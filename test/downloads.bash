# Invented class downloads, for the suites of grade-split and grade-book.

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
