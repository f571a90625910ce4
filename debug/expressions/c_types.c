#include "debug/expressions/c_types.h"

#include "debug/expressions/c_objects.h"
#include "debug/expressions/floating.h"

enum { NO_TYPE = -1 };

/* The words with which a type name begins, as far as they have been read. */
typedef struct {
    const char *base; /* a word such as "char", or NULL */
    unsigned longs;
    bool is_unsigned;
    bool has_int; /* or `signed`, which says no more */
} Words;

static int find_type(const ExprParser *p, const char *name)
{
    const GArray *types = p->scope->debuggee->code->program->types;
    for (unsigned i = 0; i < types->len; i++)
        if (g_str_equal(expr_c_type(p->scope, i)->name, name))
            return (int)i;
    return NO_TYPE;
}

static int require_type(ExprParser *p, const char *name)
{
    const int number = find_type(p, name);
    if (number == NO_TYPE)
        expr_fail(p, "the program has no type '%s'", name);
    return number;
}

static bool is_variable(const ExprParser *p, const char *name)
{
    g_autoptr(GPtrArray) variables =
        expr_c_variables(p->scope, EXPR_C_LOCALS | EXPR_C_GLOBALS | EXPR_C_ENUMERATORS);
    for (unsigned i = 0; i < variables->len; i++)
        if (g_str_equal(((const ProgramVariable *)variables->pdata[i])->name, name))
            return true;
    return false;
}

/* Qualifiers mean nothing to the debugger. */
static void pass_qualifiers(ExprParser *p)
{
    while (expr_accept_word(p, "const") || expr_accept_word(p, "volatile"))
        continue;
}

static bool accept_basic_word(ExprParser *p, Words *words)
{
    static const char *const bases[] = {"void", "_Bool", "char", "short", "float", "double"};
    pass_qualifiers(p);
    for (size_t i = 0; i < G_N_ELEMENTS(bases) && !words->base; i++) {
        if (expr_accept_word(p, bases[i])) {
            words->base = bases[i];
            return true;
        }
    }
    if (expr_accept_word(p, "long"))
        words->longs++;
    else if (expr_accept_word(p, "unsigned"))
        words->is_unsigned = true;
    else if (expr_accept_word(p, "int") || expr_accept_word(p, "signed"))
        words->has_int = true;
    else
        return false;
    return true;
}

/* Spells the type as the compiler does. */
static char *basic_name(const Words *words)
{
    GString *name = g_string_new(words->is_unsigned ? "unsigned " : "");
    for (unsigned i = 0; i < words->longs; i++)
        g_string_append(name, "long ");
    if (words->base)
        g_string_append(name, words->base);
    else if (words->longs == 0)
        g_string_append(name, "int");
    return g_strchomp(g_string_free(name, false));
}

/* specifiers: basic-word+ | ("struct" | "union" | "enum") name | typedef-name */
static int parse_specifiers(ExprParser *p)
{
    Words words = {0};
    if (accept_basic_word(p, &words)) {
        while (accept_basic_word(p, &words))
            continue;
        g_autofree char *name = basic_name(&words);
        return require_type(p, name);
    }
    g_autofree char *word = expr_scan_name(p, "_");
    if (g_str_equal(word, "struct") || g_str_equal(word, "union") || g_str_equal(word, "enum")) {
        g_autofree char *tag = expr_scan_name(p, "_");
        g_autofree char *name = g_strconcat(word, " ", tag, NULL);
        return require_type(p, g_str_equal(word, "enum") ? "int" : name);
    }
    g_autofree char *name = g_strconcat(PROGRAM_TYPEDEF_PREFIX, word, NULL);
    const int entry = find_type(p, name);
    if (entry == NO_TYPE || is_variable(p, word))
        return NO_TYPE;
    return (int)expr_c_type(p->scope, entry)->target;
}

static unsigned pointer_size(const ExprParser *p)
{
    const int number = find_type(p, "void *");
    return number == NO_TYPE ? 1 : expr_c_type(p->scope, number)->size;
}

static int require_pointer_to(ExprParser *p, int target)
{
    const char *base = expr_c_type(p->scope, target)->name;
    g_autofree char *name = g_strconcat(base, g_str_has_suffix(base, "*") ? "*" : " *", NULL);
    return require_type(p, name);
}

/* type-name: specifiers "*"*
 * What a pointer points to must be among the program's types. The pointer itself need not. */
bool expr_accept_type(ExprParser *p, ProgramType *type)
{
    const char *before = p->rest;
    int number = expr_accept(p, "(") ? parse_specifiers(p) : NO_TYPE;
    if (number == NO_TYPE) {
        if (!p->error)
            p->rest = before;
        return false;
    }
    *type = *expr_c_type(p->scope, number);
    for (unsigned stars = 0;; stars++) {
        pass_qualifiers(p);
        if (!expr_accept(p, "*"))
            break;
        if (stars > 0)
            number = require_pointer_to(p, number);
        if (number == NO_TYPE)
            return false;
        *type = (ProgramType){"pointer", PROGRAM_TYPE_POINTER, pointer_size(p), .target = number};
    }
    if (!expr_accept(p, ")"))
        expr_fail(p, "the type lacks a ')'");
    return true;
}

static unsigned wrap(ExprParser *p, unsigned term, const ProgramType *type)
{
    const int64_t sign = INT64_C(1) << (WORD_BITS * CLAMP(type->size, 1, EXPR_LARGEST_CELL) - 1);
    term = expr_emit_immediate(p, EXPR_AND, term, 2 * sign - 1);
    if (type->kind == PROGRAM_TYPE_UNSIGNED || g_str_has_prefix(type->name, "unsigned"))
        return term;
    return expr_emit_sign_extension(p, term, sign);
}

/* The number of an array is its address, so it casts as a pointer does. */
ExprOperand expr_cast(ExprParser *p, ExprOperand operand, ProgramType type)
{
    const ProgramTypeKind from = operand.value.type.kind;
    if (!expr_c_is_scalar(&type) || !expr_check_number(&operand.value, NULL))
        return expr_fail(p, "a cast converts only numbers and pointers");
    ExprOperand result = {.value = {.kind = EXPR_C_RESULT, .type = type}, .term = operand.term};
    if (g_str_equal(type.name, "_Bool")) {
        result.term = expr_emit_immediate(p, EXPR_NOT_EQUAL, operand.term, 0);
        return result;
    }
    if (from == PROGRAM_TYPE_FLOAT || type.kind == PROGRAM_TYPE_FLOAT)
        result = expr_cast_floating(p, operand, type);
    if (type.kind == PROGRAM_TYPE_POINTER)
        result.term = expr_emit_immediate(p, EXPR_AND, result.term, ADDRESS_MASK);
    else if (type.kind != PROGRAM_TYPE_FLOAT)
        result.term = wrap(p, result.term, &type);
    return result;
}

unsigned expr_c_size(const ExprParser *p, const ExprOperand *operand)
{
    if (operand->value.kind == EXPR_C_RESULT && operand->value.type.kind == PROGRAM_TYPE_POINTER)
        return pointer_size(p);
    return MAX(operand->words, operand->value.type.size);
}
