# Invented notebooks, for the suites of their sources, labs, leaks and report.
# shellcheck disable=SC2016 # jq's variables

# cells FILE: from standard input, where "--- TYPE [JSON OF MORE MEMBERS]" starts each cell.
cells() {
    jq -Rs '{nbformat: 4, nbformat_minor: 4, metadata: {}, cells: [("\n" + rtrimstr("\n"))
        | split("\n--- ")[1:][] | split("\n") | (.[0] | split(" ")) as $head
        | {cell_type: $head[0], metadata: {}, source: (.[1:] | join("\n"))}
        + if $head[0] == "code" then {outputs: [], execution_count: null} else {} end
        + (($head[1:] | join(" ") | fromjson?) // {})]}' | put "$1"
}

# graded_as ID POINTS FLAG...: a cell's members, as nbgrader's toolbar sets them.
graded_as() {
    jq -cn --arg id "$1" --argjson points "$2" '{metadata: {nbgrader: ({schema_version: 3,
        grade: false, solution: false, locked: false, grade_id: $id, points: $points}
        + ($ARGS.positional | map({(.): true}) | add))}}' --args "${@:3}"
}

# change FILE FILTER [JQ-OPTION]...
change() {
    jq "${@:3}" "$2" "$1" >"$1.new" && mv "$1.new" "$1"
}

# is_valid FILE: for nbformat, which would otherwise repair cell ids with a warning.
is_valid() {
    /usr/bin/python3 -c 'import json, nbformat, sys, warnings
warnings.simplefilter("error")
nbformat.validate(json.load(sys.stdin))' <"$1"
}

TRIPLED='return number + number + number'

# triple_lab [SETTING]...: 2 points of tests, one of them hidden, and 3 by hand.
triple_lab() {
    new_lab < <(printf '%s\n' 'STEPS = ps' 'ps.starts_from = ps.ipynb' \
        'ps.evaluate = grade-notebook ps.ipynb' "$@")
    cells solution/ps.ipynb <<END
--- code
def triple(number):
    # BEGIN SOLUTION
    $TRIPLED
    # END SOLUTION
--- code {"outputs": [{"output_type": "stream", "name": "stdout", "text": "the big one comes to 37037036703"}]}
print("the big one comes to", triple(12345678901))
--- code
# TEST (1 point): Triples two
assert triple(2) == 6
--- code
# TEST (1 point): Triples others
assert triple(0) == 0
# BEGIN HIDDEN TESTS
assert triple(86753091) == 260259273
# END HIDDEN TESTS
--- markdown
<!-- BY HAND (3 points): Say why -->
Adding is the slow way to multiply.
END
}

# answer FILE CODE: triple's body.
answer() {
    change "$1" '.cells[0].source = "def triple(number):\n    " + $code' --arg code "$2"
}

# resave FILE: runs it and saves it in another editor, changing no cell.
resave() {
    change "$1" '.metadata = {colab: {provenance: []}, widgets: {state: {}}} | .nbformat_minor = 0
        | .cells[] |= (del(.id) | .metadata.id = "x" | .source |= ([.] | flatten | add))
        | (.cells[] | select(.cell_type == "code")) += {execution_count: 7,
            outputs: [{output_type: "stream", name: "stdout", text: ["saved output"]}]}
        | .cells += [{cell_type: "code", metadata: {}, source: [], outputs: []}]' --tab
}
