#!/usr/bin/env bats
# A lab's own files, as editors really save them.
# shellcheck disable=SC2016 # Make or the checker expands these.

load helpers
load lab

@test "a Makefile and a checker saved with Windows line ends work" {
    one_step
    sed -i 's/$/\r/' Makefile checks/a.sh
    run -0 make
    has "TOTAL 10/10"
}

@test "a shell checker with Windows line ends works under any name, and its data stays as it is" {
    one_step 'a.evaluate = bash -e ./checks/run checks/data' 'a.uses = checks/library.bash'
    printf '#!/bin/sh\r\n' >checks/data
    put checks/library.bash $'size=11\r'
    printf '\xef\xbb\xbf' >checks/run
    printf '%s\r\n' '. checks/library.bash' "$(scores_if 'test $(wc -c <"$1") = "$size"')" >>checks/run
    run -0 make
    has "TOTAL 10/10"
}

@test "a byte-order mark, trailing blanks and no final newline change nothing in a lab" {
    one_step 'a.visibility = visible' 'a.network = no'
    local file
    for file in Makefile checks/a.sh; do
        printf '\xef\xbb\xbf%s' "$(sed 's/$/ \t/' "$file")" >saved
        mv saved "$file"
    done
    run -0 make submit handout
    has "TOTAL 10/10"
}

@test "a no-break space is named where it breaks a setting, and kept in a title" {
    local space=$'\xc2\xa0'
    one_step "a.title = Part${space}1"
    run -0 make
    has "Part${space}1: 10/10"
    run -2 make "a.starts_from=a.txt${space}b.txt"
    has "a.starts_from: its line holds a no-break space"
    set_up "a.points$space= 10"
    run -2 make
    has "a.points: its line holds a no-break space"
}

@test "a checker that ends before its first check is not blamed on the points" {
    one_step
    checker a 'exit 1'
    run -2 make
    has "The checker reported no check"
    lacks "Change one or the other"
}
