#include "debug/expressions/parser.h"

#include <string.h>

#include "base/spelling.h"
#include "debug/error.h"
#include "debug/expressions/strings.h"

enum { DEEPEST_NESTING = 100 };

unsigned expr_emit(ExprParser *p, ExprTerm term)
{
    g_array_append_val(p->formula, term);
    return p->formula->len - 1;
}

unsigned expr_emit_number(ExprParser *p, int64_t number)
{
    return expr_emit(p, (ExprTerm){.operation = EXPR_NUMBER, .number = number});
}

unsigned expr_emit_load(ExprParser *p, unsigned location, ExprCell cell)
{
    return expr_emit(p, (ExprTerm){.operation = EXPR_LOAD, .left = location, .cell = cell});
}

unsigned expr_emit_binary(ExprParser *p, ExprOperation operation, unsigned left, unsigned right)
{
    g_assert(left < p->formula->len && right < p->formula->len);
    return expr_emit(p, (ExprTerm){.operation = operation, .left = left, .right = right});
}

unsigned expr_emit_immediate(ExprParser *p, ExprOperation operation, unsigned left, int64_t number)
{
    return expr_emit_binary(p, operation, left, expr_emit_number(p, number));
}

unsigned expr_emit_sign_extension(ExprParser *p, unsigned term, int64_t sign_bit)
{
    return expr_emit_immediate(p, EXPR_SUBTRACT, expr_emit_immediate(p, EXPR_XOR, term, sign_bit), sign_bit);
}

ExprOperand expr_fail(ExprParser *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!p->error)
        p->error = g_error_new_valist(DEBUG_ERROR, 0, format, arguments);
    va_end(arguments);
    p->rest = "";
    return (ExprOperand){.value = {.kind = EXPR_C_RESULT, .type.name = "int"},
                         .term = expr_emit_number(p, 0)};
}

ExprOperand expr_fail_no_value(ExprParser *p)
{
    if (*p->rest)
        return expr_fail(p, "a value is needed at '%s'", p->rest);
    return expr_fail(p, "a value is missing");
}

ExprOperand expr_fail_unknown(ExprParser *p, const char *complaint, const char *name,
                              const char *const *names)
{
    const char *nearest = spelling_nearest(name, names);
    if (nearest)
        return expr_fail(p, "%s '%s'; did you mean '%s'?", complaint, name, nearest);
    return expr_fail(p, "%s '%s'", complaint, name);
}

static bool fits(int64_t number, unsigned words)
{
    const int64_t values = INT64_C(1) << (words * WORD_BITS);
    return number >= -values / 2 && number < values;
}

/* The debugger's arithmetic does not wrap where the program's would. */
static void widen_to_fit(ProgramType *type, int64_t number)
{
    static const ProgramType long_type = {"long", PROGRAM_TYPE_SIGNED, .size = 2};
    static const ProgramType long_long_type = {"long long", PROGRAM_TYPE_SIGNED, .size = 4};
    if (!fits(number, MIN(type->size, EXPR_LARGEST_CELL)))
        *type = fits(number, long_type.size) ? long_type : long_long_type;
}

bool expr_value_now(ExprParser *p, ExprOperand operand, ExprValue *value)
{
    expr_check_fit(p, &operand);
    if (p->error)
        return false;
    Debuggee *debuggee = p->scope->debuggee;
    int64_t number;
    bool is_defined = formula_evaluate(debuggee, p->formula, operand.term, &number);
    int64_t location = number;
    if (is_defined && operand.value.kind == EXPR_C_OBJECT)
        is_defined = formula_evaluate(debuggee, p->formula, operand.location, &location);
    if (!is_defined) {
        expr_fail(p, "division by zero");
        return false;
    }

    *value = operand.value;
    value->number = number;
    value->address |= location & (value->kind == EXPR_C_OBJECT ? ADDRESS_MASK : WORD_MASK);
    if (value->kind == EXPR_C_RESULT && value->type.kind == PROGRAM_TYPE_SIGNED)
        widen_to_fit(&value->type, number);
    return true;
}

