# A stand-in for Gradescope's folder, at $SERVER, made from the real autograder.zip.

# unpack_autograder [MAKE-ARGUMENT]...: from the lab in the current folder.
unpack_autograder() {
    make -s autograder "$@" >/dev/null
    SERVER=$(mktemp -d "${HERE:-$BATS_TEST_TMPDIR}/server.XXXXXX")
    chmod 755 "$SERVER"
    RESULTS=$SERVER/results/results.json
    unzip -q autograder.zip -d "$SERVER/source"
    cp "$SERVER/source/run_autograder" "$SERVER"
}

# The checkout's objects spare setup.sh the compiling, which one test and test-fresh cover.
lend_objects() {
    mkdir "$SERVER/source/makegrade/build"
    cp -a "$ROOT"/build/{obj,bin,libexec,modules.a,filters.h} "$SERVER/source/makegrade/build"
}

on_server() {
    if [[ -n ${MACHINE-} ]]; then
        there env AUTOGRADER_ROOT="$SERVER" "$@"
    else
        AUTOGRADER_ROOT=$SERVER "$@"
    fi
}

start_server() {
    unpack_autograder "$@"
    lend_objects
    on_server bash "$SERVER/source/setup.sh"
}

# upload ZIP-OR-FOLDER: grades it as Gradescope would, which unzips it and drops its modes.
upload() {
    rm -rf "$SERVER/submission" "$SERVER/results"
    mkdir "$SERVER/submission" "$SERVER/results"
    if [[ -d $1 ]]; then cp -R "$1/." "$SERVER/submission"; else unzip -q "$1" -d "$SERVER/submission"; fi
    find "$SERVER/submission" -type f -exec chmod 644 {} +
    on_server "$SERVER/run_autograder"
}

# result FILTER
result() {
    jq -cr "$1" "$RESULTS"
}

# two_step_lab [SETTING]...: a.txt and b.txt must say "right", for 4 and 6 points.
two_step_lab() {
    new_lab <<E2
STEPS = a b
a.title = First
a.points = 4
a.starts_from = a.txt
a.outputs = out/a.copy
a.evaluate = cp work/a.txt work/out/a.copy; grade-assert that 4 'a is right' -- grep -qx right work/a.txt
b.title = Second
b.points = 6
b.starts_from = b.txt
b.evaluate = grade-assert that 6 'b is right' -- grep -qx right work/b.txt
$(printf '%s\n' "$@")
E2
    put solution/a.txt right
    put solution/b.txt right
}
