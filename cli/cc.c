/* os8 cc: C to PAGE8 source, a paper tape or a core image. */
#include "cc/cc.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/gcc_options.h"
#include "cli/process.h"
#include "cli/products.h"
#include "toolchain/host_folders.h"

typedef struct {
    gboolean source_only;
    gboolean preprocess_only;
    gboolean far;
    gboolean eae;
    GccOptions gcc;
    char *output;
    char **folders;
    char **defines;
} CcOptions;

static void cc_options_clear(CcOptions *options)
{
    g_free(options->output);
    g_strfreev(options->folders);
    g_strfreev(options->defines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CcOptions, cc_options_clear)

static bool write_outputs(const CcOptions *options, const SourceSearch *search, const CcResult *result,
                          GError **error)
{
    g_autoptr(GArray) products = products_new();
    if (options->gcc.debug && !options->preprocess_only)
        products_add_symbol_file(products, result->program, options->output);
    if (options->source_only || options->preprocess_only) {
        GBytes *text = g_bytes_new(result->text->str, result->text->len);
        products_add(products, options->output, text,
                     options->preprocess_only ? OUTPUT_PRODUCT : OUTPUT_PAGE8_SOURCE);
    } else if (!products_add_program(products, result->program, options->output, error)) {
        return false;
    }
    g_autoptr(Store) store = store_new(note_on_stderr, NULL);
    host_search_add_inputs(search, store);
    return products_write(products, store, error);
}

static int compile(const CcOptions *options, char **paths, size_t count)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SourceSearch) search = host_search_new();
    for (char **folder = options->folders; folder && *folder; folder++)
        source_search_add_place(search, *folder);
    g_autofree const Source **sources = g_new(const Source *, count);
    for (size_t i = 0; i < count; i++) {
        sources[i] = host_search_read(search, paths[i], &error);
        if (!sources[i])
            return complain_of(error);
    }

    const CcJob job = {
        .sources = sources,
        .source_count = count,
        .defines = options->defines,
        .far = options->far,
        .eae = options->eae,
        .keeps_variables = options->gcc.debug && !options->gcc.optimise,
        .preprocess_only = options->preprocess_only,
        .quiet = options->gcc.quiet,
        .warnings_are_errors = options->gcc.warnings_are_errors,
        .finder = source_search_finder(search),
    };
    g_autoptr(CcResult) result = cc_compile(&job);
    show_diagnostics(result->diagnostics);
    if (!result->text)
        return EXIT_FAILED;
    if (!write_outputs(options, search, result, &error))
        return complain_of(error);
    return 0;
}

/* A hand-written x.pg may well lie beside x.c. */
static bool is_someone_elses(const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return false;
    return !g_str_has_prefix(text, CC_FIRST_LINE);
}

int cc_main(int argc, char **argv)
{
    g_auto(CcOptions) options = {0};
    const GOptionEntry entries[] = {
        {"source", 'S', 0, G_OPTION_ARG_NONE, &options.source_only, "Write PAGE8 source", NULL},
        {"preprocess", 'E', 0, G_OPTION_ARG_NONE, &options.preprocess_only,
         "Only preprocess, and print the result", NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, "Write this .bn, .sv, .rim or .pg", "OUT"},
        {"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &options.folders, "Look for included files here too",
         "DIR"},
        {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &options.defines, "Define a macro", "NAME[=VALUE]"},
        {"debug", 'g', 0, G_OPTION_ARG_NONE, &options.gcc.debug, "Write the debugger's symbols too", NULL},
        {"far", 0, 0, G_OPTION_ARG_NONE, &options.far, "Let the data and the heap use all of core", NULL},
        {"eae", 0, 0, G_OPTION_ARG_NONE, &options.eae, "Multiply, divide and shift with the EAE", NULL},
        {"optimise", 'O', 0, G_OPTION_ARG_NONE, &options.gcc.optimise, "Optimise fully, even with -g", NULL},
        {"quiet", 'w', 0, G_OPTION_ARG_NONE, &options.gcc.quiet, "Show no warnings", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("SOURCE...");
    g_option_context_set_summary(context,
                                 "Compiles C sources, and any PAGE8 sources (.pg), into one program.");
    g_option_context_set_description(context,
                                     "GCC's -Wall, -Werror, -O2, -std=c99, -lm and the like are taken too.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!gcc_options_take(&options.gcc, &argc, argv, &error))
        return complain_of(error);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    if (argc < 2)
        return complain(EXIT_USAGE, "name the sources to compile (try --help)");

    if (options.output && path_has_extension(options.output, ".c"))
        return complain(EXIT_USAGE, "the output cannot be a .c file");
    if (options.output && path_has_extension(options.output, ".pg"))
        options.source_only = true;
    if (!options.output && options.preprocess_only)
        options.output = g_strdup("/dev/stdout");
    if (!options.output) {
        options.output = path_with_extension(argv[1], options.source_only ? ".pg" : ".bn");
        if (options.source_only && is_someone_elses(options.output))
            return complain(EXIT_FAILED, "%s was not written by the compiler; name another output with -o",
                            options.output);
    }
    return compile(&options, argv + 1, argc - 1);
}
