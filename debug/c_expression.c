/* After the first error the parser runs on with zeros, and the error stands. Arithmetic is exact up to 32
 * bits, wider than any of the program's own. */
#include "debug/c_expression.h"

#include <string.h>

enum { DEEPEST = 100 };

typedef struct {
    Scope *scope;
    const char *rest;
    unsigned depth;
    GError *error;
} Parser;

static Value binary(Parser *p, unsigned least_binding);

static Value number(int64_t n)
{
    const bool wide = n < -04000 || n > WORD;
    return (Value){.kind = VALUE_RESULT,
                   .number = (int32_t)n,
                   .type = {.name = wide ? "long" : "int", .kind = SYMBOLS_SIGNED, .size = 1 + wide}};
}

static Value fail(Parser *p, const char *what, const char *detail)
{
    if (!p->error)
        debug_fail(&p->error, "%s%s%s%s", what, *detail ? " '" : "", detail, *detail ? "'" : "");
    p->rest = "";
    return number(0);
}

static bool take(Parser *p, const char *token)
{
    p->rest += strspn(p->rest, " \t");
    if (!g_str_has_prefix(p->rest, token))
        return false;
    p->rest += strlen(token);
    return true;
}

static Value closed_by(Parser *p, const char *token)
{
    Value value = binary(p, 0);
    return take(p, token) ? value : fail(p, "the expression lacks a", token);
}

static char *take_name(Parser *p)
{
    const char *start = p->rest += strspn(p->rest, " \t");
    while (g_ascii_isalnum(*p->rest) || *p->rest == '_')
        p->rest++;
    return g_strndup(start, p->rest - start);
}

static Value pointer_to(unsigned type, unsigned address)
{
    return (Value){.kind = VALUE_RESULT,
                   .number = address & WORD,
                   .type = {"pointer", SYMBOLS_POINTER, 1, type, address >> 12}};
}

static Value decayed(Value value)
{
    return value.type.kind == SYMBOLS_ARRAY ? pointer_to(value.type.target, value.address) : value;
}

static Value advanced(const Parser *p, Value pointer, int64_t count)
{
    int words = (int)(count * MAX(1, c_type(p->scope, pointer.type.target)->size) & WORD);
    return pointer_to(pointer.type.target, address_after(pointer.type.field << 12 | pointer.number, words));
}

static Value dereference(Parser *p, Value value, int64_t index)
{
    const unsigned frame = value.type.kind == SYMBOLS_ARRAY ? value.frame : 0;
    value = decayed(value);
    if (value.type.kind != SYMBOLS_POINTER)
        return fail(p, "a pointer or an array is needed, not", value.type.name);
    value = advanced(p, value, index);
    return c_object(p->scope, value.type.target, value.type.field << 12 | value.number, frame);
}

static Value member(Parser *p, Value value)
{
    g_autofree char *name = take_name(p);
    g_autoptr(GArray) parts = c_parts(p->scope, &value);
    FOR_EACH (const CPart, part, parts)
        if (*part->name == '.' && strcmp(part->name + 1, name) == 0)
            return part->value;
    return fail(p, "there is no member", name);
}

static Value named(Parser *p)
{
    g_autofree char *name = take_name(p);
    g_autoptr(GPtrArray) variables = c_variables(p->scope, true, true);
    for (unsigned i = 0; i < variables->len; i++)
        if (strcmp(((const SymbolsVariable *)variables->pdata[i])->name, name) == 0)
            return c_variable(p->scope, variables->pdata[i]);
    FOR_EACH (const SymbolsFunction, function, p->scope->debugger->code->symbols->functions)
        if (strcmp(function->name, name) == 0)
            return (Value){.kind = VALUE_LABEL,
                           .number = function->entry & WORD,
                           .address = function->entry,
                           .type.name = "function"};
    return *name ? fail(p, "no variable in scope is called", name)
                 : fail(p, *p->rest ? "a value is needed at" : "a value is missing", p->rest);
}

static Value character(Parser *p)
{
    const size_t length = strnlen(p->rest, 1 + (*p->rest == '\\'));
    g_autofree char *spelt = g_strndup(p->rest, length + strcspn(p->rest + length, "'"));
    p->rest += strlen(spelt);
    if (!take(p, "'"))
        return fail(p, "a character lacks its closing quote", "");
    g_autofree char *meant = g_strcompress(spelt);
    return number(*meant);
}

