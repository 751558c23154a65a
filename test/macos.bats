# What is for macOS, as far as Linux can try it. No Mac is involved: macos/ imitates libproc, and
# Homebrew is a folder of stand-ins.
# shellcheck disable=SC2016 # the inner shells expand these
load helpers

setup_file() {
    export MACS=$BATS_FILE_TMPDIR/grade-run
    cc -std=c11 -D_GNU_SOURCE -I"$ROOT/bin/lib" -I"$ROOT/test/macos" -isystem /usr/include/libxml2 \
        -ffunction-sections -Wl,--gc-sections -o "$MACS" "$ROOT/test/macos/libproc.c" \
        "$ROOT"/bin/{grade-run.c,lib/{base,run,run/macos}/*.c} -ljq -lutf8proc -lsodium -lm
}

# A program that holds $1 MiB for a minute, and notes its id.
HOLD='import os, sys, time
print(os.getpid(), file=open("ids", "a"), flush=True)
held = b"x" * (int(sys.argv[1]) << 20)
time.sleep(60)'

none_is_left() {
    [ -s ids ]
    is "$(ps -o stat= -p "$(paste -sd , ids)" | grep -v Z)" ""
}

@test "on macOS, a memory hog is stopped while it runs" {
    run -137 "$MACS" --memory 100 -- python3 -c "$HOLD" 150
    has "used more than 100 MiB of memory"
    none_is_left
}

@test "on macOS, memory is summed over an orphan and a process in another session" {
    run -137 "$MACS" --memory 100 -- sh -c \
        '(python3 -c "$0" 60 &); setsid python3 -c "$0" 60 & wait' "$HOLD"
    has "used more than 100 MiB of memory"
    none_is_left
}

@test "on macOS, what a run leaves behind in another session is ended" {
    run -0 "$MACS" -- sh -c 'setsid python3 -c "$0" 1 & until [ -s ids ]; do sleep 0.1; done; sleep 1' "$HOLD"
    none_is_left
}

@test "on macOS, a child that has ended holds no memory" {
    run -0 "$MACS" --memory 100 -- sh -c 'true & exec sleep 0.5'
}

@test "on macOS, processes and the CPU time of short-lived children count" {
    mkdir work
    run -137 env GRADE_STEP="$(step_with '{"processes": 5, "work": "work"}')" "$MACS" -- \
        sh -c 'for i in 1 2 3 4 5 6; do sleep 60 & done; wait'
    has "more than 5 processes"
    run -124 "$MACS" --timeout 0.3 -- sh -c 'while :; do awk "BEGIN { while (i++ < 1e6); }"; done'
    has "ran for more than 0.3 s"
    lacks "asleep"
}

@test "on macOS, a child from before the run is neither counted nor ended" {
    run -0 sh -c 'python3 -c "$0" 60 >/dev/null 2>&1 3>&- & until [ -s ids ]; do sleep 0.1; done
        exec "$1" --memory 30 -- sleep 0.5' "$HOLD" "$MACS"
    lacks Z "$(ps -o stat= -p "$(<ids)")"
    kill "$(<ids)"
}

@test "grade-calls places a call with LLVM's objdump, which is a Mac's" {
    mkdir tools
    ln -s "$(command -v llvm-objdump)" tools/objdump
    put root.c '#include <math.h>' 'double root(double x)' '{' '    return sqrt(x);' '}'
    run -0 env PATH="$PWD/tools:$PATH" grade-calls --points 1 --ban sqrt root.c
    is "$(jq -c '[.score, .note]' <<<"$output")" '[0,"it is used at root.c:4"]'
}

# on_a_mac: enters a copy of the tree, with a Mac's uname and tar and with Homebrew in $BREW.
on_a_mac() {
    BREW=$PWD/homebrew
    put "$BREW/bin/uname" '#!/bin/sh' 'echo Darwin'
    put "$BREW/bin/brew" '#!/bin/sh' "[ \$1 = --prefix ] && echo $BREW || echo \"brewing: \$*\""
    chmod +x "$BREW"/bin/*
    ln -s "$(command -v pkg-config)" "$BREW/bin"
    ln -s "$(command -v bsdtar)" "$BREW/bin/tar"
    for keg in libarchive/libarchive libxml2/libxml-2.0; do
        put "$BREW/opt/${keg%/*}/lib/pkgconfig/${keg#*/}.pc" 'Name: keg' 'Description: keg' 'Version: 1' \
            "Cflags: -I/kegs/${keg%/*}/include" "Libs: -L/kegs/${keg%/*}/lib"
    done
    mkdir tree
    cp -R "$ROOT"/{.ci,.clang-*,.flake8,.gitignore,.shellcheckrc,Makefile,README.md} tree
    cp -R "$ROOT"/{bin,mk,gradescope,share,test} tree
    cd tree || return
    PATH=$BREW/bin:$PATH
}

@test "on macOS, the build looks in Homebrew's prefix and kegs, and takes nothing of Linux's" {
    on_a_mac
    run -0 make -n
    for flag in "-isystem $BREW/include" "-L$BREW/lib" {'-isystem ',-L}/kegs/{libarchive,libxml2} macos/tree.c; do
        has "$flag"
    done
    for absent in run/linux seccomp --as-needed; do lacks "$absent"; done
    run -0 make setup
    has "brewing: install pkgconf jq libarchive libcsv libsodium libxml2 libyaml libzip pcre2 utf8proc"
}

@test "the formula is Ruby, and names the tarball and its digest" {
    on_a_mac
    run -0 make formula
    tarball=$(echo build/makegrade-*.tar.gz)
    run -0 tar -tf "$tarball" "$(basename "$tarball" .tar.gz)/bin/grade-new.c"
    has "url \"file://$PWD/$tarball\"" "$(<build/makegrade.rb)"
    run -0 make formula URL='https://example.invalid/a b?c&d'
    has 'url "https://example.invalid/a%20b?c&d"' "$(<build/makegrade.rb)"
    has "sha256 \"$(sha256sum "$tarball" | cut -c 1-64)\"" "$(<build/makegrade.rb)"
    run -0 ruby -c build/makegrade.rb
}
