#include "toolchain/front_ends.h"

#include "base/hostfile.h"
#include "base/path.h"
#include "cc/cc.h"
#include "program/formats.h"
#include "toolchain/host_folders.h"
#include "toolchain/identify.h"
#include "toolchain/page8.h"
#include "toolchain/pal8.h"

static Program *build_page8(const BuildRequest *request, GError **error)
{
    g_autoptr(Page8Build) build = page8_build_new(request->search);
    for (size_t i = 0; i < request->source_count; i++)
        page8_build_add_source(build, request->sources[i]);
    for (char *const *define = request->options.defines; define && *define; define++)
        if (!page8_build_define(build, *define, error))
            return NULL;
    build->job.words = true;
    const bool assembled = page8_build_run(build);
    diagnostics_move(request->diagnostics, build->assembly->diagnostics);
    return assembled ? program_ref(build->assembly->program) : NULL;
}

static Program *build_pal8(const BuildRequest *request, GError **error)
{
    for (char *const *define = request->options.defines; define && *define; define++)
        if (!pal8_check_definition(*define, error))
            return NULL;
    Pal8Job job = {.sources = request->sources,
                   .source_count = request->source_count,
                   .definitions = (const char *const *)request->options.defines,
                   .binary = true,
                   .words = true,
                   .diagnostics = true};
    if (!pal8_choose_dialect(request->options.dialect, &job.dialect, &job.switches, error))
        return NULL;
    g_autoptr(Pal8Assembly) assembly = pal8_assemble_on(job, date_today());
    diagnostics_move(request->diagnostics, assembly->diagnostics);
    return assembly->errors == 0 ? program_ref(assembly->program) : NULL;
}

static Program *build_c(const BuildRequest *request, GError **error G_GNUC_UNUSED)
{
    const CcJob job = {.sources = request->sources,
                       .source_count = request->source_count,
                       .defines = request->options.defines,
                       .far = request->options.far,
                       .eae = request->options.eae,
                       .keeps_variables = request->options.keeps_variables,
                       .finder = source_search_finder(request->search)};
    g_autoptr(CcResult) result = cc_compile(&job);
    diagnostics_move(request->diagnostics, result->diagnostics);
    return g_steal_pointer(&result->program);
}

const FrontEnd front_end_page8 = {"PAGE8", {".pg", ".pa"}, build_page8};
const FrontEnd front_end_pal8 = {"PAL8", {".pa", ".pal"}, build_pal8};
const FrontEnd front_end_c = {"C", {".c"}, build_c};

/* The first that has an extension takes it, so .pa is PAGE8 only where PAGE8 is asked for. */
static const FrontEnd *const front_ends[] = {&front_end_pal8, &front_end_page8, &front_end_c};

static bool has_no_extension(const char *path)
{
    return path_has_extension(path, "");
}

const FrontEnd *front_end_for(const char *path)
{
    if (has_no_extension(path))
        return &front_end_page8;
    for (size_t i = 0; i < G_N_ELEMENTS(front_ends); i++)
        for (const char *const *extension = front_ends[i]->extensions; *extension; extension++)
            if (path_has_extension(path, *extension))
                return front_ends[i];
    return NULL;
}

char *front_end_complete_path(const FrontEnd *front_end, const char *path)
{
    if (!has_no_extension(path))
        return g_strdup(path);
    for (const char *const *extension = front_end->extensions; *extension; extension++) {
        g_autofree char *upper = g_ascii_strup(*extension, -1);
        const char *const spellings[] = {*extension, upper};
        for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
            g_autofree char *longer = g_strconcat(path, spellings[i], NULL);
            if (g_file_test(longer, G_FILE_TEST_EXISTS))
                return g_steal_pointer(&longer);
        }
    }
    return g_strdup(path);
}

const Source *front_end_read(const FrontEnd *front_end, SourceSearch *search, const char *path,
                             GError **error)
{
    g_autofree char *complete = front_end_complete_path(front_end, path);
    return host_search_read(search, complete, error);
}

bool toolchain_is_program(const char *path)
{
    const FileKind kind = identify_path(path);
    if (kind == FILE_TAPE || kind == FILE_CORE_IMAGE)
        return true;
    if (has_no_extension(path))
        return false;
    return front_end_for(path) || program_format_is_known(path);
}

/* DEC's name for the tape of a source ends in -pa. */
static const FrontEnd *front_end_for_text(const char *path)
{
    const bool is_decs_name = g_str_has_suffix(path, "-pa") || g_str_has_suffix(path, "-PA");
    const FrontEnd *front_end = front_end_for(is_decs_name ? "source.pa" : path);
    return front_end ? front_end : &front_end_page8;
}

static Program *build_source(SourceSearch *search, const char *path, GBytes *content, LoadOptions options,
                             Diagnostics *diagnostics, GError **error)
{
    const Source *source = host_search_keep(search, path, content, error);
    if (!source)
        return NULL;
    const BuildRequest request = {search, &source, 1, options, diagnostics};
    g_autoptr(Program) program = front_end_for_text(path)->build(&request, error);
    /* Text under a tape's name is often a web page that was saved by mistake. Its errors would not help. */
    if (!program && diagnostics->len > 0 && program_format_is_known(path)) {
        g_ptr_array_set_size(diagnostics, 0);
        identify_refuse(path, content, "a binary tape or a core image", error);
    }
    if (!program || !program_make_core(program, error))
        return NULL;
    return g_steal_pointer(&program);
}

static bool check_options_suit(const char *path, FileKind kind, const LoadOptions *options, GError **error)
{
    const FrontEnd *front_end = kind == FILE_TEXT ? front_end_for_text(path) : NULL;
    if (options->defines && !front_end)
        return error_set(error, ERROR_NAME, "%s: -D is for a source, and this is not one", path);
    if (options->dialect && front_end != &front_end_pal8)
        return error_set(error, ERROR_NAME, "%s: --dialect is for a PAL8 source, and this is not one", path);
    if (options->part > 1 && front_end)
        return error_set(error, ERROR_NOT_FOUND, "%s: there is no part %u: it is a source", path,
                         options->part);
    return true;
}

Program *toolchain_make_program(SourceSearch *search, const char *path, const LoadOptions *options,
                                Diagnostics *diagnostics, GError **error)
{
    g_autofree char *page8_path = front_end_complete_path(&front_end_page8, path);
    g_autofree char *complete = front_end_complete_path(&front_end_pal8, page8_path);
    g_autoptr(GBytes) content = hostfile_read(complete, error);
    if (!content)
        return NULL;
    const FileKind kind = identify(complete, content);
    if (!check_options_suit(complete, kind, options, error))
        return NULL;
    g_autoptr(Program) program = NULL;
    if (kind == FILE_TEXT)
        program = build_source(search, complete, content, *options, diagnostics, error);
    else if (kind == FILE_TAPE || kind == FILE_CORE_IMAGE)
        program = program_decode(complete, content, options, diagnostics, error);
    else
        identify_refuse(complete, content, "a program", error);
    if (program && core_image_is_empty(program->core)) {
        error_set(error, ERROR_DAMAGED, "%s: it makes no words, so there is no program", complete);
        return NULL;
    }
    return g_steal_pointer(&program);
}
