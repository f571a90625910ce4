/* C's expressions over a compiled program's variables, with calls but without assignments. */
#include <string.h>

#include "debug/expressions/c_calls.h"
#include "debug/expressions/c_objects.h"
#include "debug/expressions/c_types.h"
#include "debug/expressions/floating.h"

static ExprOperand integer(unsigned term)
{
    const ProgramType type = {.name = "int", .kind = PROGRAM_TYPE_SIGNED, .size = 1};
    return (ExprOperand){.value = {.kind = EXPR_C_RESULT, .type = type}, .term = term};
}

/* Pointers and locations here are addresses of 15 bits. */
static ExprOperand pointer(unsigned target, unsigned term)
{
    const ProgramType type = {.name = "pointer", .kind = PROGRAM_TYPE_POINTER, .size = 1, .target = target};
    return (ExprOperand){.value = {.kind = EXPR_C_RESULT, .type = type}, .term = term};
}

/* The number of an array or a structure is its address. */
static ExprOperand object(ExprParser *p, unsigned type, unsigned location, unsigned frame)
{
    const ExprValue value = {
        .kind = EXPR_C_OBJECT, .type = *expr_c_type(p->scope, type), .type_number = type, .frame = frame};
    ExprOperand operand = {.value = value, .term = location, .location = location};
    if (expr_c_is_scalar(&value.type))
        operand.term = expr_emit_load(p, location, expr_c_cell(&value));
    if (value.type.field != 0)
        operand.term =
            expr_emit_immediate(p, EXPR_OR, operand.term, (int32_t)address_in_field(value.type.field, 0));
    return operand;
}

/* As an operand, an array is a pointer to its first element. */
static ExprOperand decay(ExprOperand operand)
{
    if (operand.value.type.kind != PROGRAM_TYPE_ARRAY)
        return operand;
    return pointer(operand.value.type.target, operand.location);
}

static int32_t target_size(const ExprParser *p, const ProgramType *pointer_type)
{
    return (int32_t)MAX(1, expr_c_type(p->scope, pointer_type->target)->size);
}

/* `direction` is 1 or -1. */
static ExprOperand move_pointer(ExprParser *p, ExprOperand base, unsigned index, int direction)
{
    const ProgramType *type = &base.value.type;
    const unsigned words = expr_emit_immediate(p, EXPR_MULTIPLY, index, direction * target_size(p, type));
    return pointer(type->target, expr_emit_binary(p, EXPR_OFFSET, base.term, words));
}

static unsigned size_of_result(const ExprParser *p, ExprOperation operation, const ExprOperand *left,
                               const ExprOperand *right)
{
    if (operation == EXPR_SHIFT_LEFT || operation == EXPR_SHIFT_RIGHT)
        return expr_c_size(p, left);
    if (operation >= EXPR_OR && operation <= EXPR_REMAINDER)
        return MAX(expr_c_size(p, left), expr_c_size(p, right));
    return 1;
}

static ExprOperand apply(ExprParser *p, ExprOperation operation, ExprOperand left, ExprOperand right)
{
    left = expr_require_number(p, left);
    right = expr_require_number(p, right);
    if (expr_is_floating(&left.value) || expr_is_floating(&right.value))
        return expr_apply_floating(p, operation, left, right);
    left = decay(left);
    right = decay(right);
    const bool left_points = left.value.type.kind == PROGRAM_TYPE_POINTER;
    const bool right_points = right.value.type.kind == PROGRAM_TYPE_POINTER;
    if (operation == EXPR_ADD && left_points && !right_points)
        return move_pointer(p, left, right.term, 1);
    if (operation == EXPR_ADD && right_points && !left_points)
        return move_pointer(p, right, left.term, 1);
    if (operation == EXPR_SUBTRACT && left_points && !right_points)
        return move_pointer(p, left, right.term, -1);
    unsigned result = expr_emit_binary(p, operation, left.term, right.term);
    if (operation == EXPR_SUBTRACT && left_points)
        result = expr_emit_immediate(p, EXPR_DIVIDE, result, target_size(p, &left.value.type));
    ExprOperand operand = integer(result);
    operand.value.doubtful = left.value.doubtful ? left.value.doubtful : right.value.doubtful;
    if (!left_points)
        operand.words = size_of_result(p, operation, &left, &right);
    return operand;
}

