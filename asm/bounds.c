#include "asm/bounds.h"

#include <sys/resource.h>

Bounds bounds_of_process(void)
{
    /* Each listing ends short of a power of two, at which its buffer would double. */
    static const Bounds usual = {2000000, 500000, 5000000, 2000000, 128, 124};
    static const Bounds within_256_megabytes = {250000, 100000, 2000000, 1100000, 32, 60};
    struct rlimit memory;
    return getrlimit(RLIMIT_AS, &memory) == 0 && memory.rlim_cur < 1 << 30 ? within_256_megabytes : usual;
}
