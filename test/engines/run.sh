#!/bin/sh
# usage: run.sh [FILE.bats]...
# Runs the given suites, or all in this folder, on real Docker and real podman. It needs root, a
# Docker that answers, and this machine's apt sources. The last line is "N passed, N failed".
set -eu
here=$(dirname "$0")
packages=gcc,libc6-dev,python3-minimal,python-is-python3
# shellcheck disable=SC1091 # the system's own file
suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
export TEST_IMAGE
TEST_IMAGE=localhost/makegrade-test:$suite-$(echo "$packages" | cksum | cut -d ' ' -f 1)

scratch=$(mktemp -d /var/tmp/makegrade-engines.XXXXXX)
trap 'rm -rf --one-file-system "$scratch"' EXIT
trap 'exit 130' HUP INT TERM

build_root() {
    sh "$here/../../share/setup/install-packages.sh" mmdebstrap
    # shellcheck disable=SC2016 # apt's own placeholders
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        grep -E " $suite(-updates|-security)? main\$" | sort -u >"$scratch/sources.list"
    apt-config dump | grep -E '^Acquire::.*Proxy' >"$scratch/proxy.conf" || true
    mmdebstrap --quiet --variant=essential --include="$packages" --aptopt="$scratch/proxy.conf" \
        "$suite" "$scratch/root.tar" "$scratch/sources.list"
}

docker version >/dev/null
command -v podman >/dev/null || sh "$here/../../share/setup/install-packages.sh" podman
for engine in docker podman; do
    if ! "$engine" image inspect "$TEST_IMAGE" >/dev/null 2>&1; then
        [ -f "$scratch/root.tar" ] || build_root
        "$engine" import --change 'ENV PATH=/usr/sbin:/usr/bin' "$scratch/root.tar" "$TEST_IMAGE" >/dev/null
    fi
done

[ $# -gt 0 ] || set -- "$here"/*.bats
sh "$here/../run.sh" "$@"
