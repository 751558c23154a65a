// Drives prng_next and writes its samples to <vecdir>/prng_sv.csv. See part 3 of README.md.
module tb_prng;
    logic [15:0] state, next_state;
    logic [7:0] sample;
    string vecdir;
    int nsamp, seed, file;

    // BEGIN SOLUTION
    prng_next dut (.state(state), .next_state(next_state), .sample(sample));
    // STUB: // TODO: instantiate prng_next and connect its three ports.
    // END SOLUTION

    initial begin
        if (!$value$plusargs("vecdir=%s", vecdir)) $fatal(1, "+vecdir is missing");
        // BEGIN SOLUTION
        if (!$value$plusargs("nsamp=%d", nsamp)) $fatal(1, "+nsamp is missing");
        if (!$value$plusargs("seed=%d", seed)) $fatal(1, "+seed is missing");
        // STUB: // TODO: read +nsamp and +seed in the same way. Both are decimal numbers.
        // END SOLUTION

        file = $fopen({vecdir, "/prng_sv.csv"}, "w");
        $fdisplay(file, "x");

        // BEGIN SOLUTION
        state = seed[15:0];
        repeat (nsamp) begin
            #1 $fdisplay(file, "%0d", sample);
            state = next_state;
        end
        // STUB: // TODO: start from the seed. Then, nsamp times: let the logic settle, write the
        // STUB: // sample in decimal on a line of its own, and move on to the next state.
        // END SOLUTION

        $fclose(file);
        $finish;
    end
endmodule
