// Clocks the student's prng_next in a register of our own, so that it is judged apart from their
// testbench. svsim.sh defines SEED and NSAMP.
module tb_check;
    logic clock = 0;
    logic [15:0] q;
    wire [15:0] d;
    wire [7:0] out;
    integer log;

    prng_next judged (.state(q), .next_state(d), .sample(out));

    initial log = $fopen("tb_check/prng_sv.csv", "w");
    // Not at time 0, or an `always @*` in the module would miss the first change.
    initial #1 q = `SEED;
    always #50 clock = !clock;
    always @(posedge clock) begin
        q <= d;
        $fdisplay(log, out);
    end
    initial #(100 * `NSAMP) $finish;
endmodule
