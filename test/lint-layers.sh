#!/bin/sh
# usage: lint-layers.sh BIN
# Checks that each folder of BIN/lib includes only the folders beneath it, and that no modules
# include each other in a cycle. A module is a .c and a .h of one name; linux/NAME.c and
# macos/NAME.c are part of NAME.
set -u
cd "$1" || exit 2

may_include() {
    case $1 in
    lib/base/*) echo base ;;
    lib/score/*) echo base score ;;
    lib/run/*) echo base run ;;
    lib/upload/*) echo base upload ;;
    lib/notebook/*) echo base notebook ;;
    lib/checkers/*) echo base score run upload notebook checkers ;;
    lib/platform/*) echo base score run upload platform ;;
    lib/lab/*) echo base score run upload notebook platform lab ;;
    lib/class/*) echo base score upload notebook platform class ;;
    lib/*) ;;
    grade-check.c | grade-merge.c | grade-bundle.c) echo base score run upload checkers platform class ;;
    *) echo base score run upload notebook checkers platform lab class ;;
    esac
}

# One line for each include of one of our headers: FILE HEADER.
includes() {
    grep -r '^# *include ".*/.*"' . | sed 's|^\./\([^:]*\):[^"]*"\([^"]*\)".*|\1 \2|' | sort
}

objections=$(
    find lib -maxdepth 1 -type f | sed 's/$/ belongs in a folder/'
    includes | while read -r file header; do
        case " $(may_include "$file") " in
        *" ${header%%/*} "*) ;;
        *) echo "$file may not include $header" ;;
        esac
    done
    includes | sed 's|^lib/||; s|/linux/|/|g; s|/macos/|/|g; s|\.[ch] | |; s|\.h$||' | { tsort >/dev/null; } 2>&1
)
[ -z "$objections" ] || {
    echo "$objections" >&2
    exit 1
}
