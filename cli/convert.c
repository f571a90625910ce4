/* os8 convert: writes a program in another format, or as PAL8 source. */
#include "base/hostfile.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/process.h"
#include "cli/products.h"
#include "cli/program_file.h"
#include "os8fs/file/content.h"
#include "program/savefile.h"
#include "program/source/source.h"
#include "toolchain/host_folders.h"
#include "toolchain/identify.h"

static bool names_source(const char *path)
{
    return path_has_extension(path, ".pa") || path_has_extension(path, ".pal");
}

static bool names_binary(const char *path)
{
    return path_has_extension(path, ".bn") || path_has_extension(path, ".rim") ||
           path_has_extension(path, ".sv");
}

static void add_source(GArray *products, ProgramFile *file, const char *path)
{
    g_autoptr(Program) described = program_file_described(file);
    show_diagnostics(file->diagnostics);
    g_autofree char *title = g_path_get_basename(file->path);
    products_add(products, path, source_write(file->program->core, described, title), OUTPUT_PAL8_SOURCE);
}

/* Such blocks are not loaded: the program reads them for itself. */
static size_t blocks_after_core_image(const char *path)
{
    g_autoptr(GBytes) content = hostfile_read(path, NULL);
    g_autofree CoreImage *core = core_image_new();
    Ccb ccb;
    if (!content || !savefile_read(core, &ccb, content, NULL))
        return 0;
    g_autoptr(GBytes) packed = content_pack_core_image(content);
    const size_t blocks = g_bytes_get_size(packed) / BLOCK_BYTES;
    return blocks - MIN(blocks, ccb_blocks(&ccb));
}

static void note_losses(const ProgramFile *file, const char *path, const Store *store)
{
    const CoreImage *core = file->program->core;
    products_note_start(file->program, path, store);
    if (!path_has_extension(path, ".sv") && core->job_status != 0)
        store_note(store, "%s: only a core image keeps the job status word, %04o", path, core->job_status);
    const size_t blocks = blocks_after_core_image(file->path);
    if (blocks > 0)
        store_note(store, "%s: what follows its core image may be overlays, and is left out (%zu block%s)",
                   file->path, blocks, blocks == 1 ? "" : "s");
}

static bool convert(ProgramFile *file, const char *path, GError **error)
{
    Program *program = file->program;
    if (file->start_text) /* a front end's own tape has the old start */
        g_clear_pointer(&program->tape, g_bytes_unref);
    g_autoptr(GArray) products = products_new();
    if (names_source(path))
        add_source(products, file, path);
    else if (!products_add_program(products, program, path, error))
        return false;

    g_autoptr(Store) store = store_new(note_on_stderr, NULL);
    store_add_input(store, file->path);
    host_search_add_inputs(file->search, store);
    if (!products_write(products, store, error))
        return false;
    note_losses(file, path, store);
    return true;
}

int convert_main(int argc, char **argv)
{
    g_auto(ProgramFile) file = {.bare = true};
    g_autoptr(GOptionContext) context = g_option_context_new("PROGRAM OUT");
    g_option_context_set_summary(context,
                                 "Writes a program as a paper tape (.bn or .rim), a core image (.sv)\n"
                                 "or PAL8 source (.pa or .pal).");
    program_file_add_reading_options(&file, context);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    if (argc != 3)
        return complain(EXIT_USAGE, "name a program, and the file to write (try --help)");
    if (identify_path(argv[1]) == FILE_IMAGE)
        return complain(
            EXIT_USAGE,
            "%s is an image: 'os8 disk convert' converts it, and 'os8 disk get' copies its programs out",
            argv[1]);
    if (!names_source(argv[2]) && !names_binary(argv[2]))
        return complain(EXIT_USAGE, "%s: the output must end in .bn, .rim, .sv, .pa or .pal", argv[2]);

    const int status = program_file_open(&file, argv[1]);
    if (status != 0)
        return status;
    g_autoptr(GError) error = NULL;
    if (!convert(&file, argv[2], &error))
        return complain_of(error);
    return 0;
}
