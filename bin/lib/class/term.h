/* Several labs' regrades in one sheet. */
#pragma once

#include "class/book.h"

/* id, name, each lab's total, and why any is empty. People are joined by their school's id, their
 * address or Canvas's id, never by name. Dies if that leaves a doubt, or joins nobody of a lab. */
struct text term_sheet(struct list folders);
