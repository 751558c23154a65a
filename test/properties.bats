#!/usr/bin/env bats
# What must hold for any input, tried on random ones. SEED and ROUNDS choose others, and more.
# shellcheck disable=SC2016 # Make or the checker expands these.

load helpers
load lab

state=${SEED:-1}
ROUNDS=${ROUNDS:-20}

# roll SIDES: sets $rolled from 0 to SIDES - 1. $RANDOM's sequence differs between versions of bash.
roll() {
    state=$((state * 48271 % 2147483647))
    rolled=$((state % $1))
}

# pick WORD...: sets $picked.
pick() {
    roll $#
    shift "$rolled"
    picked=$1
}

# decimal THOUSANDTHS
decimal() {
    printf '%d.%03d' $(($1 / 1000)) $(($1 % 1000))
}

# roll_worth: sets $worth, in thousandths, of any magnitude up to 1000 points.
roll_worth() {
    pick 10 1000 20000 1000000
    roll "$picked"
    worth=$((rolled + 1))
}

THOUSANDTHS='def thousandths: . * 1000 | round;'

# adds_up RECORD WORTH ALL-PASSED: the checks make up both totals, and only no miss is full marks.
adds_up() {
    jq -e --argjson worth "$2" --argjson full "$3" "$THOUSANDTHS"'
        (.score | thousandths) as $score
        | ([.checks[].max_score | thousandths] | add) == $worth
          and ([.checks[].score | thousandths] | add) == $score
          and ($score == $worth) == $full' <<<"$1" || { echo "$1" && return 1; }
}

@test "points split by any weights add up exactly, and any miss costs full marks" {
    local round test count full result
    for ((round = 0; round < ROUNDS; round++)); do
        roll_worth
        roll 12
        count=$((rolled + 1)) full=true
        echo "1..$count" >report
        for ((test = 1; test <= count; test++)); do
            pick 1 1 3 7 0.001 0.3 2.5 1000
            echo "$picked t$test"
            roll $((2 * count))
            if ((rolled)); then result=ok; else result='not ok' full=false; fi
            echo "$result $test - t$test" >>report
        done >weights
        grade-import --points "$(decimal "$worth")" --weights weights report >lines
        run -0 grade-check --step a --points "$(decimal "$worth")" <lines
        adds_up "$output" "$worth" "$full"
    done
}

@test "any fractions of any points earn what whole-number arithmetic says" {
    local round parts total earned
    for ((round = 0; round < ROUNDS; round++)); do
        total=0 earned=0
        for _ in 1 2 3; do
            roll_worth
            pick 2 3 7 10 100 999
            parts=$picked
            roll $((parts + 1))
            total=$((total + worth)) earned=$((earned + worth * rolled / parts))
            grade-assert fraction "$rolled/$parts" "$(decimal "$worth")" part
        done >lines
        run -0 grade-check --step a --points "$(decimal "$total")" <lines
        is "$(jq "$THOUSANDTHS .score | thousandths" <<<"$output")" "$earned"
    done
}

@test "merging keeps the records' order and total under any permutation" {
    local round step at total=0 steps=(a b c d e f g)
    for step in "${steps[@]}"; do
        roll_worth
        roll "$worth"
        total=$((total + rolled))
        grade-assert fraction "$rolled/$worth" "$(decimal "$worth")" part |
            grade-check --step "$step" --points "$(decimal "$worth")" >"$step.json"
    done
    grade-merge "${steps[@]/%/.json}" >first
    is "$(jq ".score == $(decimal "$total")" first)" true
    for ((round = 0; round < ROUNDS; round++)); do
        for at in "${!steps[@]}"; do
            roll $((at + 1))
            step=${steps[at]}
            steps[at]=${steps[rolled]}
            steps[rolled]=$step
        done
        run -0 grade-merge "${steps[@]/%/.json}"
        is "$(jq -r --slurpfile first first '
            def entries: [.score, (.tests | sort_by(.name)[] | del(.number))];
            select(entries == ($first[0] | entries)) | [.tests[].name] | join(" ")' <<<"$output")" \
            "${steps[*]}"
    done
}

SOURCES=(first.txt second.txt apart.txt notes/x.txt notes/y.txt data.txt)
PRODUCTS=(out/word.txt eval/first.json eval/second.json eval/apart.json
    submission/submission.zip submission/submitted_results.json)

edit_source() {
    pick "${SOURCES[@]}" partial/first.txt
    local file=$picked
    pick right right wrong TODO $'right\nand more'
    # An edit may keep both the size and the time.
    put "$file.new" "$picked"
    [[ ! -e $file ]] || touch -r "$file" "$file.new"
    mv "$file.new" "$file"
}

edit_checker() {
    pick first second apart
    local step=$picked
    roll 3
    sed -i '/note version/d' "checks/$step.sh"
    echo "grade-assert note version$rolled" >>"checks/$step.sh"
}

edit_setting() {
    pick first.points=1 first.points=5 second.extra=1 second.extra= apart.title=Other apart.title= \
        apart.accepts= 'apart.accepts=notes/*.txt' first.visibility=visible LAB=chain LAB=other \
        'STEPS=apart first second' 'STEPS=first second apart' BUNDLE= \
        'BUNDLE=first.txt second.txt apart.txt data.txt'
    set_up "$picked"
}

edit_product() {
    pick "${PRODUCTS[@]}"
    [[ ! -e $picked ]] || sed -i 's/right/wrong/; s/"score": [0-9]/"score": 1/; $s/$/ /' "$picked"
}

edit_presence() {
    pick "${PRODUCTS[@]}" eval out submission first.txt notes/x.txt notes
    rm -rf "$picked"
}

edit_mode() {
    pick "${SOURCES[@]}" out/word.txt checks/first.sh
    if [[ -x $picked ]]; then chmod -x "$picked"; elif [[ -e $picked ]]; then chmod +x "$picked"; fi
}

edit_time() {
    pick 200101010000 209901010000
    local time=$picked
    pick "${SOURCES[@]}" "${PRODUCTS[@]}" Makefile
    touch -c -t "$time" "$picked"
}

# An earlier build's product comes back, as from a backup or version control.
edit_history() {
    pick "${PRODUCTS[@]}"
    mkdir -p "$(dirname "$picked")"
    cp "../earlier/$picked" "$picked"
}

@test "after any sequence of edits, an incremental build equals a clean one" {
    local round
    chain_lab lab
    set_up 'second.consumes += data.txt' 'apart.accepts = notes/*.txt'
    echo 'grade-assert note "$(cat work/data.txt; find work -type f -perm -u+x | sort)"' \
        >>checks/second.sh
    put data.txt right
    run -0 make
    cp -R . ../earlier
    for ((round = 0; round < ROUNDS; round++)); do
        roll 3
        for _ in $(seq $((rolled + 1))); do
            pick source source checker setting product presence mode time history
            echo -n "round $round, $picked: "
            "edit_$picked"
            echo "$picked"
        done
        rm -rf ../clean
        mkdir ../clean
        tar -c --exclude=./eval --exclude=./out --exclude=./submission . | tar -xm -C ../clean
        run -0 make -C ../clean
        run -0 make
        is "$(cksum "${PRODUCTS[@]}")" "$(cd ../clean && cksum "${PRODUCTS[@]}")"
    done
}
