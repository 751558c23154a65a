#!/bin/sh
# usage: lint.sh [COMPILER-FLAG]...
# Runs every linter over the tree, going on past one that objects. The flags are for clang-tidy.
set -u
cd "$(dirname "$0")/.." || exit 2

# sources FIND-TEST...: our own files, NUL-separated. What lies directly in a lab's folder, or in
# a folder that its build makes, is somebody's work in progress.
sources() {
    for folder in .ci bin mk gradescope share test \
        labs/*/checks labs/*/hidden labs/*/partial labs/*/solution labs/*/support; do
        [ ! -d "$folder" ] || find "$folder" -type f \( "$@" \) -print0
    done
}

lint_c_format() {
    sources -name '*.[ch]' | xargs -0r clang-format --dry-run --Werror
}

lint_c() {
    # Without carets, clang does not announce how many warnings it hid in system headers.
    find bin -name '*.c' -print0 |
        xargs -0r -P "$(nproc)" -I {} clang-tidy --quiet {} -- -fno-caret-diagnostics "$@"
}

lint_layers() {
    sh test/lint-layers.sh bin
}

lint_shell() {
    sources -name '*.sh' -o -name '*.bash' -o -name '*.bats' -o \
        ! -name '*.*' -exec grep -q '^#!.*sh$' {} \; | xargs -0r -P "$(nproc)" -n 8 shellcheck
}

lint_python() {
    sources -name '*.py' | xargs -0r flake8
}

# One run a lab, since the checkers of two labs may share a name.
lint_python_types() {
    for folder in share/python share/calls share/similar labs/*/checks labs/*/hidden; do
        [ -d "$folder" ] || continue
        find "$folder" -name '*.py' -print0 | MYPYPATH=share/python \
            xargs -0r mypy --strict --no-error-summary --cache-dir build/mypy || return
    done
    mypy --strict --no-error-summary --cache-dir build/mypy share/starters/pytest/[cs]*/*.py
}

lint_java_format() {
    sources -name '*.java' | xargs -0r clang-format --dry-run --Werror
}

# One run for the runner, and one for each lab's solution and graders. Debian's jars name others
# that need not exist, hence -path.
lint_java() {
    for part in share/java share/calls share/starters/* labs/*; do
        [ -n "$(find "$part" -name '*.java')" ] || continue
        sources -path "$part/*.java" ! -path '*/partial/*' ! -path '*/wrong/*' \
            ! -name module-info.java \
            ! -path '*/java/lang/*' |
            xargs -0 javac -Xlint:all,-path -Werror -d build/lint-java share/java/Weight.java \
                -cp "$(printf '/usr/share/java/%s.jar:' junit4 hamcrest-core junit-jupiter-engine \
                    junit-jupiter-params junit-platform-launcher)" || return
    done
}

lint_manuals() {
    sh share/man/make-pages.sh build/man build/bin/* && mandoc -Tlint -Wwarning build/man/*/*
}

objections=
for linter in c_format layers c shell python python_types java_format java manuals; do
    echo "lint: $linter"
    "lint_$linter" "$@" || objections="$objections $linter"
done
[ -z "$objections" ] || {
    echo "lint failed:$objections" >&2
    exit 1
}
