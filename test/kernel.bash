# Shared by the suites that start a kernel.
# shellcheck disable=SC2154  # bats sets $output.
load helpers

# cells FILE: writes a notebook from standard input, in which a line "--" starts a code cell. After
# the dashes may come "markdown", or "locked ID" or "copy ID" for nbgrader's metadata.
cells() {
    jq -Rs '{nbformat: 4, nbformat_minor: 4, metadata: {}, cells: [("\n" + .) | split("\n--")[1:][]
        | (split("\n") | (.[0] | split(" ")) as [$_, $kind, $id] | {
            cell_type: (if $kind == "markdown" then $kind else "code" end), source: .[1:] | join("\n"),
            metadata: (if $id then {nbgrader: {grade_id: $id, grade: false, solution: false,
                locked: ($kind == "locked"), schema_version: 3}} else {} end)})]}' | put "$1"
}

# grade [OPTION]...: work.ipynb against source.ipynb, as a filter.
grade() {
    run -0 --separate-stderr grade-notebook --tests source.ipynb "$@" work.ipynb
}

# grade_source [OPTION]...: the source against itself.
grade_source() {
    cp source.ipynb work.ipynb
    grade "$@"
}

scores() {
    jq -rs 'map(.score // empty) | join(" ")' <<<"$output"
}