/* primary: ( expression ) | 'c' | number | name */
static Value primary(Parser *p)
{
    if (take(p, "("))
        return closed_by(p, ")");
    if (take(p, "'"))
        return character(p);
    if (!g_ascii_isdigit(*p->rest))
        return named(p);
    char *end;
    int64_t n = g_ascii_strtoll(p->rest, &end, 0);
    p->rest = end + strspn(end, "uUlL");
    return n <= G_MAXINT32 ? number(n) : fail(p, "a number is too large", "");
}

/* postfix: primary { [ expression ] | . name | -> name } */
static Value postfix(Parser *p)
{
    for (Value value = primary(p);;) {
        if (take(p, "["))
            value = dereference(p, value, closed_by(p, "]").number);
        else if (take(p, "."))
            value = member(p, value);
        else if (take(p, "->"))
            value = member(p, dereference(p, value, 0));
        else
            return value;
    }
}

static Value apply_unary(Parser *p, char sign, Value value)
{
    if (sign == '*')
        return dereference(p, value, 0);
    if (sign != '&')
        return number(sign == '-' ? -value.number : sign == '!' ? !value.number : ~value.number);
    return value.kind == VALUE_OBJECT ? pointer_to(value.type_number, value.address)
                                      : fail(p, "only an object has an address", "");
}

/* unary: { * | & | - | ! | ~ } postfix */
static Value unary(Parser *p)
{
    p->rest += strspn(p->rest, " \t");
    const char first = *p->rest;
    if (p->depth == DEEPEST)
        return fail(p, "the expression is nested too deeply", "");
    p->depth++;
    const bool is_operator = first && strchr("*&-!~", first);
    p->rest += is_operator;
    Value value = is_operator ? apply_unary(p, first, unary(p)) : postfix(p);
    p->depth--;
    return value;
}

/* A token comes before any that it begins with. */
static const struct {
    const char *token;
    unsigned binding;
} operators[] = {{"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6},
                 {"!=", 6}, {"<<", 8}, {">>", 8}, {"<=", 7}, {">=", 7}, {"<", 7},
                 {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static Value apply_binary(Parser *p, size_t index, Value left, Value right)
{
    const char token = *operators[index].token;
    const int64_t a = left.number, b = right.number, divisor = b ? b : 1, scale = INT64_C(1) << (b & 31);
    const bool adds = token == '+' || token == '-';
    if (adds && left.type.kind == SYMBOLS_POINTER && right.type.kind == SYMBOLS_POINTER)
        return number((a - b) / MAX(1, c_type(p->scope, left.type.target)->size));
    if (adds && left.type.kind == SYMBOLS_POINTER)
        return advanced(p, left, token == '+' ? b : -b);
    if (!b && (token == '/' || token == '%'))
        return fail(p, "division by zero", "");
    const int64_t results[] = {a || b,  a && b,    a | b,         a ^ b,  a & b,       a == b,
                               a != b,  a * scale, a >> (b & 31), a <= b, a >= b,      (a < b),
                               (a > b), a + b,     a - b,         a * b,  a / divisor, a % divisor};
    return number(results[index]);
}

static Value binary(Parser *p, unsigned least_binding)
{
    for (Value left = unary(p);;) {
        const char *before = p->rest;
        size_t i = 0;
        while (i < G_N_ELEMENTS(operators) && !take(p, operators[i].token))
            i++;
        if (i == G_N_ELEMENTS(operators) || operators[i].binding < least_binding) {
            p->rest = before;
            return left;
        }
        left = apply_binary(p, i, decayed(left), decayed(binary(p, operators[i].binding + 1)));
    }
}

bool c_evaluate(Scope *scope, const char *text, Value *value, GError **error)
{
    Parser p = {.scope = scope, .rest = text};
    *value = binary(&p, 0);
    if (p.rest[strspn(p.rest, " \t")])
        fail(&p, "an operator is needed at", p.rest);
    if (p.error)
        g_propagate_error(error, p.error);
    return !p.error;
}
