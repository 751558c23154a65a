load helpers

# bench STATEMENT...: tb.sv, which runs them and then finishes.
bench() {
    put tb.sv 'module tb;' 'int n, file;' 'string s;' 'initial begin' "$@" \
        "#1 \$finish;" end endmodule
}

doubler() {
    put "$1" 'module twice(input logic [7:0] a, output logic [7:0] y);' "assign y = $2;" endmodule
}

checkers_bench() {
    put "$1" <<'END'
module check;
    logic [7:0] a = 0, y;
    twice judged (.a(a), .y(y));
    initial begin
        #1 a = 21;
        #1 if (y !== 42) $error("twice 21 is not %0d", y);
        $finish;
    end
endmodule
END
}

# tool NAME LINE...: a stand-in, first on PATH.
tool() {
    put "$BATS_TEST_TMPDIR/tools/$1" '#!/bin/sh' "${@:2}"
    chmod +x "$BATS_TEST_TMPDIR/tools/$1"
    PATH=$BATS_TEST_TMPDIR/tools:$PATH
}

# only_with TOOL... -- ARGUMENT...: grade-sim, where PATH has nothing else.
only_with() {
    local folder
    folder=$(mktemp -d "$BATS_TEST_TMPDIR/path.XXXXXX")
    while [[ $1 != -- ]]; do
        ln -s "$(command -v "$1")" "$folder"
        shift
    done
    PATH=$folder "$ROOT/build/bin/grade-sim" "${@:2}"
}

# Each writes its command line to calls, and leaves what Vivado's does.
vivado() {
    local name
    for name in xvlog xelab xsim; do
        tool "$name" "echo $name \"\$*\" >>'$BATS_TEST_TMPDIR/calls'" \
            "mkdir -p xsim.dir; echo new >$name.log" \
            "[ $name != '${1-}' ] || { echo '${2-}'; exit ${3-0}; }"
    done
    mkdir -p work && cd work && bench
}

twice_lab() {
    new_lab <<'END'
STEPS = twice
twice.points = 2
twice.starts_from = twice.sv
twice.evaluate = grade-assert that 2 Doubles -- grade-sim --top check --testbench $(bench) twice.sv
END
    sed -i "1i bench = $1" Makefile
    checkers_bench "$1"
}

@test "a clean run exits 0, takes plusargs and macros, and leaves only the design's files" {
    mkdir work && cd work
    bench "if (\$value\$plusargs(\"name=%s\", s)) \$display(\"hello %s %0d\", s, \`WIDTH);" \
        "file = \$fopen(\"out.txt\", \"w\"); \$fdisplay(file, \"written\");"
    run -0 --separate-stderr grade-sim --top tb --define WIDTH=8 tb.sv '+name=a b'
    is "$output" 'hello a b 8'
    is "${stderr-}" ''
    is "$(cat out.txt)" written
    is "$(ls -A)" $'out.txt\ntb.sv'
}

@test "a compile error exits 1, with the verdict and then the compiler's words" {
    bench 'n = ;'
    run -1 --separate-stderr grade-sim --top tb tb.sv
    has $'the design does not compile\ntb.sv:5: syntax error' "${stderr-}"
    is "$output" ''
}

@test "a top module that the sources lack is a compile error" {
    bench
    run -1 grade-sim --top other tb.sv
    has 'does not compile'
    has other
}

@test "an error, a fatal error and a failed assertion exit 1, even in the middle of a line" {
    for statement in "\$error(\"bad\");" "\$fatal(1, \"bad\");" 'assert (0);'; do
        bench "\$write(\"so far\");" "$statement"
        run -1 --separate-stderr grade-sim --top tb tb.sv
        is "${stderr-}" 'the simulation reported an error'
        has tb.sv:6 "$output"
    done
}

@test "a warning, or the word ERROR in the design's own text, is no failure" {
    bench "\$warning(\"odd\");" "\$display(\"ERROR: count is 0\");"
    run -0 grade-sim --top tb tb.sv
    has odd
}

@test "a stop ends the run as a failure instead of waiting at a prompt" {
    bench "\$stop;"
    run -1 grade-sim --top tb tb.sv
    has "End it with \$finish"
}

@test "an endless simulation is ended by the timeout" {
    bench 'forever #1 n++;'
    run -1 grade-sim --top tb --timeout 0.3 tb.sv
    has 'the simulation ran for more than 0.3 s'
}

