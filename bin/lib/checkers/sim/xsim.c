/* Vivado's simulator. Tested against a stand-in only. */
#include "checkers/sim/simulator.h"

#define SNAPSHOT "grade_sim"

static struct commands prepare(struct student *student, const struct design *design)
{
    struct commands commands = {
        .compile = LIST("xvlog", "-sv"),
        .link = LIST("xelab", "-timescale", SIM_TIMESCALE, design->top, "-s", SNAPSHOT),
        .simulate = LIST("xsim", SNAPSHOT, "-R"),
    };
    add_options(&commands.compile, "-i ", design->include_folders);
    add_options(&commands.compile, "-d ", design->defines);
    list_extend(&commands.compile, design->sources);
    FOR_EACH (char, plusarg, design->plusargs)
        list_extend(&commands.simulate, LIST("-testplusarg", plusarg + 1));
    return commands;
}

const struct simulator xsim = {
    .name = "xsim",
    .tools = "xvlog xelab xsim",
    .how_to_install = "Source Vivado's settings64.sh first",
    .failure = "(?m)^(Error: |Fatal: |FATAL_ERROR: |ERROR: \\[|\\$stop called at time)",
    .litter = "xsim.dir .Xil xvlog.log xvlog.pb xelab.log xelab.pb xsim.log xsim.jou webtalk.log "
              "webtalk.jou " SNAPSHOT ".wdb",
    .builds_slowly = true,
    .prepare = prepare,
};
