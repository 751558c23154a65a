# Shared by the suites of grade-import.
# shellcheck disable=SC2154  # bats sets $output.

imported() {
    run -0 --separate-stderr grade-import --points 12 "$@"
}

# earns SCORE: the checks give that much, and are worth 12 together.
earns() {
    is "$(jq -sc '[map(.score), map(.max_score) | add * 1000 | round / 1000]' <<<"$output")" \
        "[$1,12]"
}
