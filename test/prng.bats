#!/usr/bin/env bats
# labs/prng, graded with the real Python, matplotlib and Icarus Verilog. The scores of its wrong
# answers, templates and unparsable files are for labs.bats.
# shellcheck disable=SC2016 # SystemVerilog's system tasks begin with a dollar
load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    copy_lab prng
    cp solution/* .
    make submit >../first-run.log 2>&1 || { cat ../first-run.log && return 1; }
}

# Each test starts from a graded solution, so that only the steps it spoils have to run.
setup() {
    cp -R "$BATS_FILE_TMPDIR/prng" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR/prng" || return
}

# scores STEP SCORE...: `make STEP` succeeds, and the step's checks get these scores.
scores() {
    run -0 make "$1"
    is "$(jq -r '[.status, .checks[].score] | join(" ")' "eval/$1.json")" "graded ${*:2}"
}

# edit FILE SED-SCRIPT: the solution's FILE with a change, which must change something.
edit() {
    sed "$2" "solution/$1" >"$1"
    ! cmp -s "$1" "solution/$1"
}

model_returns() {
    put prng_model.py 'def lfsr_stream(seed, nsamp):' "    return $1"
    [[ $1 != np.* ]] || echo 'import numpy as np' >>prng_model.py
}

@test "an untouched lab is three steps not started, 0/30, and still gives a zip" {
    mkdir fresh && cd fresh && copy_lab prng
    run -0 make
    is "$(grep -c 'not started' <<<"$output")" 3
    has "TOTAL 0/30"
    [ -s submission/submission.zip ]
    for file in solution/*; do grade-redact "$file" | cmp - "${file#solution/}"; done
}

@test "the solution gets 30/30 and a flat zip of six files and the results" {
    run -0 make submit
    has "TOTAL 30/30"
    is "$(jq -c '.notes[]' eval/{pysim,pyeval,svsim}.json)" ""
    is "$(unzip -Z1 submission/submission.zip | LC_ALL=C sort | xargs)" "prng_eval.py \
prng_hist.png prng_model.py prng_next.sv prng_py.csv submitted_results.json tb_prng.sv"
    is "$(wc -l <vectors/prng_py.csv) $(head -n 1 vectors/prng_py.csv)" "1001 x"
}

@test "grading again in another folder gives the same zip, byte for byte" {
    run -0 make clean
    run -0 make submit
    cmp submission/submission.zip "$BATS_FILE_TMPDIR/prng/submission/submission.zip"
}

@test "files saved with CRLF line ends and a BOM get full marks" {
    for file in solution/*; do
        edit "${file#solution/}" $'1s/^/\xef\xbb\xbf/; s/$/\r/'
    done
    run -0 make submit
    has "TOTAL 30/30"
}

@test "editing prng_eval.py runs pyeval alone" {
    touch eval/{pysim,pyeval,svsim}/not-run-again
    echo '# a comment' >>prng_eval.py
    run -0 make submit
    has "TOTAL 30/30"
    is "$(echo eval/*/not-run-again)" "eval/pysim/not-run-again eval/svsim/not-run-again"
}

@test "the later templates earn nothing when graded for real after a right model" {
    rm prng_eval.py prng_next.sv tb_prng.sv
    run -0 make pysim
    echo '# begun' >>prng_eval.py
    for file in prng_next.sv tb_prng.sv; do echo '// begun' >>"$file"; done
    scores pyeval 0 0 0 0 0
    scores svsim 0 0
}

