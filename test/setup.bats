#!/usr/bin/env bats
# The scripts of share/setup/. install-packages.sh gets a PATH where the package tools are stand-ins.
# shellcheck disable=SC2016 # the stand-ins' lines are expanded when they run
load helpers

stand_in() {
    put "tools/$1" '#!/bin/sh' "${@:2}"
    chmod +x "tools/$1"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    stand_in id 'echo 0'
    stand_in sudo 'echo sudo >>calls' 'exec "$@"'
    stand_in apt-get 'echo "$DEBIAN_FRONTEND apt-get $*" >>calls'
    stand_in dpkg-query 'case $4 in' \
        'gcc | g++) echo installed ;;' 'removed) echo config-files ;;' \
        'known) echo not-installed ;;' '*) exit 1 ;;' 'esac'
    ln -s "$(command -v env)" "$(command -v grep)" tools/
}

install_packages() {
    PATH=$PWD/tools /bin/sh "$ROOT/share/setup/install-packages.sh" "$@"
}

@test "with nothing missing, setup says nothing and calls neither apt-get nor sudo" {
    stand_in id 'echo 1000'
    run -0 install_packages gcc g++
    is "$output" ""
    [ ! -e calls ]
}

@test "only the missing packages are named and installed, each once, without questions" {
    run -0 install_packages gcc jq removed known jq
    is "$output" "Installing the missing packages: jq removed known"
    run -0 cat calls
    is "${#lines[@]}" 2
    [[ ${lines[0]} == *" update" ]]
    [[ ${lines[1]} == "noninteractive apt-get "*" --yes --no-install-recommends jq removed known" ]]
}

@test "an ordinary user installs through sudo" {
    stand_in id 'echo 1000'
    run -0 install_packages jq
    is "$(grep -c '^sudo$' calls)" 2
    has "noninteractive apt-get" "$(tail -n 1 calls)"
}

@test "an ordinary user without sudo is told what root must run" {
    stand_in id 'echo 1000'
    rm tools/sudo
    run -2 install_packages gcc jq
    has "As root, run: apt-get install jq"
    [ ! -e calls ]
}

@test "a failed update does not stop the installation" {
    stand_in apt-get 'case $* in *update) exit 100 ;; esac' 'echo "$*" >>calls'
    run -0 install_packages jq
    has "install --yes" "$(cat calls)"
}

@test "a failed installation is a fault that names the packages" {
    stand_in apt-get 'case $* in *install*) exit 100 ;; esac'
    run -2 install_packages gcc jq
    has "could not install: jq."
}

@test "a system without apt is told what to install, unless nothing is asked for" {
    rm tools/apt-get
    run -2 install_packages gcc jq
    has "Install your system's equivalents of: gcc jq"
    run -0 install_packages
}

@test "a word that apt-get would take for an option, a removal or a pattern is refused" {
    for word in --purge gcc- 'lib*' 'two words' ''; do
        run -2 install_packages jq "$word"
        has "'$word' is not the name of a package"
    done
    [ ! -e calls ]
}

@test "the real dpkg-query tells an installed package from a missing one" {
    ln -sf "$(command -v dpkg-query)" tools/
    run -0 install_packages dpkg makegrade-no-such-package
    is "$output" "Installing the missing packages: makegrade-no-such-package"
}

# check_image ID VERSION
check_image() {
    put os-release "ID=$1" ${2:+"VERSION_ID=\"$2\""} "PRETTY_NAME=\"$1 $2\""
    run -0 sh "$ROOT/share/setup/check-image.sh" ./os-release
}

@test "a supported image passes in silence" {
    for system in ubuntu:22.04 ubuntu:24.04 debian:11 debian:13 debian:; do
        check_image "${system%:*}" "${system#*:}"
        is "$output" ""
    done
}

@test "any other image is named, with those to choose from" {
    for system in ubuntu:20.04 debian:10 fedora:38 arch:; do
        check_image "${system%:*}" "${system#*:}"
        is "${lines[0]}" "This image is ${system/:/ }, which makegrade does not support."
        has "Ubuntu 22.04 or later"
    done
    run -0 sh "$ROOT/share/setup/check-image.sh" no-such-file
    has "an unknown system"
}
