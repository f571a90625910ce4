/* The keyboard monitor, CCL, the Command Decoder, ODT and BATCH. The input is what is typed. */
#include "tests/fuzz/sandbox.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input keys = {data, size};
    Sandbox sandbox;
    sandbox_open(&sandbox, &keys);
    monitor_converse(sandbox.monitor);
    sandbox_close(&sandbox);
    return 0;
}
