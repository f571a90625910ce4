/* C source, through the compiler and the assembler. No host file is within reach of #include. */
#include "cc/cc.h"
#include "tests/fuzz/target.h"

static GBytes *find_nothing(void *context G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                            const char *beside G_GNUC_UNUSED, char **found G_GNUC_UNUSED)
{
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) text = input_rest(&(Input){data, size});
    g_autoptr(CcProgram) program = cc_compile(
        &(CcJob){.sources = &(CcSource){"input.c", text}, .source_count = 1, .find = find_nothing});
    assert_printable(program->diagnostics->str);
    g_assert_true(program->core || program->diagnostics->len > 0);
    return 0;
}
