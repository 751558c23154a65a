#!/bin/sh
# usage: copy-lab.sh NAME FOLDER
# Makes FOLDER a copy of labs/NAME that builds with this checkout and holds nobody's work.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
lab=$root/labs/$1

mkdir "$2"
for part in README.md partial checks hidden solution wrong support; do
    [ ! -e "$lab/$part" ] || cp -R "$lab/$part" "$2"
done
makefile=Makefile
[ ! -e "$lab/GNUmakefile" ] || makefile=GNUmakefile
# Make cannot take a space in the path of lab.mk, so such a checkout is reached by a link.
case $root in *' '*) ln -s "$root" "$2/.checkout" && root=.checkout ;; esac
{
    grep -v '^include .*lab\.mk' "$lab/$makefile"
    printf 'include %s/mk/lab.mk\n' "$root"
} >"$2/$makefile"
