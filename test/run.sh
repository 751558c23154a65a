#!/bin/sh
# usage: run.sh [FILE.bats]...
# Runs the given suites, or all of them, one on each core. A test that is skipped, or announced
# and never reported, counts as failed. The last line is "N passed, N failed".
set -u

[ $# -gt 0 ] || set -- "$(dirname "$0")"/*.bats

run_bats() {
    # Within a file, bats waits for a free core by sleeping a whole second at a time.
    [ "$(nproc)" = 1 ] || set -- --jobs "$(nproc)" --no-parallelize-within-files "$@"
    bats --tap --print-output-on-failure "$@" 2>&1 </dev/null || echo "Bail out! bats exited $?"
}

tally() {
    planned=0 passed=0 failed=0 bailed=false
    while IFS= read -r line; do
        case $line in
        1..*) planned=${line#1..} ;;
        'not ok '* | 'ok '*' # skip' | 'ok '*' # skip '*) failed=$((failed + 1)) ;;
        'ok '*) passed=$((passed + 1)) ;;
        'Bail out!'*) bailed=true ;;
        esac
        printf '%s\n' "$line"
    done
    [ $((passed + failed)) -ge "$planned" ] || failed=$((planned - passed))
    if [ "$failed" = 0 ] && { $bailed || [ "$passed" = 0 ]; }; then failed=1; fi
    echo "$passed passed, $failed failed"
    [ "$failed" = 0 ]
}

run_bats "$@" | tally
