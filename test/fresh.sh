#!/bin/sh
# usage: fresh.sh
# In two minimal Debian roots: the autograder's scripts as Gradescope runs them, and the README's
# two commands on the committed tree. It needs root and this machine's apt sources.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
unset MAKEFLAGS MFLAGS MAKELEVEL
scratch=$(mktemp -d /var/tmp/makegrade-fresh.XXXXXX)
trap 'rm -rf --one-file-system "$scratch"' EXIT
trap 'exit 130' HUP INT TERM

# inside ROOT SCRIPT. The mounts and processes last only as long as the script.
inside() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount --pid --fork sh -ec '
        mount --bind "$1" "$1"
        mount --rbind /dev "$1/dev"
        mount -t proc proc "$1/proc"
        cd "$1" && mkdir -p .outside && pivot_root . .outside && umount -l /.outside
        exec env -i PATH=/usr/sbin:/usr/bin HOME=/root sh -ec "$2"' inside "$1" "$2"
}

echo "== a minimal root"
# shellcheck disable=SC1091 # the system's own file
suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E " $suite(-updates|-security)? main\$" | sort -u >"$scratch/sources.list"
apt-config dump | grep -E '^Acquire::.*Proxy' >"$scratch/proxy.conf" || true
mmdebstrap --quiet --variant=apt --include=ca-certificates,mount --aptopt="$scratch/proxy.conf" \
    "$suite" "$scratch/server" "$scratch/sources.list"
cp /etc/hosts /etc/resolv.conf "$scratch/server/etc"
cp -a "$scratch/server" "$scratch/laptop"

echo "== the autograder"
sh share/copy-lab.sh prng "$scratch/prng"
cp "$scratch"/prng/solution/* "$scratch/prng"
make -s -C "$scratch/prng" submit autograder >/dev/null
server=$scratch/server/autograder
mkdir "$server"
unzip -q "$scratch/prng/autograder.zip" -d "$server/source"
unzip -q "$scratch/prng/submission/submission.zip" -d "$server/submission"
cp "$server/source/run_autograder" "$server"
inside "$scratch/server" 'bash /autograder/source/setup.sh >/setup.log; cd /autograder; ./run_autograder'
"$root/build/bin/grade-show" --min 30 "$server/results/results.json"

echo "== the README's commands"
git archive --prefix=makegrade/ HEAD | tar -x -C "$scratch/laptop/root"
inside "$scratch/laptop" 'cd /root/makegrade; sh share/setup/install-packages.sh make >/dev/null
    make setup demo; make setup test'
