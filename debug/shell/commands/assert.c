/* The command `assert`. */
#include "debug/expressions/c_objects.h"
#include "debug/expressions/format.h"
#include "debug/shell/commands/commands.h"
#include "debug/shell/evaluate.h"

typedef struct {
    const Shell *shell;
    GString *false_sides; /* of each comparison that did not hold */
    GString *last_sides;
    char *mistaken_label; /* one that was compared as if it were what it holds */
} Findings;

static void findings_clear(Findings *findings)
{
    g_string_free(findings->false_sides, true);
    g_string_free(findings->last_sides, true);
    g_free(findings->mistaken_label);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

static void append_value(GString *out, const Shell *shell, const char *text, const ExprValue *value)
{
    const ExprScope scope = shell_scope(shell);
    g_autofree char *shown = expr_format(&scope, value);
    g_string_append_printf(out, "\n  %s = %s", text, shown);
}

/* A name alone, in any brackets. */
static bool is_label(const Shell *shell, const ExprPart *part)
{
    const ExprScope scope = shell_scope(shell);
    g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(part->text), "()", ' '));
    return part->value.kind == EXPR_LABEL &&
           g_regex_match_simple("^[A-Za-z_:][\\w:]*$", name, G_REGEX_RAW, 0) &&
           expr_scope_register(&scope, name) == DEBUG_NO_REGISTER;
}

/* Its address is seldom meant beside a number or another label, unless the two are equal. */
static void note_mistaken_label(Findings *findings, const ExprPart *label, const ExprPart *other)
{
    const Shell *shell = findings->shell;
    if (findings->mistaken_label || !is_label(shell, label) || label->value.number == other->value.number)
        return;
    const bool is_variable = !code_is_instruction(shell->debuggee->code, label->value.address);
    const bool is_number = g_regex_match_simple("^-?[0-9]+$", other->text, G_REGEX_RAW, 0);
    if (is_variable && (is_number || is_label(shell, other)))
        findings->mistaken_label = g_strdup(label->text);
}

static void note_comparison(void *context, const ExprPart *left, const ExprPart *right, bool holds)
{
    Findings *findings = context;
    g_string_truncate(findings->last_sides, 0);
    append_value(findings->last_sides, findings->shell, left->text, &left->value);
    append_value(findings->last_sides, findings->shell, right->text, &right->value);
    if (!holds)
        g_string_append(findings->false_sides, findings->last_sides->str);
    note_mistaken_label(findings, left, right);
    note_mistaken_label(findings, right, left);
}

static bool assert_command(Shell *shell, char *rest, GError **error)
{
    g_auto(Findings) findings = {shell, .false_sides = g_string_new(NULL), .last_sides = g_string_new(NULL)};
    ExprValue value;
    if (!shell_evaluate(shell, rest, note_comparison, &findings, &value, error))
        return false;
    if (value.type.kind == PROGRAM_TYPE_STRUCT || (value.kind == EXPR_LABEL && value.type.name))
        return debug_fail(error, "%s is a %s, which is neither true nor false", rest, value.type.name);
    if (is_label(shell, &(ExprPart){rest, .value = value}))
        findings.mistaken_label = g_strdup(rest);
    const bool holds = value.number != 0 && !expr_is_void(&value);
    if (holds && !findings.mistaken_label)
        return true;

    GString *details = findings.false_sides->len ? findings.false_sides : findings.last_sides;
    if (details->len == 0)
        append_value(details, shell, rest, &value);
    if (findings.mistaken_label)
        g_string_append_printf(details,
                               "\n  %s is an address, and &%s is what it holds; for the address, write %s+0",
                               findings.mistaken_label, findings.mistaken_label, findings.mistaken_label);
    return debug_fail(error, "%s: %s%s", holds ? "this assertion cannot fail" : "assertion failed", rest,
                      details->str);
}

const ShellCommand shell_assert_commands[] = {
    {"assert", NULL, "EXPR", "fail unless it is true", "assert AC==42 && $cycles<500", assert_command,
     SHELL_NO_REPEAT},
    {0},
};
