#!/bin/sh
# usage: portable.sh [TRIAL]...
# The trials that need other tools than CI's: make (older and newer), jq (the newest libjq), macos
# (compiled only) and user (the whole suite, built with clang, as an ordinary user; it needs root).
# The tools come from conda-forge, through micromamba, into build/portable.
set -eu
cd "$(dirname "$0")/.."
unset MAKEFLAGS MFLAGS MAKELEVEL
tools=$PWD/build/portable
scratch=$(mktemp -d /tmp/makegrade-portable.XXXXXX)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' HUP INT TERM

# fetch PACKAGE: sets $prefix.
fetch() {
    prefix=$tools/$(echo "$1" | tr '=' -)
    [ -d "$prefix" ] || micromamba create -qy -p "$prefix" -c conda-forge "$1" >/dev/null
}

# built_copy MAKE-ARGUMENT...: enters a copy of the tree, built that way.
built_copy() {
    cp -R .ci .clang-* .flake8 .gitignore .shellcheckrc Makefile README.md bin mk labs gradescope share test \
        "$(mktemp -d "$scratch/XXXXXX")"
    cd "$scratch"/* && make -s -j"$(nproc)" "$@"
}

trial_make() {
    for version in 4.2.1 4.4.1; do
        fetch "make=$version"
        PATH=$prefix/bin:$PATH sh test/run.sh test/lab-*.bats test/selftest.bats test/server.bats \
            test/regrade.bats
    done
}

trial_jq() {
    fetch jq
    "$prefix/bin/jq" --version
    mkdir "$scratch/.libjq"
    cp "$prefix"/lib/lib[jo][qn]*.so* "$scratch/.libjq"
    built_copy CPPFLAGS="-isystem $prefix/include" LDFLAGS="-L$scratch/.libjq -Wl,-rpath,$scratch/.libjq"
    sh test/run.sh test/grade-check.bats test/grade-assert.bats test/grade-merge.bats \
        test/grade-show.bats test/grade-import.bats test/grade-import-gradescope.bats \
        test/grade-env*.bats test/policies.bats
}

# This machine's headers stand in for the libraries' own on a Mac.
trial_macos() {
    fetch zig
    for header in jv.h jq.h zip.h archive.h archive_entry.h sodium.h sodium pcre2.h csv.h yaml.h utf8proc.h \
        libxml2/libxml unicode "$(cc -print-multiarch)/zipconf.h" zipconf.h; do
        [ ! -e "/usr/include/$header" ] || ln -sf "/usr/include/$header" "$scratch"
    done
    for processor in aarch64 x86_64; do
        find bin -name '*.c' ! -path '*/linux/*' -print0 | xargs -0 -n 1 "$prefix/bin/zig" cc \
            -target $processor-macos -std=c11 -D_DARWIN_C_SOURCE -Wall -Werror -Ibin/lib \
            -isystem "$scratch" -o "$scratch/object.o" -c
    done
    echo "everything outside bin/lib/run/linux compiles for macOS"
}

trial_user() {
    built_copy CC=clang CFLAGS='-O2 -g -Werror'
    chmod 755 "$scratch" .
    chown -R nobody: "$scratch"
    setpriv --reuid=nobody --regid=nogroup --clear-groups \
        env -i HOME="$PWD/build" LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin sh test/run.sh
}

[ $# -gt 0 ] || set -- make jq macos user
for trial; do
    echo "== $trial"
    ("trial_$trial")
    find "$scratch" -mindepth 1 -delete
done
