# Shared by every suite: the programs on PATH, and a scratch folder as the working directory.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$ROOT/build/bin:$PATH
# The suite is itself started by make, whose flags must not reach the labs under test.
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES

# No test may ask a real container engine anything.
export MAKEGRADE_ENGINE=host

# A handout unpacks its programs there.
export XDG_CACHE_HOME=$BATS_RUN_TMPDIR/cache

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Fills build/pypi. Suites run at once, so they take turns.
install_pypi() {
    flock "$ROOT/share/setup/test-pypi.txt" make -s -C "$ROOT" build/pypi
}

# has TEXT [HAYSTACK]: the last run's output, or HAYSTACK, holds TEXT.
has() {
    local haystack=${2-$output${stderr-}}
    [[ $haystack == *"$1"* ]] || { printf 'wanted: %s\nin: %s\n' "$1" "$haystack"; return 1; }
}

# lacks TEXT [HAYSTACK]
lacks() {
    local haystack=${2-$output${stderr-}}
    [[ $haystack != *"$1"* ]] || { printf 'unwanted: %s\nin: %s\n' "$1" "$haystack"; return 1; }
}

# is ACTUAL EXPECTED
is() {
    [[ $1 == "$2" ]] || { printf 'got: %s\nwanted: %s\n' "$1" "$2"; return 1; }
}

# put FILE [LINE]...: writes the lines, or standard input, making the folders.
put() {
    local file=$1
    shift
    mkdir -p "$(dirname "$file")"
    if (($#)); then printf '%s\n' "$@"; else cat; fi >"$file"
}

# step_with JSON: the name of a file of these facts, for GRADE_STEP.
step_with() {
    echo "$1" >"$BATS_TEST_TMPDIR/step.json"
    echo "$BATS_TEST_TMPDIR/step.json"
}

# new_lab [FOLDER]: enters a new lab whose settings come from standard input.
new_lab() {
    mkdir -p "${1:-lab}" && cd "${1:-lab}" || return
    { cat; echo "include $ROOT/mk/lab.mk"; } >Makefile
}

# copy_lab NAME: enters a copy of a shipped lab or starter, which finds the checkout whatever PATH is.
copy_lab() {
    PATH=/ "$ROOT/build/bin/grade-new" "$1" "$1" >/dev/null && cd "$1" || return
}
