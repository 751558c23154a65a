#include "checkers/sim/simulator.h"
#include "base/path.h"

static const struct simulator *installed(const struct simulator *simulator)
{
    struct list tools = list_words(simulator->tools);
    FOR_EACH (char, tool, tools)
        if (!path_find_program(tool, path_search()))
            die("SIM=%s needs %s, which is not installed, or is not on PATH. %s", simulator->name,
                tool, simulator->cure);
    return simulator;
}

const struct simulator *simulator_find(const char *name)
{
    const struct simulator *all[] = {&icarus, &verilator, &xsim, NULL};
    struct list names = {0};
    for (const struct simulator **each = all; *each; each++) {
        if (same((*each)->name, name))
            return installed(*each);
        list_add(&names, (*each)->name);
    }
    die("there is no simulator named \"%s\". Set SIM to one of: %s", name, list_join(names, ", "));
}

void add_options(struct list *argv, const char *option, struct list values)
{
    FOR_EACH (char, value, values)
        list_extend(argv, ends_with(option, " ") ? LIST(trimmed(option), value)
                                                 : LIST(format("%s%s", option, value)));
}
