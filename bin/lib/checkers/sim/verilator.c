#include "checkers/sim/simulator.h"

/* Earlier versions ignore delays, and so cannot run a testbench. */
enum { OLDEST_VERSION = 5 };

/* The tool is run as student code is, which also shows that confinement lets it run. */
static const char *version_of(struct student *student, const char *tool)
{
    char *printed;
    struct ending ending = student_run_quietly(student, LIST(tool, "--version"), &printed);
    if (ending.status != 0)
        die("%s --version %s: %s", tool, ending.words, printed);
    return printed;
}

static void require_versions(struct student *student)
{
    const char *printed = version_of(student, "verilator"), *name = "Verilator ";
    const char *version = strstr(printed, name);
    if (!version || strtol(version + strlen(name), NULL, 10) < OLDEST_VERSION)
        die("SIM=verilator needs Verilator %d or later, but this is %s. Install a newer one, or "
            "use SIM=icarus",
            OLDEST_VERSION, printed);
    version_of(student, "g++");
    version_of(student, "make");
}

static struct commands prepare(struct student *student, const struct design *design)
{
    require_versions(student);
    struct commands commands = {
        /* Warnings and lint are relaxed, so that a design that other simulators accept passes. */
        .compile = LIST("verilator", "--cc", "--exe", "--main", "--timing", "--assert",
                        "-Wno-fatal", "-Wno-lint", "-Wno-style", "--timescale", SIM_TIMESCALE,
                        "--Mdir", SIM_FOLDER, "--prefix", "Vsim", "--top-module", design->top),
        /* CURDIR: its makefile refuses a path with a space, though it uses relative ones only.
         * OBJCACHE: a cache would lie outside work/, and carry files from student to student. */
        .link = LIST("make", "-s", "-C", SIM_FOLDER, "-f", "Vsim.mk", "CURDIR=.",
                     "OBJCACHE=", "OPT_GLOBAL=-O0"),
        .simulate = LIST(format("%s/Vsim", SIM_FOLDER)),
    };
    add_options(&commands.compile, "-I", design->include_folders);
    add_options(&commands.compile, "-D", design->defines);
    list_extend(&commands.compile, design->sources);
    list_extend(&commands.simulate, design->plusargs);
    return commands;
}

const struct simulator verilator = {
    .name = "verilator",
    .tools = "verilator g++ make",
    .how_to_install = "On Debian or Ubuntu: sudo apt-get install verilator g++ make",
    .failure = "%(Error|Fatal): [^:\\n]{1,300}:\\d+: ",
    .epilogue = "- [^:\\n]{1,300}:\\d+: Verilog \\$finish\\n",
    .litter = "",
    .builds_slowly = true,
    .prepare = prepare,
};
