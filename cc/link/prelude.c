/* Tells the C library what the program uses, so that it can leave out the rest. */
#include "cc/link/prelude.h"

static bool is_floating_function(const CcType *type)
{
    if (type->kind != CC_TYPE_FUNCTION)
        return false;
    return cc_is_floating(type->base) ||
           (type->parameters->len > 0 && cc_is_floating(cc_parameter_type(type, 0)));
}

/* The floating part of the library is read only where it may be called. That includes a call without a
 * declaration, which the linker can then explain. */
const char *cc_library_prelude(const CcUnit *unit, const CcAnalyser *analyser, GHashTable *externals)
{
    GString *macros = cc_text(unit->c);
    GHashTableIter iterator;
    CcSymbol *symbol;
    g_hash_table_iter_init(&iterator, externals);
    while (g_hash_table_iter_next(&iterator, NULL, (void **)&symbol)) {
        if (symbol->defined || symbol->uses == 0)
            continue;
        g_string_append_printf(macros, "#define __USES_%s 1\n", symbol->name);
        if (is_floating_function(symbol->type) || (symbol->implicit && cc_passes_floating(analyser)))
            g_string_append(macros, "#define __FLOATING_FUNCTIONS 1\n");
    }
    g_string_append_printf(macros, "#define __TAKES_ARGUMENTS %d\n", unit->takes_arguments);
    g_string_append_printf(macros, "#define __UPDATES_FILES %d\n", cc_may_update_files(externals));
    g_string_append_printf(macros, "#define __CC8_DIALECT %d\n", unit->c->is_cc8);
    cc_describe_formats(analyser, externals, macros);
    return macros->str;
}
