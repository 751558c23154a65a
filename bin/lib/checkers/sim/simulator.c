#include "checkers/sim/simulator.h"

void add_options(struct list *argv, const char *option, struct list values)
{
    FOR_EACH (char, value, values)
        list_extend(argv, ends_with(option, " ") ? LIST(trimmed(option), value)
                                                 : LIST(format("%s%s", option, value)));
}
