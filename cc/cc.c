/* The driver, which runs the stages in order. */
#include "cc/cc.h"

#include "base/path.h"
#include "cc/assemble/assemble.h"
#include "cc/floating/floating.h"
#include "cc/generate/generate.h"
#include "cc/link/call_graph.h"
#include "cc/link/link.h"
#include "cc/link/prelude.h"
#include "cc/loops/loops.h"
#include "cc/lower/lower.h"
#include "cc/optimise/optimise.h"
#include "cc/parse/parse.h"
#include "cc/preprocess/lex.h"
#include "cc/preprocess/print.h"
#include "cc/split/split.h"

enum { LIBRARY_BYTES = 1 << 20 }; /* the least that its tokens and trees take */

static const char *command_line_macros(CcCompiler *c)
{
    GString *text = cc_text(c);
    for (char *const *define = c->job->defines; define && *define; define++) {
        const char *equals = strchr(*define, '=');
        if (equals)
            g_string_append_printf(text, "#define %.*s %s\n", (int)(equals - *define), *define, equals + 1);
        else
            g_string_append_printf(text, "#define %s 1\n", *define);
    }
    return text->str;
}

static void stop_after_errors(CcCompiler *c)
{
    if (c->errors > 0)
        cc_stop(c);
}

static bool main_uses_arguments(GHashTable *externals)
{
    const CcSymbol *entry = g_hash_table_lookup(externals, "main");
    if (!entry || !entry->function)
        return false;
    CC_EACH (CcSymbol, parameter, entry->function->parameters)
        if (parameter->uses > 0)
            return true;
    return false;
}

/* The C library is compiled last, when it is known what the program needs of it. */
static CcUnit *parse_and_link(CcCompiler *c)
{
    CcUnit *unit = cc_new_unit(c);
    CcAnalyser *analyser = cc_new_analyser(c);
    CcParser *parser = cc_new_parser(unit, analyser);
    GHashTable *externals = cc_table(c);
    const char *macros = command_line_macros(c);
    for (size_t i = 0; i < c->job->source_count; i++) {
        const CcFile *file = cc_file(c, c->job->sources[i]);
        if (path_has_extension(file->name, ".pg"))
            cc_add_assembly_file(parser, file);
        else
            cc_parse_file(parser, file, macros, externals);
    }
    cc_end_sources(parser);
    stop_after_errors(c);
    if (c->job->may_lack_main && !g_hash_table_contains(externals, "main"))
        cc_stop(c);

    cc_connect_assembly(unit, externals);
    unit->takes_arguments = !c->is_cc8 && main_uses_arguments(externals);
    GHashTable *library = cc_table(c);
    const char *prelude = cc_library_prelude(unit, analyser, externals);
    cc_parse_file(parser, cc_find_file(c, "libc.inc", NULL), prelude, library);
    cc_link(unit, externals, library);
    if (c->far && !c->far_is_asked)
        cc_check_assembly_for_far(unit);
    stop_after_errors(c);
    cc_build_call_graph(unit);
    return unit;
}

static void translate_function(CcUnit *unit, CcFunction *function)
{
    cc_optimise_loops(unit, function);
    cc_generate(unit, function);
    CcGraph *graph = cc_build_graph(unit, function);
    cc_lower_frame(graph);
    cc_optimise_early(graph);
    cc_lower_stack(graph);
    cc_optimise_late(graph);
    cc_allocate_temporaries(graph);
    cc_place_blocks(graph);
    cc_discard_graph(graph);
}

static void translate(CcUnit *unit)
{
    cc_expand_floating(unit);
    if (unit->c->far) {
        cc_move_large_frames(unit);
        CC_EACH (CcFunction, function, unit->functions)
            cc_split_pointers(unit->c, function);
    }
    CC_EACH (CcFunction, function, unit->functions)
        cc_plan_frame(unit, function);
    CC_EACH (CcFunction, function, unit->functions)
        translate_function(unit, function);
}

