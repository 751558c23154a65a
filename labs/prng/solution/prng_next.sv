// One sample of the 16-bit LFSR, as combinational logic. See part 3 of README.md.
module prng_next (
    input  logic [15:0] state,
    output logic [15:0] next_state,  // the state eight steps later
    output logic [ 7:0] sample       // the low byte of next_state
);
    // BEGIN SOLUTION
    function automatic logic [15:0] advance(input logic [15:0] s);
        for (int i = 0; i < 8; i++) s = {s[14:0], s[15] ^ s[13] ^ s[12] ^ s[10]};
        return s;
    endfunction

    assign next_state = advance(state);
    assign sample = next_state[7:0];
    // STUB: // TODO: replace these two lines with your logic.
    // STUB: assign next_state = 'x;
    // STUB: assign sample = 'x;
    // END SOLUTION
endmodule
