# For the suites of the filters: making their inputs, and reading what they print.

# check NAME SCORE MAXIMUM [NOTE]: a check line, with the numbers exactly as they are written.
check() {
    printf '{"name": "%s", "score": %s, "max_score": %s, "note": "%s"}\n' "$1" "$2" "$3" "${4-}"
}

# record STEP SCORE MAXIMUM [OPTION]...: writes STEP.json, a record of one check.
record() {
    check Works "$2" "$3" 'look again' | grade-check --step "$1" --points "$3" "${@:4}" >"$1.json"
}

# gives FILTER EXPECTED: jq reads EXPECTED from the last run's standard output.
gives() {
    is "$(jq -cr "$1" <<<"${output-}")" "$2"
}

# refuses MESSAGE COMMAND...: it exits 2, says MESSAGE, and prints no result.
refuses() {
    run -2 --separate-stderr "${@:2}"
    has "$1" "${stderr-}"
    is "${output-}" ''
}

# refuses_bad_records PROGRAM: what no reader of records may accept.
refuses_bad_records() {
    local change size
    record good 1 2
    refuses 'cannot read absent.json' "$1" absent.json
    refuses 'standard input is empty' "$1" </dev/null
    for size in 1 20 100; do
        head -c "$size" good.json >bad.json
        refuses 'bad.json is not valid JSON' "$1" bad.json
        has 'at line'
    done
    for change in '[.]' null 7 '{}' 'del(.step)' '.format = 2' '.title = []' '.status = "fine"' \
        '.status = "error"' '.score = "1"' '.score = 2' '.max_score = -1' '.max_score = infinite' \
        '.checks = {}' '.checks[0] = 1' '.checks[0].max_score = 0' '.notes = 1' '.inputs = []' \
        '.visibility = false'; do
        jq "$change" good.json >bad.json
        refuses 'bad.json: ' "$1" bad.json
    done
    jq '., del(.checks[0].name)' good.json >bad.json
    refuses 'bad.json: JSON value 2: check 1: "name" is missing' "$1" bad.json
    refuses 'pass it through grade-check' "$1" < <(check Works 1 2)
}
