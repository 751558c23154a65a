/* The kernel's count of the processes that it killed for want of memory. */
#pragma once

/* In our control group, or failing that on the whole machine; 0 where neither is counted. */
long oom_kills(void);
