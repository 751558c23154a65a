module larger(input logic [7:0] a, b, output logic [7:0] y);
    assign y = a;
endmodule
