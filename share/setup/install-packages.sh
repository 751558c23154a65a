#!/bin/sh
# usage: install-packages.sh [PACKAGE]...
# Installs those Debian or Ubuntu packages that are missing. When none is, it needs neither root
# nor the network, and prints nothing.
set -euf

die() {
    echo "install-packages: $*" >&2
    exit 2
}

have() {
    command -v "$1" >/dev/null
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_get() {
    # A machine that has just booted is often still running its own unattended upgrade.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
}

is_installed() {
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

[ $# -gt 0 ] || exit 0
if ! have dpkg-query || ! have apt-get; then
    die "only Debian and Ubuntu are set up automatically. Install your system's equivalents of: $*"
fi

missing=
for package; do
    # apt-get would read "-x" as an option, "x-" as "remove x" and "x*" as a pattern.
    case $package in
    '' | [!a-z0-9]* | *- | *[!a-z0-9+.:-]*) die "'$package' is not the name of a package" ;;
    esac
    case "$missing " in *" $package "*) continue ;; esac
    is_installed "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" != 0 ] && ! have sudo; then
    die "packages are missing and there is no sudo. As root, run: apt-get install$missing"
fi

echo "Installing the missing packages:$missing"
# One unreachable third-party source fails the update, though the others may have all we need.
apt_get update || echo "install-packages: apt-get update failed; trying the lists at hand" >&2
# shellcheck disable=SC2086 # a list of names, each checked above
apt_get install --yes --no-install-recommends $missing ||
    die "apt-get could not install:$missing. Its message above says why."
