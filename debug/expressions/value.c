#include "debug/expressions/value.h"

#include "debug/debuggee/frames.h"
#include "debug/error.h"

/* Frame 0 is known without the replay that finds the others. */
ExprScope expr_scope_of_frame(Debuggee *debuggee, unsigned frame)
{
    ExprScope scope = {.debuggee = debuggee, .address = debuggee->address};
    if (frame > 0) {
        const unsigned outermost = frames_count(debuggee) - 1;
        scope.frame = MIN(frame, outermost);
        scope.address = frames_get(debuggee, scope.frame)->address;
    }
    return scope;
}

DebugRegister expr_scope_register(const ExprScope *scope, const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    if (g_hash_table_contains(scope->debuggee->code->symbols, upper))
        return DEBUG_NO_REGISTER;
    return debug_register_named(*name == '$' ? name + 1 : name);
}

ExprValue expr_value_of_count(int64_t count)
{
    const ProgramType type = {"long long", PROGRAM_TYPE_SIGNED, .size = EXPR_LARGEST_CELL};
    return (ExprValue){.kind = EXPR_C_RESULT, .number = count, .type = type};
}

ExprValue expr_value_of_symbol(const ProgramSymbol *symbol)
{
    return (ExprValue){.kind = symbol->kind == PROGRAM_SYMBOL_ADDRESS ? EXPR_LABEL : EXPR_WORD,
                       .number = symbol->value,
                       .address = address_in_field(symbol->field, symbol->value)};
}

unsigned expr_doubtful(uint64_t decimal)
{
    if (decimal < 10 || decimal > G_MAXINT)
        return 0;
    for (uint64_t rest = decimal; rest > 0; rest /= 10)
        if (rest % 10 > 7)
            return 0;
    return decimal;
}

bool expr_check_radix(const ExprValue *value, const char *use, GError **error)
{
    const unsigned n = value->doubtful;
    if (!n)
        return true;
    return debug_fail(error, "in %s, %u could be octal or decimal: write 0%u or D'%u'", use, n, n, n);
}

bool expr_check_place(const ExprValue *value, GError **error)
{
    return expr_check_radix(value, "an address", error);
}

bool expr_is_void(const ExprValue *value)
{
    return value->kind == EXPR_C_OBJECT && value->type.kind == PROGRAM_TYPE_VOID;
}

bool expr_check_number(const ExprValue *value, GError **error)
{
    if (expr_is_void(value))
        return debug_fail(error, "a function that returns void has no value");
    if (value->type.kind == PROGRAM_TYPE_STRUCT)
        return debug_fail(error, "a member of the structure is needed, and not the whole");
    return true;
}

bool expr_check_word(const ExprValue *value, GError **error)
{
    if (!expr_check_number(value, error))
        return false;
    if (!value->is_five_digits)
        return true;
    return debug_fail(error, "%05o does not fit in a word",
                      value->address | (unsigned)(value->number & WORD_MASK));
}
