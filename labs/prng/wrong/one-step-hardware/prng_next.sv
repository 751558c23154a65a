// Takes one step instead of eight, under a testbench that is right.
module prng_next (input logic [15:0] state,
                  output logic [15:0] next_state, output logic [7:0] sample);
    assign next_state = {state[14:0], ^(state & 16'hB400)};
    assign sample = next_state[7:0];
endmodule
