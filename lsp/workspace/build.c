#include "lsp/workspace/build.h"

#include "cc/cc.h"
#include "toolchain/host_folders.h"
#include "toolchain/page8.h"
#include "toolchain/pal8.h"

typedef struct {
    LspBuild *build;
    LspFiles *files;
    const LspTarget *target;
    SourceSearch *search;
    GPtrArray *sources; /* of Source */
} Run;

static GBytes *find_text(void *context, const char *path)
{
    const Run *run = context;
    LspFile *file = lsp_files_at(run->files, path);
    const LspText *text = lsp_inputs_read(run->build->inputs, run->files, file);
    if (!text)
        return NULL;
    g_hash_table_insert(run->build->by_name, g_strdup(path), file);
    return text->source;
}

static void run_page8(const Run *run)
{
    LspBuild *build = run->build;
    g_autoptr(Page8Build) page8 = page8_build_new(run->search);
    for (char **definition = run->target->definitions; *definition; definition++)
        page8_build_define(page8, *definition, NULL);
    g_ptr_array_extend(page8->sources, run->sources, NULL, NULL);
    page8->job.words = true;
    page8->job.quiet = run->target->checks.quiet;
    page8->job.switches.warnings_are_errors = run->target->checks.strict;
    page8->job.source_index = build->index;
    build->succeeded = page8_build_run(page8);
    build->abandoned = page8->assembly->completed_passes < 2;
    build->program = program_ref(page8->assembly->program);
    diagnostics_move(build->diagnostics, page8->assembly->diagnostics);
}

static void run_pal8(const Run *run)
{
    LspBuild *build = run->build;
    const Pal8Job job = {
        .sources = (const Source *const *)run->sources->pdata,
        .source_count = run->sources->len,
        .switches = run->target->switches,
        .dialect = run->target->dialect,
        .definitions = (const char *const *)run->target->definitions,
        .binary = true,
        .words = true,
        .diagnostics = true,
        .source_index = build->index,
        .quiet = run->target->checks.quiet,
        .warnings_are_errors = run->target->checks.strict,
    };
    g_autoptr(Pal8Assembly) assembly = pal8_assemble_on(job, date_today());
    build->succeeded = assembly->errors == 0;
    build->abandoned = assembly->abandoned;
    build->program = program_ref(assembly->program);
    diagnostics_move(build->diagnostics, assembly->diagnostics);
}

static void run_c(const Run *run)
{
    const CcJob job = {
        .sources = (const Source *const *)run->sources->pdata,
        .source_count = run->sources->len,
        .defines = run->target->definitions,
        .far = run->target->far,
        .eae = run->target->eae,
        .quiet = run->target->checks.quiet,
        .warnings_are_errors = run->target->checks.strict,
        .may_lack_main = run->target->is_guessed,
        .finder = source_search_finder(run->search),
    };
    g_autoptr(CcResult) result = cc_compile(&job);
    run->build->succeeded = result->program != NULL;
    diagnostics_move(run->build->diagnostics, result->diagnostics);
}

/* The first line of the source that begins a module, or 0. */
static uint32_t first_module_line(const SourceIndex *index)
{
    FOR_EACH (const IndexMention, mention, index->mentions) {
        const IndexSymbol *symbol = source_index_symbol_of(index, mention);
        if (mention->file == 0 && symbol->kind == INDEX_DIRECTIVE && g_str_equal(symbol->name, "MODULE"))
            return mention->line;
    }
    return 0;
}

/* Words before the first module show that it is a program, in which MODULE is a mistake. */
static bool is_library(const LspBuild *build)
{
    const uint32_t module_line = first_module_line(build->index);
    FOR_EACH (const ProgramWord, word, build->program->words)
        if (word->file == 0 && word->line > 0 && word->line < module_line)
            return false;
    return module_line > 0;
}

/* A library is no program, so one that no program names is given one. */
static void run_as_library(const Run *run)
{
    const LspFile *library = run->target->sources->pdata[0];
    g_autofree char *name = g_path_get_basename(library->path);
    g_autofree char *line = g_strdup_printf(" LIBRARY \"%s\"\n", name);
    g_autofree char *beside = g_strconcat(library->path, " (its program)", NULL);
    g_autoptr(GBytes) text = g_bytes_new(line, strlen(line));
    run->sources->pdata[0] = (void *)source_search_keep(run->search, beside, beside, text);
    g_ptr_array_set_size(run->build->diagnostics, 0);
    g_clear_pointer(&run->build->program, program_unref);
    run_page8(run);
}

static void assemble(const Run *run)
{
    LspBuild *build = run->build;
    build->index = source_index_new();
    if (run->target->language == &front_end_pal8) {
        run_pal8(run);
    } else {
        run_page8(run);
        if (run->target->is_guessed && !build->succeeded && is_library(build))
            run_as_library(run);
    }
    if (build->succeeded)
        check_program(build->program, &run->target->checks, build->diagnostics);
}

static bool read_sources(const Run *run)
{
    bool has_all = true;
    for (unsigned i = 0; i < run->target->sources->len; i++) {
        const LspFile *file = run->target->sources->pdata[i];
        if (find_text((void *)run, file->path)) {
            g_ptr_array_add(run->sources, (void *)host_search_read(run->search, file->path, NULL));
        } else {
            diagnostics_add(run->build->diagnostics, DIAGNOSTIC_ERROR,
                            "%s is a source of this program, but it is missing or is not text", file->path);
            has_all = false;
        }
    }
    return has_all;
}

static void name_built_in_files(const Run *run)
{
    for (unsigned i = 0; i < run->search->sources->len; i++) {
        const Source *source = run->search->sources->pdata[i];
        if (!source->built_in)
            continue;
        LspFile *file = lsp_files_built_in(run->files, source);
        lsp_inputs_read(run->build->inputs, run->files, file);
        g_hash_table_insert(run->build->by_name, g_strdup(source->name), file);
    }
}

LspBuild *lsp_build_run(LspFiles *files, const LspTarget *target, LspInputs *inputs)
{
    LspBuild *build = g_new0(LspBuild, 1);
    build->inputs = inputs;
    build->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    build->diagnostics = diagnostics_new();

    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    Run run = {.build = build, .files = files, .target = target, .sources = sources};
    HostOverlay overlay = {.find = find_text, .context = &run};
    g_autoptr(SourceSearch) search = host_search_new_with_overlay(&overlay);
    run.search = search;
    for (char **folder = target->folders; *folder; folder++)
        source_search_add_place(search, *folder);

    if (!read_sources(&run))
        return build;
    if (target->language == &front_end_c)
        run_c(&run);
    else
        assemble(&run);
    name_built_in_files(&run);
    return build;
}

void lsp_build_free(LspBuild *build)
{
    g_hash_table_unref(build->inputs);
    g_hash_table_unref(build->by_name);
    diagnostics_free(build->diagnostics);
    g_clear_pointer(&build->program, program_unref);
    g_clear_pointer(&build->index, source_index_free);
    g_free(build);
}
