module tb;
    logic [7:0] a, b, y;
    integer signals;
    larger tested(.a(a), .b(b), .y(y));

    initial begin
        if (!$value$plusargs("a=%d", a) || !$value$plusargs("b=%d", b))
            $fatal(1, "give +a= and +b=");
        signals = $fopen("signals.txt");
        #1 $fdisplay(signals, "a=%0d b=%0d y=%0d", a, b, y);
        $fclose(signals);
        $finish;
    end
endmodule
