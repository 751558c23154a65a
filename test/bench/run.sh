#!/bin/sh
# usage: run.sh [NAME]...
# Runs test/bench/NAME.sh, or every benchmark there, each in an empty scratch folder with the
# programs on PATH, $ROOT naming the checkout and the functions of measure.bash defined.
# A missed target is marked but is no failure: only a benchmark that cannot run is.
set -u
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES

here=$(cd "$(dirname "$0")" && pwd)
ROOT=${here%/test/bench}
PATH=$ROOT/build/bin:$PATH
export ROOT
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' HUP INT TERM

all=$(for file in "$here"/*.sh; do basename "$file" .sh; done | grep -vx run | xargs)
for name; do
    case " $all " in
    *" $name "*) ;;
    *) echo "bench: there is no benchmark '$name'; choose from: $all" >&2 && exit 2 ;;
    esac
done

status=0
chosen=$*
for name in ${chosen:-$all}; do
    echo "$name"
    folder=$(mktemp -d "$scratch/XXXXXX") || exit 2
    (cd "$folder" && BASH_ENV=$here/measure.bash bash -euo pipefail "$here/$name.sh") || {
        echo "bench: $name did not run to its end" >&2
        status=1
    }
done
exit "$status"
