load helpers

# score_on SIM: the checks of prng's hardware step.
score_on() {
    make svsim SIM="$1" >&2 && jq -c '[.checks[].score], .notes' eval/svsim.json | xargs
}

@test "Icarus and Verilator give a right answer full marks, without a note" {
    copy_lab prng
    cp solution/* .
    is "$(score_on icarus)" '[6,4] []'
    is "$(score_on verilator)" '[6,4] []'
}

@test "Icarus and Verilator give a partly right answer the same score" {
    copy_lab prng
    cp solution/* .
    sed -i 's|repeat (nsamp)|repeat (nsamp / 2)|' tb_prng.sv
    is "$(score_on icarus)" '[6,2] []'
    is "$(score_on verilator)" '[6,2] []'
}
