/* pal8: the assembler of DEC's language, for Makefiles and editors, or with one of OS/8's own command lines.
 */
#include "cli/assembler/command.h"
#include "cli/process.h"
#include "pal8/cref.h"
#include "toolchain/pal8.h"

static const char usage[] =
    "Usage: pal8 [OPTION]... SOURCE...\n"
    "       pal8 'BINARY,LISTING<SOURCE,.../SWITCHES'\n"
    "\n"
    "Assembles PAL8 sources as one program. The second form is a Command Decoder line with DEC's\n"
    "switches, and with DSK: and SYS: on the current folder; pal8 '' lists the switches.\n"
    "\n"
    "  -o FILE         the program, as .bn, .sv or .rim (default: the first source's name with .bn)\n"
    "  -l FILE         write the listing\n"
    "  -x FILE         write the listing with its lines numbered, and the cross-reference\n"
    "  -g              write the debugger's symbols beside the program, as .dbg\n"
    "  -D NAME=VALUE   define a symbol, in octal; NAME alone is 1\n"
    "  -M [FILE.d]     write the dependencies for Make or Ninja (default: the program's name with .d)\n"
    "  -w              show no warnings\n"
    "  -W              treat warnings as errors\n"
    "  --no-warn NAME  turn off the checker's warning of that name\n"
    "  --map FILE      write what each page holds: as text, or a picture for .svg\n"
    "  --dialect NAME  where the two differ, mean what pal8 (the default) or palbart means;\n"
    "                  DEC's switches /B, /E, /F, /O and /W may follow, as in pal8/W\n"
    "  --help, --version\n";

static int write_outputs(const AssemblerRequest *request, const Source *first, const Pal8Assembly *assembly)
{
    g_autoptr(GBytes) cross_reference = NULL;
    if (request->outputs.cross_reference)
        cross_reference = pal8_cref(assembly->listing, (Pal8CrefOptions){0});
    const Assembled assembled = {
        .first_source = first,
        .program = assembly->program,
        .listing = assembly->listing,
        .cross_reference = cross_reference,
    };
    return assembler_write(request, &assembled);
}

static int assemble(const AssemblerRequest *request)
{
    const Outputs *outputs = &request->outputs;
    Pal8Job job = {
        .definitions = (const char *const *)request->definitions->pdata,
        .binary = true,
        .words = assembler_needs_words(request),
        .listing = outputs->listing || outputs->cross_reference,
        .diagnostics = true,
        .quiet = request->quiet,
        .warnings_are_errors = request->warnings_are_errors,
    };
    g_autoptr(GError) error = NULL;
    if (!pal8_choose_dialect(request->dialect, &job.dialect, &job.switches, &error))
        return assembler_complain(request, error, STATUS_USAGE);
    for (const char *const *definition = job.definitions; *definition; definition++)
        if (!pal8_check_definition(*definition, &error))
            return assembler_complain(request, error, STATUS_USAGE);

    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    if (!assembler_read_sources(request, sources))
        return STATUS_FAILED;
    job.sources = (const Source *const *)sources->pdata;
    job.source_count = sources->len;

    g_autoptr(Pal8Assembly) assembly = pal8_assemble_on(job, date_today());
    show_diagnostics(assembly->diagnostics);
    if (assembly->errors > 0 || !assembler_check(request, assembly->program))
        return STATUS_FAILED;
    return write_outputs(request, job.sources[0], assembly);
}

int main(int argc, char **argv)
{
    static const struct option long_options[] = {
        {"dialect", required_argument, NULL, OPTION_DIALECT}, {"map", required_argument, NULL, OPTION_MAP},
        {"no-warn", required_argument, NULL, OPTION_NO_WARN}, {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, OPTION_VERSION},       {0},
    };
    static const Assembler pal8 = {
        .name = "pal8",
        .front_end = &front_end_pal8,
        .usage = usage,
        .short_options = "o:l:x:D:gMwWh",
        .long_options = long_options,
        .assemble = assemble,
    };
    return assembler_main(&pal8, argc, argv);
}