static ExprOperand element(ExprParser *p, ExprOperand base, unsigned index)
{
    const ProgramType *type = &base.value.type;
    if (type->kind != PROGRAM_TYPE_POINTER && type->kind != PROGRAM_TYPE_ARRAY)
        return expr_fail(p, "a pointer or an array is needed, not '%s'", type->name);
    const ExprOperand address = move_pointer(p, decay(base), index, 1);
    const unsigned frame = type->kind == PROGRAM_TYPE_ARRAY ? base.value.frame : 0;
    return object(p, type->target, address.term, frame);
}

static ExprOperand dereference(ExprParser *p, ExprOperand base)
{
    return element(p, base, expr_emit_number(p, 0));
}

static ExprOperand address_of(ExprParser *p, ExprOperand operand)
{
    if (operand.value.kind != EXPR_C_OBJECT)
        return expr_fail(p, "only an object has an address");
    return pointer(operand.value.type_number, operand.location);
}

static const ProgramMember *find_member(const ExprParser *p, const ExprValue *whole, const char *name)
{
    if (whole->type.kind != PROGRAM_TYPE_STRUCT)
        return NULL;
    FOR_EACH (const ProgramMember, member, p->scope->debuggee->code->program->members)
        if (member->parent == whole->type_number && g_str_equal(member->name, name))
            return member;
    return NULL;
}

static ExprOperand parse_member(ExprParser *p, ExprOperand whole)
{
    g_autofree char *name = expr_scan_name(p, "_");
    const ProgramMember *member = find_member(p, &whole.value, name);
    if (!member)
        return expr_fail(p, "there is no member '%s'", name);
    const unsigned location =
        expr_emit_binary(p, EXPR_OFFSET, whole.location, expr_emit_number(p, (int32_t)member->offset));
    return object(p, member->type, location, whole.value.frame);
}

static ExprOperand variable_operand(ExprParser *p, const ProgramVariable *variable)
{
    if (expr_c_is_enumerator(p->scope, variable))
        return integer(expr_emit_number(p, word_as_signed(variable->address)));
    if (variable->optimised_out)
        return expr_fail(p, "'%s' is optimised out; compile with -g and without -O to keep it",
                         variable->name);
    unsigned location = expr_emit_number(p, (int32_t)variable->address);
    if (variable->frame_pointer) {
        const ExprCell cell = {
            .field = address_field(variable->frame_pointer), .bits = WORD_BITS, .frame = p->scope->frame};
        const unsigned base = expr_emit_load(p, expr_emit_number(p, (int32_t)variable->frame_pointer), cell);
        location = expr_emit_binary(p, EXPR_OFFSET, location, base);
    }
    return object(p, variable->type, location, expr_c_frame_of(p->scope, variable));
}

static ExprOperand parse_call(ExprParser *p, const ProgramFunction *function)
{
    unsigned result = 0;
    if (!expr_parse_call(p, function, &result))
        return integer(expr_emit_number(p, 0));
    return object(p, function->result, expr_emit_number(p, result), 0);
}

static ExprOperand function_operand(ExprParser *p, const ProgramFunction *function)
{
    if (expr_accept(p, "("))
        return parse_call(p, function);
    const ExprValue value = {
        .kind = EXPR_LABEL, .address = function->entry & FIELD_MASK, .type.name = "function"};
    return (ExprOperand){.value = value, .term = expr_emit_number(p, (int32_t)(function->entry & WORD_MASK))};
}

