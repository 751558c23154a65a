# What a benchmark is written with. run.sh loads it through BASH_ENV.
unset BASH_ENV
MEASUREMENT=$PWD/measurement

# report LABEL VALUE UNIT TARGET [DETAIL]: one row, marked when VALUE is above TARGET.
report() {
    LC_ALL=C awk -v label="$1" -v value="$2" -v unit="$3" -v target="$4" -v detail="${5-}" 'BEGIN {
        printf "  %-44s %7.2f %-2s  target %4s %-2s  %-6s  %s\n", label, value, unit, target, unit,
            (value + 0 <= target + 0 ? "met" : "MISSED"), detail
    }'
}

# ratio LABEL TARGET BASELINE COMMAND [HYPERFINE-OPTION]...
# COMMAND's median time as a multiple of BASELINE's. Both start without a shell. The two are timed
# in turn, $TURNS times if that is set, and the middle ratio counts: a machine drifts.
ratio() {
    local times detail turns=()
    for _ in $(seq "${TURNS:-1}"); do turns+=("$3" "$4"); done
    hyperfine --shell=none --warmup 2 --style none --export-json "$MEASUREMENT" "${@:5}" \
        "${turns[@]}" 2>"$MEASUREMENT.log" || { cat "$MEASUREMENT.log" >&2 && return 1; }
    jq -r 'def ms: . * 1e5 | round / 100; [.results[].median]
        | [.[range(0; length; 2):][:2]] | sort_by(.[1] / .[0]) | .[length / 2 | floor]
        | "\(.[1] / .[0]) \(.[1] | ms) ms against \(.[0] | ms) ms"' "$MEASUREMENT" |
        { read -r times detail && report "$1" "$times" x "$2" "$detail"; }
}

# peak_memory LABEL TARGET-MB COMMAND...: the largest resident size of COMMAND or a child of it.
peak_memory() {
    command time --format %M --output "$MEASUREMENT" "${@:3}" >/dev/null
    report "$1" "$(jq '. * 1024 / 1e6' "$MEASUREMENT")" MB "$2"
}

# solved_lab NAME: enters a copy of a shipped lab in which the solution has been graded.
solved_lab() {
    PATH=/ "$ROOT/build/bin/grade-new" "$1" "$1" >/dev/null
    cd "$1" || return
    cp -R solution/. .
    make submit >/dev/null
}

# added LABEL TARGET-MS BASELINE COMMAND: how much longer COMMAND takes, by medians. The two take
# turns, since a machine drifts by more than the difference.
added() {
    local turns=()
    for _ in {1..21}; do turns+=("$3" "$4"); done
    hyperfine --shell=none --warmup 10 --runs 100 --style none --export-json "$MEASUREMENT" \
        "${turns[@]}" 2>/dev/null
    report "$1" "$(jq '[.results[].median] as $all | [range(0; 42; 2) | $all[. + 1] - $all[.]]
        | sort[10] * 1000' "$MEASUREMENT")" ms "$2"
}

# cases_lab FOLDER COUNT: a lab that compiles sum.c and runs COUNT cases, an answer in answer/, and
# ./bare-loop, which does only the compiling and running.
cases_lab() {
    local number
    mkdir -p "$1/checks" answer
    for ((number = 1; number <= $2; number++)); do
        echo "$number 1" >"$1/checks/$number.in"
        echo $((number + 1)) >"$1/checks/$number.out"
    done
    printf '%s\n' 'STEPS = sum' 'sum.points = 10' 'sum.starts_from = sum.c' \
        "sum.evaluate = grade-cases --build 'gcc -O2 -o sum sum.c' checks -- ./sum" \
        "include $ROOT/mk/lab.mk" >"$1/Makefile"
    printf '%s\n' '#include <stdio.h>' 'int main(void) { int a, b;' \
        '    return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b) < 0; }' >answer/sum.c
    cc -O2 -o bare-loop "$ROOT/test/bench/bare-loop.c"
}
