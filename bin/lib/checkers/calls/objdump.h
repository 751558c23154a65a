/* What `objdump -r -l` prints, GNU's or LLVM's. */
#pragma once

#include "base/base.h"

struct relocation {
    const char *holder, *target; /* symbols */
    const char *place;           /* FILE:LINE; NULL outside the folder WORK */
};

/* Without those of debugging and unwinding tables. */
struct list objdump_relocations(struct list lines, const char *work);

/* "f" for the section ".text.f", and for "f@VERSION-0x4". */
char *symbol_in(const char *word);
