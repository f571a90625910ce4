/* replay FILE...: gives each file to a target, naming it first so that a crash can be traced. */
#include <stdio.h>

#include "tests/fuzz/target.h"

int main(int argc, char **argv)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *data = NULL;
        size_t size;
        g_file_get_contents(argv[i], &data, &size, &error);
        g_assert_no_error(error);
        puts(argv[i]);
        fflush(stdout);
        LLVMFuzzerTestOneInput((const uint8_t *)data, size);
    }
    return 0;
}
