#!/bin/sh
# usage: install-verilator.sh
# Installs Verilator 5 or later and what it builds with. Debian 11 and Ubuntu 22.04 package version
# 4, so they get the package of their next long-term release, from the same mirror and under the
# same signatures. It is unpacked apart with its own libraries, and the system's stay as they are.
set -eu
home=/usr/local/lib/verilator

sh "$(dirname "$0")/install-packages.sh" verilator g++ make perl python3
verilator --version | grep -q '^Verilator [34]\.' || exit 0

# shellcheck disable=SC1091 # the system's own file
release=$(. /etc/os-release && echo "${VERSION_CODENAME-}")
case $release in
bullseye) newer=bookworm ;;
jammy) newer=noble ;;
*)
    echo "install-verilator: this system's Verilator is older than 5. Choose a newer image" >&2
    exit 2
    ;;
esac
echo "Installing the Verilator of $newer, since that of $release is older than 5"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch" # apt downloads as a user of its own
mkdir -p "$scratch/lists/partial" "$scratch/archives/partial" "$home"
: >"$scratch/status"
# shellcheck disable=SC2016 # apt's own placeholders
apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI) $(COMPONENT)' \
    'Created-By: Packages' | sed -nE "s/^$release (\S+) (main|universe)\$/deb \1 $newer \2/p" |
    sort -u >"$scratch/sources.list"

# To this apt nothing is installed, so it fetches every library that Verilator needs.
newer_apt_get() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$scratch/lists" -o Dir::State::Status="$scratch/status" \
        -o Dir::Cache="$scratch" "$@"
}
newer_apt_get update
newer_apt_get install --yes --download-only --no-install-recommends verilator
for package in "$scratch"/archives/*.deb; do dpkg-deb --extract "$package" "$home"; done

loader=$(find "$home" -type f -name 'ld-linux*')
triplet=$(basename "$(dirname "$loader")")
cat >/usr/local/bin/verilator <<END
#!/bin/sh
export VERILATOR_ROOT=$home/usr/share/verilator
exec $loader --library-path $home/lib/$triplet:$home/usr/lib/$triplet $home/usr/bin/verilator_bin "\$@"
END
chmod 755 /usr/local/bin/verilator
/usr/local/bin/verilator --version
