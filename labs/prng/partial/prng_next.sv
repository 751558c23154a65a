// One sample of the 16-bit LFSR, as combinational logic. See part 3 of README.md.
module prng_next (
    input  logic [15:0] state,
    output logic [15:0] next_state,  // the state eight steps later
    output logic [ 7:0] sample       // the low byte of next_state
);
    // TODO: replace these two lines with your logic.
    assign next_state = 'x;
    assign sample = 'x;
endmodule
