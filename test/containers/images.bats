# setup.sh on images other than this machine's own release.
# shellcheck disable=SC2016 # SystemVerilog's own dollars
load docker

# first_one BODY: a module that should give the place of the lowest bit that is set.
first_one() {
    echo "module first_one(input logic [7:0] bits, output int place);
        always_comb begin
            place = -1;
            for (int i = 0; i < 8; i++) if (bits[i]) begin $1 end
        end
    endmodule"
}

@test "the oldest release builds makegrade from source, and grades with Verilator 5" {
    new_lab <<'END'
STEPS = find
SIM = verilator
find.points = 10
find.starts_from = first_one.sv
find.evaluate = grade-assert that 10 'It finds the lowest bit' -- \
    grade-sim --top tb --testbench checks/tb.sv first_one.sv
END
    put checks/tb.sv <<'END'
module tb;
    logic [7:0] bits = 8'h80;
    int place, wanted = 7;
    first_one tested(.*);
    initial begin
        forever begin
            #1 if (place != wanted) $error("%b gave %0d", bits, place);
            if (wanted == 0) break;
            wanted--;
            bits = {1'b1, bits[7:1]};
        end
        $finish;
    end
endmodule
END
    first_one 'place = i; break;' | put solution/first_one.sv
    first_one 'place = i;' | put highest/first_one.sv
    first_one '' | put partial/first_one.sv
    unpack_autograder
    build_image "$OLDEST_IMAGE"
    has "is older than 5" "$(<"$SETUP_LOG")"
    lacks "does not support" "$(<"$SETUP_LOG")"
    submit solution
    scores_are '[10]'
    submit highest
    scores_are '[0]'
    has "11000000 gave 7" "$(result '.tests[0].output')"
}

@test "on an image that is not supported, setup.sh says so first" {
    two_step_lab
    unpack_autograder
    new_container "$SERVER_IMAGE" sh -c 'rm /usr/bin/apt-get
        echo "ID=fedora PRETTY_NAME=Fedora" >/etc/os-release
        bash /autograder/source/setup.sh 2>&1'
    docker cp "$SERVER/." "$CONTAINER:/autograder"
    run -123 docker start --attach "$CONTAINER"
    is "${lines[0]}" "This image is Fedora, which makegrade does not support."
}
