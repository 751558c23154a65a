/* The input is what objdump printed. Student code chooses the names in it. */
#include "checkers/calls/objdump.h"
#include "fuzz.h"

#define FUNCTION "\n0000000000000000 <root>:\n; /work/root.c:4\n"
#define CALL "\t\t0000000000000015:  R_X86_64_PLT32\tsqrt-0x4\n"

void examine(struct text input)
{
    struct list lines = list_split(format("%s" FUNCTION CALL, input.data), "\n");
    struct list found = objdump_relocations(lines, "/work");
    FOR_EACH (struct relocation, each, found)
        assert(each->holder && each->target && (!each->place || *each->place != '/'));

    /* Nothing that came before can hide a call, or move it. */
    assert(found.count);
    const struct relocation *last = found.items[found.count - 1];
    assert(same(last->holder, "root") && same(last->target, "sqrt"));
    assert(same(last->place, "root.c:4"));
}
