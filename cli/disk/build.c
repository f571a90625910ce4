/* os8 build: runs a script in a session where nothing but the new image can reach the host. */
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "base/depfile.h"
#include "cli/commands.h"
#include "cli/disk/disk.h"
#include "cli/process.h"
#include "cli/program_file.h"
#include "os8fs/pack.h"
#include "program/boot.h"
#include "program/formats.h"
#include "toolchain/host_folders.h"
#include "toolchain/page8.h"

typedef struct {
    /* The options. */
    char *output;
    char *system;
    char *boot;
    char *depfile;
    GStrv mounts;
    gboolean quiet;
    gboolean td8e;

    const char *script; /* NULL if the image is only to boot */
    Os8Date date;
    GString *log; /* the console, kept back by --quiet unless the build fails */
    Monitor *monitor;
    Store *store;   /* the monitor's */
    Volume *folder; /* the script's */
} Build;

static void build_clear(Build *build)
{
    g_free(build->output);
    g_free(build->system);
    g_free(build->boot);
    g_free(build->depfile);
    g_strfreev(build->mounts);
    g_string_free(build->log, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

static void put(void *context, uint8_t byte)
{
    Build *build = context;
    byte &= ASCII_MASK;
    if (!ascii_is_kept_on_host(byte))
        return;
    if (build->quiet)
        g_string_append_c(build->log, byte);
    else if (putchar(byte) == EOF)
        pdp8_cancel(monitor_machine(build->monitor));
}

static void print(void *context, const char *text)
{
    while (*text)
        put(context, *text++);
}

static bool console_is_lost(G_GNUC_UNUSED void *context)
{
    return !output_flush();
}

static bool mount_all(Build *build, Image *image, GError **error)
{
    Monitor *monitor = build->monitor;
    g_autofree char *folder = g_path_get_dirname(build->script ? build->script : ".");
    if (!monitor_mount_defaults(monitor, folder, error))
        return false;
    build->folder = monitor_volume(monitor, "DSK");
    for (unsigned side = 0; side < image_medium(image)->sides; side++) {
        g_autoptr(Volume) volume = volume_on_image(image, side);
        g_autofree char *name = side == 0 ? g_strdup("OUT") : g_strdup_printf("OUT%c", 'A' + side);
        if (!monitor_mount_volume(monitor, name, volume, error))
            return false;
    }
    for (char **text = build->mounts; text && *text; text++) {
        g_auto(GStrv) parts = parse_mount(*text, error);
        if (!parts)
            return false;
        if (g_regex_match_simple("^OUT[B-E]?:?$", parts[0], G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return fail_usage(error, "-m cannot take %s: -o names that image", parts[0]);
        if (!monitor_mount(monitor, parts[0], parts[1], error))
            return false;
    }
    return true;
}

static bool run_script(Build *build, Image *image, GError **error)
{
    if (!mount_all(build, image, error))
        return false;
    if (!store_check(build->store, build->output, OUTPUT_BUILT_IMAGE, error))
        return false;
    if (!build->script)
        return true;
    const unsigned earlier_inputs = store_inputs(build->store)->len;
    if (!check_is_script(build->script, error) || !monitor_script(build->monitor, build->script))
        return false;
    store_sort_inputs(build->store, earlier_inputs);
    return true;
}

static bool install_system(Build *build, Volume *out, GError **error)
{
    g_autoptr(Volume) system = volume_open(build->store, build->system, IMAGE_READ, error);
    if (!system || !pack_install_system(system, out, error))
        return false;
    store_add_input(build->store, image_path(volume_image(system)));
    return true;
}

static bool still_has_system(const Build *build, Volume *out, GError **error)
{
    if (volume_has_system(out))
        return true;
    return error_set(error, ERROR_DAMAGED, "%s: the script has erased the system from OUT:", build->script);
}

/* A DECtape's own boot block is for the TC08. */
static const MediumBootBlock td8e_boot_block = {.source = "\tREQUIRE\tBOOT_TD\n", .origin = 07360};

/* The search has no places, so that no file of the user's can stand in for a built-in one. */
static Program *assemble_loader(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    const Source source = {.name = "loader", .text = bytes};
    g_autoptr(SourceSearch) search = source_search_new(NULL, NULL);
    g_autoptr(Page8Build) loader = page8_build_new(search);
    page8_build_add_source(loader, &source);
    if (!page8_build_run(loader)) {
        error_set(error, ERROR_DAMAGED, "the boot block does not assemble");
        return NULL;
    }
    if (!program_make_core(loader->assembly->program, error))
        return NULL;
    return program_ref(loader->assembly->program);
}

/* A program that the script made, on OUT: or DSK:. */
static Program *read_built_program(Volume *volume, const Os8Name *name, GError **error)
{
    g_autoptr(GBytes) file = volume_read(volume, name, FORM_BYTES, error);
    if (!file) {
        error_prefix(error, name_text(name).text);
        return NULL;
    }
    return program_decode(name_text(name).text, file, NULL, NULL, error);
}

/* --boot names a binary on OUT: or DSK:, or else a file here or beside the script. */
static Program *read_program(Build *build, Volume *out, GError **error)
{
    Os8Name name;
    if (name_parse(build->boot, &name, NULL) && name_has_extension_in(&name, "SV BN ")) {
        Volume *volume = volume_has(out, &name) ? out : build->folder;
        if (volume_has(volume, &name))
            return read_built_program(volume, &name, error);
    }
    g_autofree char *beside = g_build_filename(volume_place(build->folder), build->boot, NULL);
    const char *path = build->boot;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS))
        path = beside;
    g_auto(ProgramFile) program = {.bare = TRUE};
    if (program_file_open(&program, path) != 0)
        return NULL;
    store_add_input(build->store, path);
    host_search_add_inputs(program.search, build->store);
    return program_ref(program.program);
}

static bool install_boot(Build *build, Volume *out, GError **error)
{
    const Medium *medium = image_medium(volume_image(out));
    const MediumBootBlock *block = build->td8e ? &td8e_boot_block : &medium->boot_block;
    if (!block->source)
        return error_set(error, ERROR_NAME, "there is no boot block for the %s", medium->physical->name);
    g_autoptr(Program) program = read_program(build, out, error);
    if (!program)
        return false;
    g_autoptr(Program) loader = assemble_loader(block->source, error);
    if (!loader)
        return false;
    return program_install_boot(out, loader, block, program, error);
}

static bool fill_image(Build *build, Image *image, GError **error)
{
    g_autoptr(Volume) out = volume_on_image(image, 0);
    if (build->system && !install_system(build, out, error))
        return false;
    if (!run_script(build, image, error))
        return false;
    if (build->system && !still_has_system(build, out, error))
        return false;
    if (build->system)
        return pack_settle_init(image, error);
    if (build->boot)
        return install_boot(build, out, error);
    return true;
}

static bool write_depfile(Build *build, GError **error)
{
    g_autoptr(GBytes) content = depfile_format(build->output, store_inputs(build->store), error);
    if (!content)
        return false;
    return store_write(build->store, build->depfile, content, OUTPUT_PRODUCT, error);
}

static bool reserve_outputs(Build *build, GError **error)
{
    g_autoptr(GError) clash = NULL;
    if (!store_reserve(build->store, build->output, OUTPUT_BUILT_IMAGE, error))
        return false;
    if (build->depfile && !store_reserve(build->store, build->depfile, OUTPUT_PRODUCT, &clash))
        return fail_usage(error, "%s", clash->message);
    return true;
}

static bool make_image(Build *build, GError **error)
{
    const MonitorHost host = {.context = build,
                              .print = print,
                              .note = note_on_stderr,
                              .diagnose = diagnose_on_stderr,
                              .put = put,
                              .console_is_lost = console_is_lost};
    g_autoptr(Monitor) monitor = monitor_new(&host);
    monitor_set_date(monitor, build->date);
    monitor_confine(monitor);
    build->monitor = monitor;
    build->store = monitor_store(monitor);
    if (!reserve_outputs(build, error))
        return false;
    if (build->script)
        store_add_input(build->store, build->script);

    g_autoptr(Image) image = pack_create(build->store, build->output, OUTPUT_BUILT_IMAGE, true, error);
    if (!image)
        return false;
    if (build->td8e && image_medium(image)->kind != MEDIUM_TU56)
        return fail_usage(error, "%s: --td8e is for a DECtape", build->output);
    image_hold(image, true);
    if (!fill_image(build, image, error))
        return false;
    image_hold(image, false);
    /* This is asked again because the script may have read the old image. */
    if (!store_check(build->store, build->output, OUTPUT_BUILT_IMAGE, error))
        return false;
    if (build->depfile && !write_depfile(build, error))
        return false;
    return image_commit(image, error);
}

static int run_build(Build *build, int argc, char **argv)
{
    if (argc > 2 || (argc < 2 && !build->boot && !build->system))
        return complain(EXIT_USAGE, "name one script, or a program with --boot (try --help)");
    if (!build->output)
        return complain(EXIT_USAGE, "-o IMAGE is missing: name the image to make");
    if (build->system && build->boot)
        return complain(EXIT_USAGE, "--system and --boot both need the boot block; choose one");
    if (build->td8e && !build->boot)
        return complain(EXIT_USAGE, "--td8e goes with --boot");
    date_from_source_epoch(&build->date);
    build->script = argv[1];
    g_autoptr(GError) error = NULL;
    if (make_image(build, &error))
        return 0;
    fputs(build->log->str, stderr);
    return error ? complain_of(error) : EXIT_FAILED;
}

int build_main(int argc, char **argv)
{
    g_auto(Build) build = {.log = g_string_new(NULL)};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &build.output,
         "The image to make, mounted as OUT:", "IMAGE"},
        {"system", 0, 0, G_OPTION_ARG_FILENAME, &build.system, "Copy the system and programs of this OS/8",
         "IMAGE"},
        {"boot", 0, 0, G_OPTION_ARG_FILENAME, &build.boot, "Start this program when the image boots",
         "PROGRAM"},
        {"td8e", 0, 0, G_OPTION_ARG_NONE, &build.td8e, "With --boot: a tape for a TD8E, not a TC08", NULL},
        {"mount", 'm', 0, G_OPTION_ARG_FILENAME_ARRAY, &build.mounts, "Mount another input",
         "DEV=IMAGE|FOLDER"},
        {"depfile", 0, 0, G_OPTION_ARG_FILENAME, &build.depfile, "List the inputs for Make or Ninja", "FILE"},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &build.quiet, "Show the console only if the build fails", NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new("[SCRIPT] -o IMAGE");
    g_option_context_set_summary(
        context, "Makes a fresh image, mounts it as OUT:, and fills it by a script of OS/8 commands.\n"
                 "With --boot or --system there need be no script.");
    g_option_context_add_main_entries(context, options, NULL);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    return run_build(&build, argc, argv);
}