void expr_check_fit(ExprParser *p, const ExprOperand *operand)
{
    if (!operand->unfit)
        return;
    g_autofree char *digits = g_strndup(operand->unfit, strspn(operand->unfit, G_CSET_DIGITS));
    if (*digits != '0' && expr_doubtful(g_ascii_strtoull(digits, NULL, 10)))
        expr_fail(p, "%s does not fit in a word; for an octal number, write 0%s", digits, digits);
    else
        expr_fail(p, "%s does not fit in a word", digits);
}

ExprOperand expr_require_number(ExprParser *p, ExprOperand operand)
{
    g_autoptr(GError) error = NULL;
    return expr_check_number(&operand.value, &error) ? operand : expr_fail(p, "%s", error->message);
}

unsigned expr_count_term(const ExprOperand *operand)
{
    return operand->has_count_term ? operand->count_term : operand->term;
}

static ExprOperand count(unsigned term)
{
    return (ExprOperand){.value = expr_value_of_count(0), .term = term, .is_count = true};
}

bool expr_take_counter(ExprParser *p, const char *name, ExprOperand *operand)
{
    DebugCounter counter;
    if (!counters_find(name, &counter))
        return false;
    Debuggee *debuggee = p->scope->debuggee;
    int64_t number = 0;
    if (p->is_condition)
        expr_fail(p, "a condition cannot use a counter, such as $cycles");
    if (!p->error)
        counters_read(&debuggee->counters, debuggee->history, counter, &number, &p->error);
    *operand = count(expr_emit_number(p, number));
    return true;
}

char expr_peek(ExprParser *p)
{
    p->rest += strspn(p->rest, " \t");
    return *p->rest;
}

bool expr_accept(ExprParser *p, const char *token)
{
    expr_peek(p);
    if (g_ascii_strncasecmp(p->rest, token, strlen(token)) != 0)
        return false;
    p->rest += strlen(token);
    return true;
}

char *expr_scan_name(ExprParser *p, const char *punctuation)
{
    expr_peek(p);
    const char *start = p->rest;
    while (*p->rest && (g_ascii_isalnum(*p->rest) || strchr(punctuation, *p->rest)))
        p->rest++;
    return g_strndup(start, p->rest - start);
}

bool expr_accept_word(ExprParser *p, const char *word)
{
    const char *before = p->rest;
    g_autofree char *name = expr_scan_name(p, "_");
    if (g_str_equal(name, word))
        return true;
    p->rest = before;
    return false;
}

static unsigned character_value(const char *spelling)
{
    if (g_str_has_prefix(spelling, "\\x")) /* which may fill a word */
        return g_ascii_strtoull(spelling + 2, NULL, 16) & WORD_MASK;
    g_autoptr(GString) characters = expr_unescape(spelling, strlen(spelling));
    return (uint8_t)characters->str[0];
}

unsigned expr_scan_character(ExprParser *p)
{
    /* The first character, or the one after a backslash, may itself be a quote. */
    size_t length = strnlen(p->rest, *p->rest == '\\' ? 2 : 1);
    length += strcspn(p->rest + length, "'");
    g_autofree char *spelling = g_strndup(p->rest, length);
    p->rest += length;
    if (!expr_accept(p, "'")) {
        expr_fail(p, "a character lacks its closing quote");
        return 0;
    }
    return character_value(spelling);
}

ExprOperand expr_parse_unary(ExprParser *p)
{
    if (p->depth == DEEPEST_NESTING)
        return expr_fail(p, "the expression is nested too deeply");
    p->depth++;
    const ExprOperand operand = p->language->parse_unary(p);
    p->depth--;
    return operand;
}

static const ExprOperator *accept_operator(ExprParser *p)
{
    for (const ExprOperator *op = p->language->operators; op->token; op++)
        if (expr_accept(p, op->token))
            return op;
    return NULL;
}

static ExprOperand parse_binary(ExprParser *p, unsigned least_precedence);