static void make_program(CcUnit *unit, CcResult *result)
{
    cc_assign_labels(unit);
    cc_weigh_variables(unit);
    const CcBuild build = cc_fit(unit);
    cc_check_build(unit, &build);

    Program *program = build.assembly->program;
    program->language = PROGRAM_IN_C;
    if (!program_make_core(program, NULL))
        cc_fail(unit->c, NULL, "the assembly code has punched a tape that does not load");

    /* A compiled program is punched from core, in rising order. */
    g_clear_pointer(&program->tape, g_bytes_unref);
    program_set_entry(program, CC_FIRST_CODE);
    cc_add_debug_info(unit, &build);
    result->text = g_string_new(build.output.text->str);
    result->program = program_ref(program);
}

static void preprocess_sources(CcCompiler *c, CcResult *result)
{
    CcParser *parser = cc_new_parser(cc_new_unit(c), cc_new_analyser(c));
    const char *macros = command_line_macros(c);
    GString *text = cc_text(c);
    for (size_t i = 0; i < c->job->source_count; i++) {
        const CcFile *file = cc_file(c, c->job->sources[i]);
        if (!path_has_extension(file->name, ".pg"))
            cc_print_tokens(c, text, cc_preprocess_file(parser, file, macros));
    }
    stop_after_errors(c);
    result->text = g_string_new(text->str);
}

/* The compiler's state is the caller's, since what a function changes after setjmp is lost in a longjmp. */
static void run_stages(CcCompiler *c, CcResult *result)
{
    if (setjmp(c->stop) != 0)
        return;
    if (c->job->preprocess_only) {
        preprocess_sources(c, result);
        return;
    }
    CcUnit *unit = parse_and_link(c);
    translate(unit);
    make_program(unit, result);
}

/* The source has already been through the small model without an error, so the change may well be the cause.
 */
static void explain_model(Diagnostics *diagnostics)
{
    diagnostics_add(diagnostics, DIAGNOSTIC_NOTE,
                    "the data overflows field 0, so this is the far model, where a pointer has two words");
}

/* Says whether the program turned out to need the far model. */
static bool compile_once(const CcJob *job, bool far, bool is_callable, CcResult *result)
{
    g_ptr_array_set_size(result->diagnostics, 0);
    CcCompiler c = {job, far, .far_is_asked = job->far, .is_callable = is_callable,
                    .diagnostics = result->diagnostics};
    arena_expect(&c.arena, LIBRARY_BYTES);
    run_stages(&c, result);
    if (far && !c.far_is_asked && c.errors > 0)
        explain_model(result->diagnostics);
    cc_release(&c);
    return c.needs_far;
}

/* The same. What the debugger would like takes room, and is no reason to refuse a program or to change its
 * model. */
static bool compile_in_model(const CcJob *job, bool far, CcResult *result)
{
    if (job->keeps_variables)
        compile_once(job, far, true, result);
    const bool needs_far = !result->text && compile_once(job, far, false, result);
    return needs_far;
}

/* A warning that counts as an error has stopped no stage. */
static bool has_error(const Diagnostics *diagnostics)
{
    CC_EACH (Diagnostic, diagnostic, diagnostics)
        if (diagnostic->severity == DIAGNOSTIC_ERROR)
            return true;
    return false;
}

static void drop_outputs(CcResult *result)
{
    if (result->text)
        g_string_free(g_steal_pointer(&result->text), TRUE);
    g_clear_pointer(&result->program, program_unref);
}

CcResult *cc_compile(const CcJob *job)
{
    g_assert(job->source_count > 0);
    CcResult *result = g_new0(CcResult, 1);
    result->diagnostics = diagnostics_new();
    if (compile_in_model(job, job->far, result))
        compile_in_model(job, true, result);
    if (has_error(result->diagnostics))
        drop_outputs(result);
    return result;
}

void cc_free(CcResult *result)
{
    diagnostics_free(result->diagnostics);
    drop_outputs(result);
    g_free(result);
}
