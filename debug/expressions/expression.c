#include "debug/expressions/expression.h"

#include <string.h>

#include "debug/expressions/parser.h"

enum { LONGEST_EXPRESSION = 4096 };

/* A parser that has read its text, and has a formula or an error. */
typedef struct {
    ExprParser parser;
    ExprOperand result;
} Reading;

static void reading_clear(Reading *reading)
{
    g_clear_pointer(&reading->parser.formula, g_array_unref);
    g_clear_error(&reading->parser.error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Of the parser, only its settings count. */
static Reading read_text(ExprParser p, const char *text)
{
    p.rest = text;
    p.formula = g_array_new(false, false, sizeof(ExprTerm));
    if (!*text)
        expr_fail(&p, "an expression is needed");
    if (strlen(text) > LONGEST_EXPRESSION)
        expr_fail(&p, "an expression may have at most %d characters", LONGEST_EXPRESSION);
    const ExprOperand result = expr_parse_all(&p);
    return (Reading){p, result};
}

/* In a compiled program, what is not C may be PAGE8. If it is neither, the error is C's. */
static Reading read_either(ExprParser p, const char *text)
{
    p.language = &expr_page8_language;
    if (!code_is_compiled(p.scope->debuggee->code))
        return read_text(p, text);
    p.language = &expr_c_language;
    Reading as_c = read_text(p, text);
    if (!as_c.parser.error)
        return as_c;
    p.language = &expr_page8_language;
    Reading as_page8 = read_text(p, text);
    if (as_page8.parser.error) {
        reading_clear(&as_page8);
        return as_c;
    }
    reading_clear(&as_c);
    return as_page8;
}

static bool pass_on_error(Reading *reading, GError **error)
{
    g_propagate_error(error, g_steal_pointer(&reading->parser.error));
    return false;
}

GArray *expr_compile(const ExprScope *scope, const char *text, GError **error)
{
    g_auto(Reading) reading = read_either((ExprParser){.scope = scope, .is_condition = true}, text);
    ExprParser *p = &reading.parser;
    expr_require_number(p, reading.result);
    if (p->error) {
        pass_on_error(&reading, error);
        return NULL;
    }
    expr_emit(p, g_array_index(p->formula, ExprTerm, reading.result.term)); /* so that the root is last */
    return g_steal_pointer(&p->formula);
}

static bool take_value(Reading *reading, ExprValue *value, GError **error)
{
    return expr_value_now(&reading->parser, reading->result, value) || pass_on_error(reading, error);
}

/* Nothing is called until the whole text is known to be right. */
bool expr_evaluate(const ExprScope *scope, const char *text, ExprValue *value, GError **error)
{
    g_auto(Reading) first = read_either((ExprParser){.scope = scope}, text);
    const bool needs_hooks = scope->hooks && (first.parser.has_calls || scope->hooks->compared);
    if (first.parser.error || !needs_hooks)
        return take_value(&first, value, error);
    const ExprParser settings = {.language = first.parser.language, .scope = scope, .uses_hooks = true};
    g_auto(Reading) second = read_text(settings, text);
    return take_value(&second, value, error);
}

bool expr_evaluate_page8(const ExprScope *scope, const char *text, ExprValue *value, GError **error)
{
    g_auto(Reading) reading = read_text((ExprParser){.language = &expr_page8_language, .scope = scope}, text);
    return take_value(&reading, value, error);
}
