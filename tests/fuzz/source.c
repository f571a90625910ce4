/* PAGE8 source, through every output. Input: a byte of switches, a byte of options, then the text. */
#include "os8fs/text.h"
#include "tests/fuzz/target.h"
#include "toolchain/toolchain.h"

static bool bit(unsigned bits, unsigned number)
{
    return bits >> number & 1;
}

/* No host file is within reach: REQUIRE finds the built-in library, or else the source itself. */
static const AsmSource *find_source(void *context, const char *name, const AsmSource *from,
                                    GError **error G_GNUC_UNUSED)
{
    const Toolchain *tools = context;
    return g_str_has_prefix(name, "SELF") ? from : toolchain_built_in(tools->files, name);
}

static void request_everything(AsmJob *job, unsigned switches, unsigned options)
{
    job->find_source = find_source;
    job->listing = job->references = job->words = true;
    job->plain_source = bit(options, 0);
    job->switches = (AsmSwitches){.abort_on_error = bit(switches, 0),
                                  .strip_comments = bit(switches, 1),
                                  .errors_to_index = bit(switches, 2),
                                  .hexadecimal = bit(switches, 3),
                                  .contents = bit(switches, 4),
                                  .list_everything = bit(switches, 5),
                                  .list_errors_only = bit(switches, 6),
                                  .list_all_passes = bit(switches, 7),
                                  .no_titles = bit(options, 1),
                                  .warnings_are_errors = bit(options, 2)};
}

static void sort_symbols(Assembly *assembly, unsigned options)
{
    const HpsortJob job = {.counts_only = bit(options, 3),
                           .globals_only = bit(options, 4),
                           .hexadecimal = bit(options, 5),
                           .narrow = bit(options, 6),
                           .used_only = bit(options, 7)};
    g_string_free(assembly_cross_reference(assembly, job, !bit(options, 1)), true);
    g_string_free(assembly_symbol_directory(assembly, job), true);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {data, size};
    const unsigned switches = input_byte(&input), options = input_byte(&input);
    g_autoptr(GBytes) content = input_rest(&input);
    g_autoptr(GBytes) text = text_clean(content);
    g_autoptr(Toolchain) tools = toolchain_new();
    request_everything(&tools->job, switches, options);
    toolchain_add_text(tools, "input.pg", text);

    const bool assembled = toolchain_run(tools);
    assert_printable(tools->assembly->diagnostics->str);
    g_assert_true(assembled || tools->job.switches.abort_on_error || tools->assembly->diagnostics->len > 0);
    if (!tools->assembly->abandoned)
        sort_symbols(tools->assembly, options);
    if (assembled)
        g_free(assembly_core_image(tools->assembly, NULL));
    return 0;
}
