/* Hands an assembly to HPSORT, as PAGE8 does through its file CROSS.TM. */
#include "toolchain/toolchain.h"

static HpsortSymbol *hand_symbols(const Assembly *assembly, HpsortJob *job)
{
    static const char types[] = {
        [ASM_CONSTANT] = 'E', [ASM_VARIABLE] = 'S', [ASM_ADDRESS] = 'T', [ASM_MACRO] = 'M'};
    HpsortSymbol *symbols = g_new(HpsortSymbol, assembly->symbols->len);
    for (unsigned i = 0; i < assembly->symbols->len; i++) {
        const AsmSymbol *s = &g_array_index(assembly->symbols, AsmSymbol, i);
        symbols[i] =
            (HpsortSymbol){s->name, types[s->kind], s->value, s->field, s->mentions, s->global, s->private};
    }
    job->symbols = symbols;
    job->symbol_count = assembly->symbols->len;
    return symbols;
}

static HpsortReference *hand_references(const Assembly *assembly, HpsortJob *job)
{
    const unsigned count = assembly->references ? assembly->references->len : 0;
    HpsortReference *references = g_new(HpsortReference, count);
    for (unsigned i = 0; i < count; i++) {
        const AsmReference *r = &g_array_index(assembly->references, AsmReference, i);
        const uint32_t subject = r->kind == ASM_ERROR     ? HPSORT_ERRORS
                                 : r->kind == ASM_WARNING ? HPSORT_WARNINGS
                                                          : HPSORT_FIRST_SYMBOL + r->symbol;
        references[i] = r->kind == ASM_DEFINITION
                            ? (HpsortReference){.subject = subject, .place = r->place}
                            : (HpsortReference){subject, r->place, r->letter, r->literal, r->field};
    }
    job->references = references;
    job->reference_count = count;
    return references;
}

static void write_heading(void *heading, const char *subtitle, GString *out)
{
    asm_heading_write(heading, subtitle, out);
}

GString *assembly_cross_reference(Assembly *assembly, HpsortJob options, bool headings)
{
    HpsortSymbol *symbols = hand_symbols(assembly, &options);
    HpsortReference *references = hand_references(assembly, &options);
    options.statements = assembly->statements;
    options.errors = assembly->last_pass_errors;
    options.heading = headings ? write_heading : NULL;
    options.context = &assembly->heading;
    options.page_depth = assembly->heading.depth;
    GString *report = hpsort_cross_reference(&options);
    g_free(symbols);
    g_free(references);
    return report;
}

GString *assembly_symbol_directory(const Assembly *assembly, HpsortJob options)
{
    HpsortSymbol *symbols = hand_symbols(assembly, &options);
    GString *report = hpsort_symbol_directory(&options);
    g_free(symbols);
    return report;
}
