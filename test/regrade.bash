# What the suites of `make regrade` share: a quick lab, and invented students.
# shellcheck disable=SC2016 # The checker expands these.

# student FOLDER FIRST SECOND APART: an answer to chain_lab, which gives 5 if FIRST is "right", 3 if
# SECOND is the same as FIRST, and 2 if APART is "right".
student() {
    put "$1/first.txt" "$2"
    put "$1/second.txt" "$3"
    put "$1/apart.txt" "$4"
}

# three_students ADA BEN CY: answers worth 10, 5 and 0 in these folders.
three_students() {
    student "$1" right right right
    student "$2" wrong wrong right
    student "$3" wrong other wrong
}

# chain_class: enters chain_lab, with those three in ../class.
chain_class() {
    three_students class/{ada,ben,cy}
    chain_lab lab
}

regrade() {
    make regrade CLASS=../class "$@"
}

# column NAME [GRADEBOOK]: its cells in order of id, "-" for an empty one. None may hold a comma.
column() {
    { read -r && echo "$REPLY" && sort; } <"${2:-regrade/grades.csv}" |
        awk -F, -v name="$1" '{ sub(/\r$/, "") }
            NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
            { printf "%s%s", (NR > 2 ? " " : ""), ($at == "" ? "-" : $at) }'
}

# counted [STEP=TIMES]...: exactly these checkers ran, so often, since the last call.
counted() {
    touch "$RUNS"
    is "$(sort "$RUNS" | uniq -c | awk '{ print $2 "=" $1 }' | xargs)" "$*" && rm "$RUNS"
}

# hold_up STEP WORD: for an answer that holds WORD, its checker makes $GATE.reached and waits there
# for $GATE.open.
hold_up() {
    put "checks/$1.sh" "if grep -q $2 work/$1.txt; then" 'touch "$GATE.reached"' \
        'for _ in $(seq 600); do [ -e "$GATE.open" ] || sleep 0.05; done; fi' "$(<"checks/$1.sh")"
}

# start_regrade [ARGUMENT]...: in the background, as the process group $JOB, up to the gate.
start_regrade() {
    rm -f "$GATE".*
    setsid env --default-signal make regrade CLASS=../class "$@" >../started.log 2>&1 3>&- &
    JOB=$!
    await test -e "$GATE.reached"
}

# ended STATUS: of that regrade.
ended() {
    local status=0
    wait "$JOB" || status=$?
    is "$status" "$1"
}

# export_entry NUMBER TIME NAME:SID...: adds a submission to ../class, a Gradescope export.
export_entry() {
    local person
    {
        printf 'submission_%s:\n  :submitters:\n' "$1"
        for person in "${@:3}"; do
            printf "  - :name: %s\n    :sid: '%s'\n    :email: %s@example.edu\n" \
                "${person%:*}" "${person#*:}" "${person%:*}"
        done
        printf '  :created_at: %s.000000000 Z\n' "$2"
    } >>../class/submission_metadata.yml
}