/* What is on the left is settled before anything on the right is called. */
static ExprOperand parse_after_logical(ExprParser *p, const ExprOperator *op, ExprOperand *left)
{
    ExprValue value = {0};
    if (expr_value_now(p, *left, &value))
        left->term = expr_emit_number(p, value.number);
    const bool is_decided = (value.number != 0) == (op->operation == EXPR_LOGICAL_OR);
    p->uses_hooks = !is_decided;
    const ExprOperand right = parse_binary(p, op->precedence + 1);
    p->uses_hooks = true;
    return right;
}

static ExprOperand parse_right_operand(ExprParser *p, const ExprOperator *op, ExprOperand *left)
{
    if (p->uses_hooks && (op->operation == EXPR_LOGICAL_AND || op->operation == EXPR_LOGICAL_OR))
        return parse_after_logical(p, op, left);
    return parse_binary(p, op->precedence + 1);
}

/* An operand, and where it is in the text. */
typedef struct {
    ExprOperand operand;
    const char *start;
    const char *end;
} Side;

static void report_comparison(ExprParser *p, const Side *left, const Side *right, ExprOperand result)
{
    ExprValue values[3];
    if (!expr_value_now(p, left->operand, &values[0]) || !expr_value_now(p, right->operand, &values[1]) ||
        !expr_value_now(p, result, &values[2]))
        return;
    g_autofree char *left_text = g_strndup(left->start, left->end - left->start);
    g_autofree char *right_text = g_strndup(right->start, right->end - right->start);
    const ExprHooks *hooks = p->scope->hooks;
    hooks->compared(hooks->context, &(ExprPart){g_strstrip(left_text), .value = values[0]},
                    &(ExprPart){g_strstrip(right_text), .value = values[1]}, values[2].number != 0);
}

static ExprOperand combine(ExprParser *p, ExprOperation operation, Side left, Side right)
{
    ExprOperand result;
    if (p->language == &expr_page8_language && (left.operand.is_count || right.operand.is_count)) {
        left.operand = count(expr_count_term(&left.operand));
        right.operand = count(expr_count_term(&right.operand));
        result = count(expr_emit_binary(p, operation, left.operand.term, right.operand.term));
    } else {
        result = p->language->apply(p, operation, left.operand, right.operand);
    }
    if (expr_compares(operation) && p->uses_hooks && p->scope->hooks->compared)
        report_comparison(p, &left, &right, result);
    return result;
}

/* 5<AC<9 looks like a range, and would be true whatever the AC. With .LT. it means what PAGE8 does. */
static bool chains_comparisons(const ExprOperator *last, const ExprOperator *op)
{
    if (!last || last->precedence != op->precedence || op->token[0] == '.')
        return false;
    return expr_compares(last->operation) && expr_compares(op->operation);
}

/* binary: unary { operator unary } */
static ExprOperand parse_binary(ExprParser *p, unsigned least_precedence)
{
    Side left = {.start = p->rest};
    left.operand = expr_parse_unary(p);
    const ExprOperator *last = NULL;
    for (;;) {
        left.end = p->rest;
        const ExprOperator *op = accept_operator(p);
        if (!op || op->precedence < least_precedence) {
            p->rest = left.end;
            return left.operand;
        }
        if (chains_comparisons(last, op))
            return expr_fail(p, "comparisons cannot be chained; join two of them with &&");
        last = op;
        Side right = {.start = p->rest};
        right.operand = parse_right_operand(p, op, &left.operand);
        right.end = p->rest;
        p->applied = op;
        left.operand = combine(p, op->operation, left, right);
    }
}

ExprOperand expr_parse_expression(ExprParser *p)
{
    return parse_binary(p, 0);
}

ExprOperand expr_parse_until(ExprParser *p, const char *closing_token)
{
    const ExprOperand operand = parse_binary(p, 0);
    if (!expr_accept(p, closing_token))
        return expr_fail(p, "the expression lacks a '%s'", closing_token);
    return operand;
}

ExprOperand expr_parse_all(ExprParser *p)
{
    const ExprOperand operand = parse_binary(p, 0);
    const char next = expr_peek(p);
    if (next == '=')
        return expr_fail(p, "'==' compares, and the command 'set' assigns");
    if (next)
        return expr_fail(p, "an operator is needed at '%s'", p->rest);
    expr_check_fit(p, &operand);
    return operand;
}