@test "sources, headers and testbenches saved on Windows simulate, and keep their bytes" {
    doubler rtl/twice.sv '`DOUBLE'
    sed -i '1i `include "double.svh"' rtl/twice.sv
    put rtl/double.svh "\`define DOUBLE a \\" '+ a'
    checkers_bench check.sv
    sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r/' rtl/* check.sv
    before=$(cksum rtl/* check.sv)
    run -0 grade-sim --top check --testbench check.sv rtl/twice.sv
    is "$(cksum rtl/* check.sv)" "$before"
}

@test "a student's header cannot stand in for the checker's" {
    put checks/limit.svh '`define LIMIT 1'
    put work/limit.svh '`define LIMIT 2'
    (cd checks && bench '`include "limit.svh"' "\$display(\"%0d\", \`LIMIT);")
    cd work
    run -0 grade-sim --top tb --testbench ../checks/tb.sv --testbench ../checks/limit.svh
    is "$output" 1
    is "$(cat limit.svh)" '`define LIMIT 2'
}

# shellcheck disable=SC2016 # SystemVerilog's own dollars
@test "a design cannot pass a testbench by ending the simulation" {
    for ending in '$finish;' 'if (y) $finish(0); else $finish;' '`DONE;' '// no $finish'; do
        put tb.sv '`define DONE $finish' 'module tb; wire y; inv d(y); /* endmodule */' \
            'initial begin #1 if (y !== 1) $error("no $finish");' "$ending" 'end endmodule'
        put inv.sv 'module inv(output y); assign y = 1; endmodule' \
            'module own_test; initial $finish; endmodule'
        run -0 grade-sim --top tb --testbench tb.sv inv.sv
        is "$output" ''
        for cheat in '$finish' '$finish_and_return(0)'; do
            put inv.sv "module inv(output y); initial $cheat; endmodule"
            run -1 grade-sim --top tb --testbench tb.sv inv.sv
            has 'the simulation was ended by the design'
        done
    done
}

# shellcheck disable=SC2016 # SystemVerilog's own dollars
@test "a design cannot pass a testbench by leaving it waiting" {
    for waiting in 'wait (done);' '@(posedge done);'; do
        put tb.sv 'module tb; wire done, y; unit d(done, y);' \
            "initial begin $waiting" 'if (y !== 1) $error; $finish; end endmodule'
        put unit.sv 'module unit(output reg done, y); initial begin y = 1; #5 done = 1; end endmodule'
        run -0 grade-sim --top tb --testbench tb.sv unit.sv
        put unit.sv 'module unit(output done, y); endmodule'
        run -1 grade-sim --top tb --testbench tb.sv unit.sv
        is "$output" 'the simulation stalled: the testbench was still waiting for a signal'
    done
    sed -i 's/$finish;//' tb.sv
    run -2 grade-sim --top tb --testbench tb.sv unit.sv
    has 'End it with $finish'
}

@test "confined, neither the compiler nor the simulation reads outside the folder" {
    put secret.svh "\$display(\"leaked\");"
    chmod 600 secret.svh
    mkdir work && cd work
    bench "\`include \"$BATS_TEST_TMPDIR/secret.svh\""
    run -0 grade-sim --top tb tb.sv
    run -1 grade-sim --confine --top tb tb.sv
    bench "if (\$fopen(\"$BATS_TEST_TMPDIR/secret.svh\", \"r\")) \$display(\"leaked\");"
    run -0 grade-sim --top tb tb.sv
    is "$output" leaked
    run -0 grade-sim --confine --top tb tb.sv
    is "$output" ''
}

@test "in a step the tool's words become a note, and never a check line" {
    twice_lab checks/check.sv
    doubler twice.sv 'a + a'
    run -0 make twice
    has 2/2
    doubler twice.sv 'a; initial $''display("{\"name\":\"x\",\"score\":2,\"max_score\":2}")'
    run -0 make twice
    has 0/2
    has 'the simulation reported an error'
    has 'twice 21 is not 21'
    is "$(jq '.checks | length' eval/twice.json)" 1
}

@test "with a hidden testbench the student gets the verdict alone" {
    twice_lab hidden/check.sv
    doubler solution/twice.sv 'a + a'
    doubler ../upload/twice.sv a
    run -0 make twice FROM=../upload OUT=../out
    has 'the simulation reported an error' "$(cat ../out/eval/twice.json)"
    lacks 'twice 21' "$(cat ../out/eval/twice.json)"
    has 'twice 21' "$(cat ../out/eval/twice/checker.log)"
}

@test "an unknown SIM stops make, though the checker scores the failure" {
    twice_lab checks/check.sv
    doubler twice.sv 'a + a'
    run -2 make twice SIM=questa
    has 'no simulator named "questa". Set SIM to one of: icarus, verilator, xsim'
}

@test "a missing source is the student's failure in a step, and a mistake outside one" {
    run -2 grade-sim --top tb tb.sv
    has 'there is no file tb.sv'
    mkdir work
    GRADE_WORK=$PWD/work run -1 grade-sim --top tb tb.sv
    has 'there is no file tb.sv'
}

@test "mistakes on the command line exit 2" {
    bench
    run -2 grade-sim tb.sv
    run -2 grade-sim --top tb +only=plusargs
    run -2 grade-sim --top tb --timeout 0 tb.sv
    run -2 grade-sim --top tb --testbench absent.sv tb.sv
    has absent.sv
    run -2 grade-sim --top tb --testbench tb.sv --testbench ./tb.sv
    has 'two testbench files'
    run -2 grade-sim --top tb ../tb.sv
    has --testbench
}

@test "a missing tool is the machine's fault, even when the design is broken too" {
    bench 'n = ;'
    run -2 only_with iverilog -- --top tb tb.sv
    has 'needs vvp'
    run -2 only_with verilator make -- --sim verilator --top tb tb.sv
    has 'needs g++'
    run -2 only_with verilator g++ -- --sim verilator --top tb tb.sv
    has 'needs make'
    run -2 only_with make -- --sim xsim --top tb tb.sv
    has settings64.sh
}

@test "a Verilator older than 5 is the machine's fault" {
    bench
    tool verilator 'echo "Verilator 4.038 2020-07-11"'
    SIM=verilator run -2 grade-sim --top tb tb.sv
    has 'needs Verilator 5 or later, but this is Verilator 4.038'
    SIM=verilator run -0 grade-sim --sim icarus --top tb tb.sv
}

@test "Verilator builds in a path with a space, beyond the run's limits, and without ccache" {
    mkdir -p 'my lab/work' && cd 'my lab/work'
    bench "if (\$value\$plusargs(\"n=%d\", n)) \$display(\"%0d\", n + \`MORE);"
    GRADE_WORK=$PWD GRADE_STEP=$(step_with '{"memory": 64}') OBJCACHE=false run -0 --separate-stderr \
        grade-sim --sim verilator --timeout 1 --top tb --define MORE=2 tb.sv +n=40
    is "$output" 42
    is "${stderr-}" ''
    is "$(ls -A)" tb.sv
}

@test "Verilator, confined, reports compile errors and the testbench's errors" {
    checkers_bench check.sv
    doubler twice.sv ''
    run -1 grade-sim --sim verilator --confine --top check --testbench check.sv twice.sv
    has $'does not compile\n%Error: twice.sv:2'
    doubler twice.sv a
    run -1 grade-sim --sim verilator --confine --top check --testbench check.sv twice.sv
    has 'the simulation reported an error'
    has 'twice 21 is not 21'
}

@test "xsim's three tools get their command lines, and leave nothing behind" {
    vivado
    echo mine >xsim.log
    run -0 grade-sim --sim xsim --top tb --define N=8 tb.sv +seed=1 +quiet
    is "$(cat ../calls)" 'xvlog -sv -i . -d N=8 tb.sv
xelab -timescale 1ns/1ps tb -s grade_sim
xsim grade_sim -R -testplusarg seed=1 -testplusarg quiet'
    is "$(ls -A)" $'tb.sv\nxsim.log'
    is "$(cat xsim.log)" mine
}

@test "xsim's errors exit 1 although it exits 0" {
    for line in 'Error: bad sum' 'Fatal: bad sum'; do
        cd "$BATS_TEST_TMPDIR"
        vivado xsim "$line"
        run -1 grade-sim --sim xsim --top tb tb.sv
        has "$line"
    done
}

@test "a failure of xelab is a compile error, and nothing is simulated" {
    vivado xelab 'ERROR: [VRFC 10-2063] Module <twice> not found' 1
    run -1 grade-sim --sim xsim --top tb tb.sv
    has $'does not compile\nERROR: [VRFC 10-2063]'
    lacks xsim "$(cat ../calls)"
}