static ExprOperand counter_operand(ExprParser *p, const char *name)
{
    ExprOperand counter;
    if (expr_take_counter(p, name, &counter))
        return counter;
    return expr_fail(p, "'%s' cannot be a part of an expression in C", name);
}

static ExprOperand fail_no_function(ExprParser *p, const char *name)
{
    const GArray *functions = p->scope->debuggee->code->program->functions;
    g_autofree const char **names = g_new0(const char *, functions->len + 1);
    for (unsigned i = 0; i < functions->len; i++)
        names[i] = g_array_index(functions, ProgramFunction, i).name;
    return expr_fail_unknown(p, "the compiled program has no function", name, names);
}

static ExprOperand parse_name(ExprParser *p)
{
    g_autofree char *name = expr_scan_name(p, "_$");
    if (!*name)
        return expr_fail_no_value(p);
    if (*name == '$')
        return counter_operand(p, name);
    g_autoptr(GPtrArray) variables =
        expr_c_variables(p->scope, EXPR_C_LOCALS | EXPR_C_GLOBALS | EXPR_C_ENUMERATORS);
    g_autofree const char **names = g_new0(const char *, variables->len + 1);
    for (unsigned i = 0; i < variables->len; i++) {
        const ProgramVariable *variable = variables->pdata[i];
        if (g_str_equal(variable->name, name))
            return variable_operand(p, variable);
        names[i] = variable->name;
    }
    const ProgramFunction *function = expr_c_function(p->scope->debuggee->code->program, name);
    if (function)
        return function_operand(p, function);
    if (expr_peek(p) == '(')
        return fail_no_function(p, name);
    return expr_fail_unknown(p, "no variable in scope is called", name, names);
}

/* A long has two words, and a long long four. */
static ExprOperand parse_number(ExprParser *p)
{
    char *suffix;
    const bool is_decimal = *p->rest != '0';
    const uint64_t number = g_ascii_strtoull(p->rest, &suffix, 0);
    p->rest = suffix + strspn(suffix, "uUlL");
    if (number >> (EXPR_LARGEST_CELL * WORD_BITS) != 0)
        return expr_fail(p, "a number is too large");

    ExprOperand operand = integer(expr_emit_number(p, (int64_t)number));
    operand.value.doubtful = is_decimal ? expr_doubtful(number) : 0;
    unsigned sign_bits = is_decimal ? 1 : 0;
    operand.words = 1;
    for (const char *letter = suffix; letter < p->rest; letter++) {
        if (g_ascii_tolower(*letter) == 'u')
            sign_bits = 0;
        else
            operand.words = MIN(2 * operand.words, EXPR_LARGEST_CELL);
    }
    while (operand.words < EXPR_LARGEST_CELL && number >> (operand.words * WORD_BITS - sign_bits) != 0)
        operand.words *= 2;
    return operand;
}

/* primary: ( expression ) | 'c' | number | name */
static ExprOperand parse_primary(ExprParser *p)
{
    if (expr_accept(p, "("))
        return expr_parse_until(p, ")");
    if (expr_peek(p) == '"')
        return expr_fail(p, "a string can only be an argument of a function");
    if (expr_accept(p, "'"))
        return integer(expr_emit_number(p, (int32_t)expr_scan_character(p)));
    ExprOperand constant;
    if (expr_accept_floating(p, &constant))
        return constant;
    if (g_ascii_isdigit(expr_peek(p)))
        return parse_number(p);
    return parse_name(p);
}

static ExprOperand parse_subscript(ExprParser *p, ExprOperand base)
{
    const ExprOperand index = expr_require_number(p, expr_parse_until(p, "]"));
    if (expr_is_floating(&index.value))
        return expr_fail(p, "a subscript must be an integer");
    return element(p, base, index.term);
}

