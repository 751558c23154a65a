module larger(input logic [7:0] a, b, output logic [7:0] y);
    // BEGIN SOLUTION
    assign y = a > b ? a : b;
    // STUB: assign y = 0;  // TODO
    // END SOLUTION
endmodule
