#include "checkers/sim/simulator.h"

static struct commands prepare(struct student *student, const struct design *design)
{
    const char *options = SIM_FOLDER "/options", *program = SIM_FOLDER "/sim.vvp";
    /* Icarus has no command-line option for a default timescale, but reads one from a file. */
    file_replace(path_join(student->work, options), text_of("+timescale+" SIM_TIMESCALE "\n"),
                 false);
    struct commands commands = {
        .compile = LIST("iverilog", "-g2012", "-c", options, "-s", design->top, "-o", program),
        /* -N: $stop ends the run as a failure, instead of opening a prompt. */
        .simulate = LIST("vvp", "-N", program),
    };
    add_options(&commands.compile, "-I", design->include_folders);
    add_options(&commands.compile, "-D", design->defines);
    list_extend(&commands.compile, design->sources);
    list_extend(&commands.simulate, design->plusargs);
    return commands;
}

const struct simulator icarus = {
    .name = "icarus",
    .tools = "iverilog vvp",
    .how_to_install = "On Debian or Ubuntu: sudo apt-get install iverilog",
    .failure = "(ERROR|FATAL): [^:\\n]{1,300}:\\d+: ",
    .litter = "",
    .prepare = prepare,
};
