module tb;
    logic [7:0] a, b, y, wanted;
    larger tested(.a(a), .b(b), .y(y));

    initial begin
        if (!$value$plusargs("a=%d", a) || !$value$plusargs("b=%d", b) ||
            !$value$plusargs("y=%d", wanted))
            $fatal(1, "give +a=, +b= and +y=");
        #1 if (y !== wanted) $error("%0d and %0d gave %0d, not %0d", a, b, y, wanted);
        $finish;
    end
endmodule
