load helpers

# each_program TEST: calls TEST with each program's name and the status of its faults.
each_program() {
    local program
    for program in "$ROOT"/build/bin/*; do
        program=${program##*/}
        echo "trying $program"
        if [[ $program == grade-run ]]; then "$1" "$program" 125; else "$1" "$program" 2; fi
    done
}

explains_itself() {
    run -0 --separate-stderr "$1" --help
    has "usage: $1" "${lines[0]}"
    is "${stderr-}" ''
}

tells_its_version() {
    run -0 "$1" --version
    is "$output" "$1 (makegrade) $(grade-config --version | grep -Eo '[0-9]+\.[0-9]+\.[0-9]+$')"
}

refuses_unknown_option() {
    run "-$2" --separate-stderr "$1" --no-such-option </dev/null
    has "$1: unknown option --no-such-option"$'\nusage: ' "${stderr-}"
    is "$output" ''
}

to_full_disk() {
    "$@" >/dev/full
}

fails_to_write() {
    run "-$2" to_full_disk "$1" --help
    has 'cannot write to standard output'
}

@test "every program takes --help" {
    each_program explains_itself
}

@test "every program takes --version" {
    each_program tells_its_version
}

@test "every program refuses an unknown option" {
    each_program refuses_unknown_option
}

@test "every program fails on a full standard output" {
    each_program fails_to_write
}

@test "a result that cannot be written is a fault, whatever the answer was" {
    grade-assert zero 1 Works no >checks
    grade-check --step a --points 1 <checks >a.json
    run -2 to_full_disk grade-assert that 1 Works -- false
    run -2 to_full_disk grade-check --step a --points 1 <checks
    run -2 to_full_disk grade-merge a.json
    run -2 to_full_disk grade-bundle -o - a.json
    for format in text markdown junit; do
        run -2 to_full_disk grade-show --format "$format" --min 1 a.json
        has 'No space left'
    done
}
