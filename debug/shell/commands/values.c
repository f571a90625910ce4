/* Commands that show and change values. */
#include <string.h>

#include "debug/control/run.h"
#include "debug/expressions/expression.h"
#include "debug/expressions/instruction.h"
#include "debug/expressions/strings.h"
#include "debug/shell/commands/commands.h"
#include "debug/shell/evaluate.h"

static bool print_command(Shell *shell, char *rest, GError **error)
{
    /* These formats of gdb's are shown anyway. */
    const bool has_format =
        rest[0] == '/' && rest[1] && strchr("oduc", g_ascii_tolower(rest[1])) && g_ascii_isspace(rest[2]);
    if (has_format)
        rest = g_strchug(rest + 2);
    else if (rest[0] == '/')
        return debug_fail(error, "'print' shows octal and decimal, and has no other formats; 'x' has some");
    ExprValue value;
    if (!shell_evaluate(shell, rest, NULL, NULL, &value, error))
        return false;
    shell_print_value(shell, rest, &value);
    return true;
}

static bool display_command(Shell *shell, char *rest, GError **error)
{
    if (*rest) {
        const ExprScope scope = shell_scope(shell);
        ExprValue value;
        if (!expr_evaluate(&scope, rest, &value, error))
            return false;
        g_ptr_array_add(shell->displays, g_strdup(rest));
    }
    shell_print_displays(shell);
    return true;
}

static bool undisplay_command(Shell *shell, char *rest, GError **error)
{
    unsigned number = 0;
    if (!expr_count(rest, &number, error))
        return false;
    if (number > shell->displays->len)
        return debug_fail(error, "there is no display %u", number);
    if (number)
        g_ptr_array_remove_index(shell->displays, number - 1);
    else
        g_ptr_array_set_size(shell->displays, 0);
    return true;
}

static bool set_counter(Shell *shell, DebugCounter counter, const char *text, GError **error)
{
    gint64 count;
    if (!g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, &count, NULL))
        return debug_fail(error, "a counter can be set only to a decimal number, such as 0");
    return counters_write(&shell->debuggee->counters, shell->debuggee->history, counter, count, error);
}

static bool assemble(const ExprScope *scope, const char *text, unsigned address, ExprValue *value,
                     GError **error)
{
    ExprInstruction instruction;
    unsigned word;
    if (!expr_instruction(scope, text, address, &instruction, error) ||
        !expr_instruction_encode(scope->debuggee, &instruction, address, &word, error))
        return false;
    *value = (ExprValue){.kind = EXPR_WORD, .number = word};
    return true;
}

static bool store(Shell *shell, const ExprLvalue *lvalue, const ExprValue *value, GError **error)
{
    if (!debugger_assign(shell->debugger, lvalue, value, error))
        return false;
    shell->has_set = true;
    shell->has_unused_set |= lvalue->reg != DEBUG_REGISTER_SR;
    return true;
}

/* Nothing is stored until all are known, so a mistake changes nothing and two words can be exchanged. */
static bool assign_row(Shell *shell, unsigned first, const GPtrArray *items, GError **error)
{
    if (items->len > FIELD_WORDS - (first & WORD_MASK))
        return debug_fail(error, "%u words from %05o would pass the end of the field", items->len, first);
    g_autofree ExprValue *values = g_new(ExprValue, items->len);
    for (unsigned i = 0; i < items->len; i++)
        if (!shell_evaluate(shell, items->pdata[i], NULL, NULL, &values[i], error) ||
            !expr_check_word(&values[i], error))
            return false;
    for (unsigned i = 0; i < items->len; i++)
        if (!store(shell, &(ExprLvalue){.reg = DEBUG_NO_REGISTER, .address = first + i, .size = 1},
                   &values[i], error))
            return false;
    return true;
}

/* A compiler's start-up code would clear the variable again. */
static bool assign(Shell *shell, const char *place, const char *text, GError **error)
{
    const ExprScope scope = shell_scope(shell);
    ExprLvalue lvalue;
    if (!expr_lvalue(&scope, place, &lvalue, error))
        return false;
    if (lvalue.reg == DEBUG_NO_REGISTER)
        debugger_start_up(shell->debugger);
    const bool is_instruction = expr_is_instruction(&scope, text);
    const bool takes_row = lvalue.reg == DEBUG_NO_REGISTER && !code_is_compiled(shell->debuggee->code);
    g_autoptr(GPtrArray) items = expr_split_list(text);
    if (takes_row && !is_instruction && items->len > 1)
        return assign_row(shell, lvalue.address, items, error);
    const unsigned location = lvalue.reg == DEBUG_NO_REGISTER ? lvalue.address : scope.address;
    ExprValue value;
    const bool evaluated = is_instruction ? assemble(&scope, text, location, &value, error)
                                          : shell_evaluate(shell, text, NULL, NULL, &value, error);
    return evaluated && store(shell, &lvalue, &value, error);
}

static bool set_command(Shell *shell, char *rest, GError **error)
{
    const char *expression = shell_split(rest, strchr(rest, '=') ? "=" : SHELL_BLANKS);
    if (!expression)
        return debug_fail(error, "'set' takes PLACE=EXPRESSION");
    const char *place = rest;
    if (g_regex_match_simple("^var(iable)?\\s", rest, G_REGEX_CASELESS | G_REGEX_RAW, 0)) /* as in gdb */
        place = shell_split(rest, SHELL_BLANKS);
    DebugCounter counter;
    if (counters_find(place, &counter))
        return set_counter(shell, counter, expression, error);
    return assign(shell, place, expression, error);
}

const ShellCommand shell_value_commands[] = {
    {"print", "p", "EXPR", "show a value, or a label's address and contents", "print &COUNT+1", print_command,
     SHELL_NO_REPEAT},
    {"display", NULL, "[EXPR]", "show a value at every stop", "display &COUNT", display_command,
     SHELL_NO_REPEAT},
    {"undisplay", NULL, "[N]", "stop showing one, or all", "undisplay 1", undisplay_command, SHELL_NO_REPEAT},
    {"set", NULL, "PLACE=EXPR", "change a word, a register or a variable; EXPR may be an instruction",
     "set COUNT=-3", set_command, SHELL_NO_REPEAT},
    {0},
};