@test "one step for each sample loses the correlation points, but none for measuring" {
    cp wrong/one-step/* .
    scores pysim 4 3 3
    has "but README.md has [228, 85, 221, 23]"
    scores pyeval 2 2 2 0 1
    has "lag-1 r is about 0.46"
}

@test "wrong measurements of a good generator lose the measuring points alone" {
    cp wrong/careless-measuring/* .
    scores pyeval 0 0 0 3 1
    has "lag1_correlation([0, 2, 4, 3]) returned 1.000 but should return 0.500"
    has "histogram([100, 101, 130], 8) returned"
    has "Is it blank?"
}

@test "absurd measurements are scored and explained" {
    put prng_eval.py 'def lag1_correlation(samples): return float("nan")' \
        'def histogram(samples, nbins): return [10**5000] * nbins' \
        'def plot_histogram(samples, path): open(path, "w").write(str(samples))'
    scores pyeval 0 0 0 0 0
    has "must return one number, but returned nan"
    has "is not a PNG picture"
}

@test "a model is paid for the range and for not sticking separately" {
    model_returns 'np.arange(nsamp, dtype=float)'
    scores pysim 4 0.768 3
    has "744 values are outside 0 to 255, such as 256"
    model_returns '[min(i, 255) for i in range(nsamp)]'
    scores pysim 4 3 0
    has "samples 300 to 399 hold only 1 different"
}

@test "absurd samples are scored zero" {
    for value in None '[]' '"text"' '[0.5] * nsamp' '[10**5000] * nsamp' '[float("inf")] * nsamp' \
        'np.zeros((nsamp, 2))' 'iter(int, 1)'; do
        model_returns "$value"
        scores pysim 0 0 0
    done
}

@test "a model that puts a folder where the samples go does not break the checker" {
    echo 'import os; os.makedirs("vectors/prng_py.csv/inner")' >>prng_model.py
    scores pysim 4 3 3
    cmp vectors/prng_py.csv "$BATS_FILE_TMPDIR/prng/vectors/prng_py.csv"
}

@test "a compile error is a zero with the compiler's words" {
    edit prng_next.sv 's/assign sample =/assign sample = =/'
    scores svsim 0
    has "prng_next.sv:14: syntax error"
}

@test "a module written with always @* gets full marks" {
    edit prng_next.sv 's/assign next_state/always @* next_state/'
    scores svsim 6 4
}

@test "a testbench is paid for the fraction that matches, and what it prints is shown" {
    edit tb_prng.sv 's|repeat (nsamp)|$display("halving"); repeat (nsamp / 2)|'
    scores svsim 6 2
    has "500 of 1000 samples match; the simulation wrote 500"
    has "halving"
}

@test "two stuck streams that agree earn nothing" {
    model_returns '[0] * nsamp'
    edit prng_next.sv 's/advance(state)/0/'
    scores svsim 0 0
    cmp vectors/prng_py.csv eval/svsim/work/vectors/prng_sv.csv
    has "empty or stuck"
}

@test "two empty streams that agree earn nothing" {
    model_returns '[]'
    edit tb_prng.sv 's/repeat (nsamp)/repeat (0)/'
    scores svsim 0 0
    cmp vectors/prng_py.csv eval/svsim/work/vectors/prng_sv.csv
}

@test "a testbench that copies the Python vectors earns nothing, wherever it finds them" {
    for folder in vectors "$PWD/eval/svsim/given/vectors"; do
        put tb_prng.sv <<END
module tb_prng;
    string vecdir;
    int from, to, found;
    initial begin
        found = \$value\$plusargs("vecdir=%s", vecdir);
        from = \$fopen("$folder/prng_py.csv", "r");
        to = \$fopen({vecdir, "/prng_sv.csv"}, "w");
        if (from) for (int c = \$fgetc(from); c >= 0; c = \$fgetc(from)) \$fwrite(to, "%c", c[7:0]);
    end
endmodule
END
        run -0 make svsim
        jq -e '.checks | .[0].score == 6 and .[1].score < 0.1' eval/svsim.json
    done
    cmp vectors/prng_py.csv eval/svsim/work/vectors/prng_sv.csv
}

@test "a testbench that does the work of a wrong module earns next to nothing" {
    grade-redact solution/prng_next.sv >prng_next.sv
    { cat solution/prng_next.sv solution/tb_prng.sv; } | sed 's/prng_next/private/' >tb_prng.sv
    run -0 make svsim
    cmp vectors/prng_py.csv eval/svsim/work/vectors/prng_sv.csv
    jq -e '.score < 0.1' eval/svsim.json
    has "with a counter in place of prng_next"
}

@test "a testbench that never finishes costs its own check and names the limit" {
    edit tb_prng.sv 's/\$finish;/forever #1;/'
    scores svsim 6 0
    has "ran for more than 2 s"
}

@test "a simulator that is not on PATH is an error record, not a student's zero" {
    mkdir tools
    find /usr/bin/ -maxdepth 1 ! -type d ! -name 'iverilog*' -exec ln -st tools {} +
    echo '// a comment' >>tb_prng.sv
    PATH=$PWD/tools run -2 make svsim
    has iverilog
    is "$(jq -r .status eval/svsim.json)" error
    scores svsim 6 4
}

@test "a Python without the lab's libraries is an error record, not a student's zero" {
    run -2 make pyeval PYTHON='/usr/bin/python3 -S'
    has "this lab needs numpy"
    is "$(jq -r .status eval/pyeval.json)" error
}
