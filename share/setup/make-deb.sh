#!/bin/sh
# usage: make-deb.sh VERSION
# Packs the built checkout as build/makegrade_VERSION_ARCHITECTURE.deb, for this release of Debian
# or Ubuntu.
set -eu
cd "$(dirname "$0")/../.."
umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root=$stage/debian/makegrade
architecture=$(dpkg --print-architecture)
deb=build/makegrade_$1_$architecture.deb

MAKEFLAGS='' make -s install DESTDIR="$root" PREFIX=/usr
strip "$root"/usr/bin/* "$root"/usr/libexec/makegrade/*
gzip -9nr "$root/usr/share/man"
mkdir "$root/DEBIAN" "$root/usr/share/doc"
ln -s ../makegrade/share/doc "$root/usr/share/doc/makegrade"

# dpkg-shlibdeps works only in what looks like a source package.
: >"$stage/debian/control"
libraries=$(cd "$stage" && dpkg-shlibdeps -O "$root"/usr/bin/* "$root"/usr/libexec/makegrade/*)

cat >"$root/DEBIAN/control" <<CONTROL
Package: makegrade
Version: $1
Architecture: $architecture
Maintainer: The makegrade developers
Section: education
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: make, ${libraries#shlibs:Depends=}
Recommends: python3, iverilog, verilator, default-jdk-headless, junit4
Description: grading as part of the build
 Small filters and one shared lab.mk that grade programming labs: on a
 student's machine, on Gradescope, in CI, or for a whole class at once.
CONTROL
dpkg-deb --root-owner-group -Zgzip --build "$root" "$deb" >/dev/null
echo "Created $deb"
