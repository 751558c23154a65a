#!/bin/bash
# A class on the workload of cases.sh, and what the class's own programs cost on a large one.
# CLASS_SIZES gives the small, the usual and the large class.
# shellcheck disable=SC2016 # The inner shell expands these.
read -r small usual large <<<"${CLASS_SIZES:-100 1000 10000}"
cases_lab lab 50

# class SIZE: as the folder classSIZE, no two answers the same.
class() {
    local answer number
    answer=$(<answer/sum.c)
    seq -f "class$1/s%.0f" "$1" | xargs mkdir -p
    for ((number = 1; number <= $1; number++)); do
        echo "$answer /* $number */" >"class$1/s$number/sum.c"
    done
    (cd "class$1" && zip -qr "../class$1.zip" .)
}

# seconds COMMAND...: of one run, since a class is its own average.
seconds() {
    local began=${EPOCHREALTIME/[.,]/}
    "$@" >/dev/null || return
    jq -n "(${EPOCHREALTIME/[.,]/} - $began) / 1000 | round / 1000"
}

# quotient LABEL TARGET SECONDS BASELINE-SECONDS [SCALE]
quotient() {
    report "$1" "$(jq -n "$3 / $4 * ${5:-1}")" x "$2" "$3 s against $4 s"
}

bare() {
    printf '%s\0' "$PWD/class$usual"/* |
        xargs -0 -P 2 -n $(((usual + 1) / 2)) ./bare-loop "$PWD/lab/checks" 50
}

regrade() {
    make -j2 -C lab regrade "CLASS=../class$1.zip" "OUT=../out$1"
}

# graded_copy SIZE: copySIZE, a regrade in which everyone has one real student's results.
graded_copy() {
    local model=("out$small"/regrade/graded/*) keys file
    grade-split -o "copy$1/class" "class$1.zip" >/dev/null
    cp "out$small/regrade/lab.json" "copy$1"
    keys=("copy$1"/class/*/)
    keys=("${keys[@]/\/class\//\/graded\/}")
    printf '%seval\0' "${keys[@]}" | xargs -0 mkdir -p
    for file in eval/.results.key results.json eval/sum.json; do
        printf "%s$file\0" "${keys[@]}" |
            xargs -0 -n 500 sh -c 'tee "$@" <"$0" >/dev/null' "${model[0]}/$file"
    done
}

# linear PROGRAM ARGUMENT...: SIZE in an argument stands for the class's.
linear() {
    local most=$((large * 12 / usual / 10))
    ratio "$1, $large / $usual students" $most "${*//SIZE/$usual}" "${*//SIZE/$large}" --runs 3 \
        --prepare "rm -rf split$usual split$large"
    peak_memory "$1, $large students" 200 "${@//SIZE/$large}"
}

for size in "$small" "$usual" "$large"; do class "$size"; done
few=$(seconds regrade "$small")
floor=$(seconds bare)
first=$(seconds regrade "$usual")
again=$(seconds regrade "$usual")
jq -e "[.scores[].total] | add == 10 * $usual" "out$usual/regrade/scores.json" >/dev/null
quotient "$usual students / a bare two-way loop" 1.5 "$first" "$floor"
quotient "nothing changed / the first run" 0.15 "$again" "$first"
quotient "a student of $usual / one of $small" 1.1 "$first" "$few" "$small / $usual"

graded_copy "$usual"
graded_copy "$large"
linear grade-split -o splitSIZE classSIZE.zip
linear grade-book -o grades.csv copySIZE
linear grade-report -o report.html copySIZE
