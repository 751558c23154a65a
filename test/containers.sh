#!/bin/sh
# usage: containers.sh [FILE.bats]...
# Runs the given suites, or all of containers/, in real Docker containers. It needs root, an engine
# that answers, and this machine's apt sources. Images are kept for the next run, under tags that
# change with their packages. The last line is "N passed, N failed".
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d /var/tmp/makegrade-containers.XXXXXX)
trap 'rm -rf --one-file-system "$scratch"' EXIT
trap 'exit 130' HUP INT TERM

# shellcheck disable=SC1091 # the system's own file
. /etc/os-release
# The oldest release that the autograder supports, which packages Verilator 4.
if [ "$ID" = ubuntu ]; then oldest=jammy; else oldest=bullseye; fi

# shellcheck disable=SC2016 # apt's own placeholders
apt-get indextargets --no-release-info --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' | grep -E " $VERSION_CODENAME(-updates|-security)? (main|universe)\$" |
    sort -u >"$scratch/sources"
apt-config dump | grep -E '^Acquire::(.*Proxy|Check-)' >"$scratch/apt.conf" || true
echo 'Acquire::Languages "none";' >>"$scratch/apt.conf"

# image RELEASE LIST...: the tag of an image with the listed packages, which is built if missing.
image() {
    release=$1
    shift
    packages=$(sort -u "$@" | xargs)
    tag=makegrade-server:$release-$(echo "$packages" | cksum | cut -d ' ' -f 1)
    if ! docker image inspect "$tag" >/dev/null 2>&1; then
        echo "Building $tag" >&2
        tar=$(mktemp "$scratch/XXXXXX.tar")
        # Debian 11's security index outlives some of the files that it lists.
        sed "s/ $VERSION_CODENAME/ $release/; / bullseye-security /d" "$scratch/sources" |
            mmdebstrap --quiet --variant=apt --include="$packages" --aptopt="$scratch/apt.conf" \
                --dpkgopt=force-unsafe-io --skip=cleanup/apt/lists "$release" "$tar" - >&2 || return
        docker import "$tar" "$tag" >/dev/null || return
    fi
    echo "$tag"
}

docker version >/dev/null
build=$root/share/setup/build.txt
image "$VERSION_CODENAME" "$build" "$root/test/containers/tools.txt" >"$scratch/tools" &
SERVER_IMAGE=$(image "$VERSION_CODENAME" "$build")
OLDEST_IMAGE=$(image "$oldest" "$build")
STUDENT_IMAGE=$(image "$oldest" "$root/test/containers/student.txt")
wait $!
TOOLS_IMAGE=$(cat "$scratch/tools")
export SERVER_IMAGE OLDEST_IMAGE STUDENT_IMAGE TOOLS_IMAGE

[ $# -gt 0 ] || set -- "$root"/test/containers/*.bats
sh "$root/test/run.sh" "$@"
