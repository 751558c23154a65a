// Drives prng_next and writes its samples to <vecdir>/prng_sv.csv. See part 3 of README.md.
module tb_prng;
    logic [15:0] state, next_state;
    logic [7:0] sample;
    string vecdir;
    int nsamp, seed, file;

    prng_next dut (.state(state), .next_state(next_state), .sample(sample));

    initial begin
        if (!$value$plusargs("vecdir=%s", vecdir)) $fatal(1, "+vecdir is missing");
        if (!$value$plusargs("nsamp=%d", nsamp)) $fatal(1, "+nsamp is missing");
        if (!$value$plusargs("seed=%d", seed)) $fatal(1, "+seed is missing");

        file = $fopen({vecdir, "/prng_sv.csv"}, "w");
        $fdisplay(file, "x");

        state = seed[15:0];
        repeat (nsamp) begin
            #1 $fdisplay(file, "%0d", sample);
            state = next_state;
        end

        $fclose(file);
        $finish;
    end
endmodule
