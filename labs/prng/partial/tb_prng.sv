// Drives prng_next and writes its samples to <vecdir>/prng_sv.csv. See part 3 of README.md.
module tb_prng;
    logic [15:0] state, next_state;
    logic [7:0] sample;
    string vecdir;
    int nsamp, seed, file;

    // TODO: instantiate prng_next and connect its three ports.

    initial begin
        if (!$value$plusargs("vecdir=%s", vecdir)) $fatal(1, "+vecdir is missing");
        // TODO: read +nsamp and +seed in the same way. Both are decimal numbers.

        file = $fopen({vecdir, "/prng_sv.csv"}, "w");
        $fdisplay(file, "x");

        // TODO: start from the seed. Then, nsamp times: let the logic settle, write the sample
        // in decimal on a line of its own, and move on to the next state.

        $fclose(file);
        $finish;
    end
endmodule