/* postfix: primary { [ expression ] | . name | -> name } */
static ExprOperand parse_postfix(ExprParser *p)
{
    ExprOperand operand = parse_primary(p);
    for (;;) {
        if (expr_accept(p, "["))
            operand = parse_subscript(p, operand);
        else if (expr_accept(p, "."))
            operand = parse_member(p, operand);
        else if (expr_accept(p, "->"))
            operand = parse_member(p, dereference(p, operand));
        else
            return operand;
    }
}

/* A formula has no unary arithmetic, so the operand that follows is combined with a number. */
static ExprOperand parse_arithmetic(ExprParser *p, ExprOperation operation, int32_t number)
{
    const ExprOperand operand = expr_require_number(p, expr_parse_unary(p));
    if (expr_is_floating(&operand.value))
        return expr_apply_floating(p, operation, operand, integer(expr_emit_number(p, number)));
    ExprOperand result = integer(expr_emit_immediate(p, operation, operand.term, number));
    result.words = size_of_result(p, operation, &operand, &result);
    return result;
}

/* sizeof: "sizeof" ("(" type-name ")" | unary) */
static ExprOperand parse_sizeof(ExprParser *p)
{
    ProgramType type;
    if (expr_accept_type(p, &type)) {
        if (type.kind == PROGRAM_TYPE_VOID)
            return expr_fail(p, "'%s' has no size", type.name);
        return integer(expr_emit_number(p, type.size));
    }
    const bool used_hooks = p->uses_hooks;
    p->uses_hooks = false;
    const ExprOperand operand = expr_parse_unary(p);
    p->uses_hooks = used_hooks;
    if (operand.value.type.kind == PROGRAM_TYPE_VOID || operand.value.type.width != 0)
        return expr_fail(p, "this has no size in words");
    return integer(expr_emit_number(p, expr_c_size(p, &operand)));
}

/* unary: { * | & | + | - | ! | ~ | ( type-name ) } (postfix | sizeof) */
static ExprOperand parse_unary(ExprParser *p)
{
    ProgramType type;
    if (expr_accept_type(p, &type))
        return expr_cast(p, expr_parse_unary(p), type);
    if (expr_accept_word(p, "sizeof"))
        return parse_sizeof(p);
    if (expr_accept(p, "*"))
        return dereference(p, expr_parse_unary(p));
    if (expr_accept(p, "&"))
        return address_of(p, expr_parse_unary(p));
    if (expr_accept(p, "+"))
        return parse_arithmetic(p, EXPR_ADD, 0);
    if (expr_accept(p, "-"))
        return parse_arithmetic(p, EXPR_MULTIPLY, -1);
    if (expr_accept(p, "!"))
        return parse_arithmetic(p, EXPR_EQUAL, 0);
    if (expr_accept(p, "~"))
        return parse_arithmetic(p, EXPR_XOR, -1);
    return parse_postfix(p);
}

/* clang-format off */
static const ExprOperator operators[] = {
    {"||", 1, EXPR_LOGICAL_OR},
    {"&&", 2, EXPR_LOGICAL_AND},
    {"|",  3, EXPR_OR},
    {"^",  4, EXPR_XOR},
    {"&",  5, EXPR_AND},
    {"==", 6, EXPR_EQUAL},      {"!=", 6, EXPR_NOT_EQUAL},
    {"<<", 8, EXPR_SHIFT_LEFT}, {">>", 8, EXPR_SHIFT_RIGHT},
    {"<=", 7, EXPR_LESS_EQUAL}, {">=", 7, EXPR_GREATER_EQUAL}, {"<", 7, EXPR_LESS}, {">", 7, EXPR_GREATER},
    {"+",  9, EXPR_ADD},        {"-",  9, EXPR_SUBTRACT},
    {"*", 10, EXPR_MULTIPLY},   {"/", 10, EXPR_DIVIDE},        {"%", 10, EXPR_REMAINDER},
    {0},
};
/* clang-format on */

const ExprLanguage expr_c_language = {operators, parse_unary, apply};
