#include "checkers/compare/comparison.h"

static double tolerance(const char *option, const char *name)
{
    double value = 0;
    if (option && (!number_parse(option, &value) || value < 0))
        die("%s must be a number, 0 or more, not \"%s\"", name, option);
    return value;
}

void comparison_validate(struct comparison *how)
{
    how->absolute = tolerance(how->absolute_option, "--abs");
    how->relative = tolerance(how->relative_option, "--rel");
    how->numeric = how->absolute_option || how->relative_option;
    if (how->exact && (how->ignore_case || how->ignore_space || how->numeric || how->any_order ||
                       how->contains || how->regex || how->csv))
        usage_error("--exact goes with no other way to compare");
    if (how->any_order && (how->numeric || how->contains || how->regex))
        usage_error("--any-order does not go with --abs, --rel, --contains or --regex");
    if (how->regex && (how->numeric || how->csv))
        usage_error("--regex does not go with --abs, --rel or --csv");
    if (how->csv && how->ignore_space)
        usage_error("--csv ignores the blanks around a cell, and does not go with --ignore-space");
}
