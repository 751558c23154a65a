# What the suites of grade-unpack share.

# zip_of NAME=CONTENT...: up.zip, with names that zip(1) would not take.
zip_of() {
    /usr/bin/python3 -c 'import sys, zipfile
with zipfile.ZipFile("up.zip", "w", zipfile.ZIP_DEFLATED) as made:
    for entry in sys.argv[1:]:
        name, content = entry.split("=", 1)
        made.writestr(zipfile.ZipInfo(name), content)' "$@"
}
