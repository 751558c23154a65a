#!/bin/sh
# usage: make-pages.sh FOLDER PROGRAM...
# Writes the man pages into FOLDER/man1 and its like: each program's from its --help, and two more
# from the guides, so that no fact is written twice.
set -eu
umask 022
here=$(dirname "$0") folder=$1
shift
version=$("$1" --version) date=$(date -r "$here/../doc/changelog.md" +%F)

# page NAME SECTION SUMMARY: standard input is its text. It points to the guides that name it.
page() {
    mkdir -p "$folder/man$2"
    {
        echo ".TH $(echo "$1" | tr '[:lower:]' '[:upper:]') $2 $date \"makegrade ${version##* }\""
        {
            printf '## Name\n%s - %s\n\n' "$1" "$3"
            cat
            printf '\n## See also\nUnder the prefix, share/makegrade/README.md lists the guides.\n'
            (cd "$here/../doc" && grep -lF "$1" -- *.md) | grep -vx changelog.md | xargs |
                sed 's/..*/These name it: &./'
        } | awk -f "$here/to-roff.awk"
    } >"$folder/man$2/$1.$2"
}

for program; do
    help=$("$program" --help)
    description=$(echo "$help" | sed '1,/^$/d')
    page "${program##*/}" 1 "$(echo "$description" | tr '\n' ' ' | sed 's/\. .*//')" <<END
## Synopsis
$(echo "$help" | sed -n '/^$/q; s/^......./    /p')

## Description
$description

## Exit status
Where nothing is said above, 0; a low score is no failure. A fault of usage, the lab or the machine
gives 2.
END
done

guide() {
    echo '## Description' && cat "$here/../doc/$1"
}
guide lab.md | page lab.mk 7 'grade a lab with make'
guide formats.md | page makegrade-formats 5 'check lines, records, results and required files'
