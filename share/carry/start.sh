# shellcheck shell=sh
# Prints the path of lab.mk in the makegrade that this handout carries, which it unpacks on first
# use. If that cannot run here, it says why on standard error.
edition=@EDITION@ system='@SYSTEM@' here=.makegrade/carried

refuse() {
    echo "The programs in this handout $1" >&2
    exit 1
}

use() {
    echo "$1/$edition/share/makegrade/mk/lab.mk"
    exit
}

# Not so on a disk that forbids programs, or after a copy that dropped the execute bits.
is_ready() {
    [ -x "$1/$edition/libexec/makegrade/lab" ]
}

# Beside its place, since two makes may be the first at once.
unpack() {
    mkdir -p "$1" && stage=$(mktemp -d "$1/new.XXXXXX") || return
    if tar -xzof "$here/programs.tar.gz" -C "$stage" &&
        "$stage/$edition/libexec/makegrade/lab" --version && ! is_ready "$1"; then
        rm -rf "${1:?}/$edition"
        mv "$stage/$edition" "$1"
    fi
    rm -rf "$stage"
    is_ready "$1"
}

[ "$(uname -sm)" = "$system" ] || refuse "are for $system, and this is $(uname -sm)."

# Make cannot spell every path, and PATH cannot hold a colon.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/makegrade
case $cache in [!/]* | *[!A-Za-z0-9/._@+-]*) ;; *) set -- "$cache" ;; esac
case $PWD in *:*) ;; *) set -- "$@" "$here/unpacked" ;; esac

for place; do is_ready "$place" && use "$place"; done
for place; do unpack "$place" >/dev/null 2>&1 && use "$place"; done

for tool in tar gzip; do command -v $tool >/dev/null || refuse "need $tool. Install it."; done
tar -tzf "$here/programs.tar.gz" "$edition" >/dev/null 2>&1 || refuse "are damaged. Unzip it again."
refuse "can run neither from this folder nor from $cache. Move the lab to a disk that has room and allows programs."
