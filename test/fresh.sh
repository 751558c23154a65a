#!/bin/sh
# usage: fresh.sh
# Each in a minimal Debian root of its own: the autograder's scripts as Gradescope runs them; a lab
# with makegrade installed from the .deb, the tarball and a clone; and the README's two commands.
# It needs root and this machine's apt sources. Clones hold the committed tree.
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
        mount --rbind /sys "$1/sys" # slurmd does not start without /sys/fs/cgroup
        mount -t proc proc "$1/proc"
        cd "$1" && mkdir -p .outside && pivot_root . .outside && umount -l /.outside
        exec env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive HOME=/root sh -ec "$2"' inside "$1" "$2"
}

echo "== a minimal root"
# shellcheck disable=SC1091 # the system's own file
suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016 # apt's own placeholders
apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E " $suite(-updates|-security)? main\$" | sort -u >"$scratch/sources.list"
apt-config dump | grep -E '^Acquire::.*Proxy' >"$scratch/proxy.conf" || true
mmdebstrap --quiet --variant=apt --include=ca-certificates,mount --aptopt="$scratch/proxy.conf" \
    "$suite" "$scratch/minimal" "$scratch/sources.list"
cp /etc/hosts /etc/resolv.conf "$scratch/minimal/etc"

# machine: a new root, at $machine.
machine=$scratch/machine
machine() {
    rm -rf --one-file-system "$machine"
    cp -a "$scratch/minimal" "$machine"
}

echo "== the autograder"
machine
build/bin/grade-new prng "$scratch/prng"
cp "$scratch"/prng/solution/* "$scratch/prng"
make -s -C "$scratch/prng" submit autograder >/dev/null
server=$machine/autograder
mkdir "$server"
unzip -q "$scratch/prng/autograder.zip" -d "$server/source"
unzip -q "$scratch/prng/submission/submission.zip" -d "$server/submission"
cp "$server/source/run_autograder" "$server"
inside "$machine" 'bash /autograder/source/setup.sh >/setup.log; cd /autograder; ./run_autograder'
"$root/build/bin/grade-show" --min 30 "$server/results/results.json"

# installed NAME SCRIPT: after SCRIPT, and with its sources gone, a lab elsewhere can do everything.
installed() {
    echo "== installed from $1"
    cp test/fresh-lab.sh "$machine/root"
    inside "$machine" "cd /srv; { $2; } >/install.log; cd /; rm -rf /srv/*; sh /root/fresh-lab.sh"
}
get_make='apt-get -qq update; apt-get -qq install -y --no-install-recommends make'
make -s dist deb >/dev/null

machine
cp build/makegrade_*.deb "$machine/srv"
installed 'the .deb' 'apt-get -qq update; apt-get -qq install -y --no-install-recommends ./*.deb'

machine
cp build/makegrade-*.tar.gz "$machine/srv"
installed 'the tarball' "$get_make; tar -xf *.tar.gz; make -C makegrade-*/ setup install"

machine
git clone -q "file://$root" "$machine/srv/makegrade"
installed 'a clone' "$get_make; make -C makegrade setup install"

echo "== the README's commands"
machine
git clone -q "file://$root" "$machine/srv/makegrade"
inside "$machine" "cd /srv/makegrade; { $get_make; } >/dev/null; make setup demo; make setup test"
