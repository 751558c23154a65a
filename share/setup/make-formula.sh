#!/bin/sh
# usage: make-formula.sh VERSION TARBALL [URL]
# Prints Homebrew's formula for TARBALL, which it fetches from URL, or else from where it lies.
set -eu

url=$(printf '%s\n' "${3:-file://$PWD/$2}" | sed 's/ /%20/g; s/"/%22/g; s/#/%23/g; s/[\\&|]/\\&/g')
sum=$(sha256sum "$2" 2>/dev/null || shasum -a 256 "$2")
sed "1d; s|@VERSION@|$1|; s|@SHA256@|${sum%% *}|; s|@URL@|$url|" "$(dirname "$0")/makegrade.rb"
