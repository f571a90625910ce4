/* Whole files. */
#include "cc/parse/parser.h"

CcParser *cc_new_parser(CcUnit *unit, CcAnalyser *analyser)
{
    CcCompiler *c = unit->c;
    return CC_NEW(c, CcParser, c, unit, analyser, .constants = cc_new_constants(c), .tentative = cc_list(c),
                  .suspect_names = cc_table(c));
}

static void start_at(CcParser *p, CcToken *tokens)
{
    p->token = tokens;
    p->previous = tokens;
}

/* The expression of an #if. A file is preprocessed whole before it is parsed, so the parser is free. */
static bool is_true(void *parser, CcToken *expression)
{
    CcParser *p = parser;
    g_assert(!p->scope);
    start_at(p, expression);
    p->analyser->in_directive = true;
    const int64_t value = cc_parse_constant(p);
    p->analyser->in_directive = false;
    if (p->token->kind != CC_TOKEN_END)
        cc_fail(p->c, p->token, "expected the end of the line");
    return value != 0;
}

/* After an error, a definition may only have been lost. */
static void check_static_functions(CcParser *p)
{
    if (p->c->errors > 0)
        return;
    CC_EACH (CcSymbol, function, p->wanted)
        if (!function->defined)
            cc_error(p->c, function->first_use, "'%s' is not defined", function->name);
}

CcToken *cc_preprocess_file(CcParser *p, const CcFile *file, const char *prelude)
{
    return cc_preprocess(p->c, file, prelude, (CcEvaluator){is_true, p}, &p->analyser->dialect);
}

/* file: (declaration | assembly)* */
void cc_parse_file(CcParser *p, const CcFile *file, const char *prelude, GHashTable *externals)
{
    CcToken *tokens = cc_preprocess_file(p, file, prelude);
    start_at(p, cc_translate_gnu(p->c, tokens));
    if (p->token->kind == CC_TOKEN_END)
        cc_warn_of_extension(p->analyser, p->token, "a source file that declares nothing");
    p->source = file;
    p->wanted = cc_list(p->c);
    p->externals = externals;
    p->linked = cc_table(p->c);
    cc_open_scope(p);
    while (p->token->kind != CC_TOKEN_END) {
        if (p->token->kind == CC_TOKEN_ASM)
            cc_parse_assembly(p, cc_take(p));
        else
            cc_parse_or_recover(p, cc_parse_declaration, NULL);
    }
    cc_close_scope(p);
    check_static_functions(p);
}

void cc_end_sources(CcParser *p)
{
    CC_EACH (CcSymbol, symbol, p->tentative) {
        if (cc_is_complete(symbol->type) || g_hash_table_contains(p->suspect_names, symbol->name))
            continue;
        if (symbol->type->kind == CC_TYPE_ARRAY) {
            cc_warn(p->c, symbol->token, "'%s' has no length, so it gets one element", symbol->name);
            symbol->type = cc_array_of(p->c, symbol->type->base, 1);
        } else {
            cc_error(p->c, symbol->token, "the size of '%s' is not known", symbol->name);
        }
    }
}

void cc_add_assembly_file(CcParser *p, const CcFile *file)
{
    CcCompiler *c = p->c;
    const char *name = cc_own(c, g_path_get_basename(file->name), g_free);
    const char *line = cc_format(c, "%16sREQUIRE \"%s\"\n", "", name);
    cc_parse_assembly(
        p, CC_NEW(c, CcToken, CC_TOKEN_ASM, .text = line, .file = file, .at = file->text, .line = 1));
}
