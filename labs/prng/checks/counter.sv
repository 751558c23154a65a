// Takes the place of the student's module, to show that their testbench really records it.
module prng_next (
    input  logic [15:0] state,
    output logic [15:0] next_state,
    output logic [ 7:0] sample
);
    assign next_state = state + 16'd1;
    assign sample = next_state[7:0];
endmodule
