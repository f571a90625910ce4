/* The command `call`, which runs one routine. */
#include <string.h>

#include "debug/expressions/c_objects.h"
#include "debug/expressions/expression.h"
#include "debug/expressions/strings.h"
#include "debug/shell/commands/commands.h"
#include "debug/shell/evaluate.h"
#include "debug/shell/stops.h"

static bool call_in_c(Shell *shell, const char *expression, GError **error)
{
    ExprValue value;
    if (!shell_evaluate(shell, expression, NULL, NULL, &value, error))
        return false;
    if (!expr_is_void(&value) && !shell->debugger->is_reporting)
        shell_print_value(shell, expression, &value);
    return true;
}

/* A string or a literal stands for its address. */
static bool evaluate_argument(Shell *shell, unsigned routine, const char *text, unsigned *word,
                              GError **error)
{
    if (expr_string_length(text) > 0) {
        g_autofree char *string = expr_string(text, error);
        return string && shell_lend_string(shell, routine, string, word, error);
    }
    const bool is_literal = *text == '=';
    const ExprScope scope = shell_scope(shell);
    ExprValue value;
    if (!expr_evaluate_page8(&scope, is_literal ? text + 1 : text, &value, error) ||
        !expr_check_word(&value, error))
        return false;
    *word = value.number & WORD_MASK;
    if (!is_literal)
        return true;
    g_autoptr(GArray) literal = call_words_new();
    call_words_add(literal, *word);
    return call_lend(shell->debugger, routine, literal, word, error);
}

static bool check_declaration(const CodeMap *code, unsigned routine, const char *name, unsigned given,
                              GError **error)
{
    FOR_EACH (const ProgramSubroutine, declared, code->program->subroutines)
        if (declared->entry == routine && !program_passes_call_on(declared) && declared->count != given)
            return debug_fail(error, "%s takes %u argument%s, not %u", name, declared->count,
                              declared->count == 1 ? "" : "s", given);
    return true;
}

/* The JMS would store over an instruction or a pointer that the program has a use for. */
static bool check_entry(const CodeMap *code, unsigned routine, const char *name, GError **error)
{
    const CodeWord *first = &code->at[routine];
    if (first->head)
        return debug_fail(error, "%s has no entry word; the library calls it as in 'call CALL,%s'", name,
                          name);
    const unsigned word = first->source.value;
    const bool is_placeholder = word == 0 || word == ISA_NOP || word == ISA_HLT;
    const unsigned target = (routine & FIELD_MASK) | word;
    const bool is_pointer = !is_placeholder && !code_is_instruction(code, routine) && code->at[target].entry;
    if (!first->entry && is_pointer) {
        g_autofree char *pointed = code_routine_name(code, target);
        return debug_fail(error, "%s is a pointer to the routine %s: write 'call &%s'", name, pointed, name);
    }
    if (!first->entry && code_is_instruction(code, routine) && (first->reached || !is_placeholder))
        return debug_fail(error, "%s is not a routine: it has an instruction where a JMS stores its return",
                          name);
    return true;
}

static bool begin_call(Shell *shell, unsigned routine, const GPtrArray *items, GError **error)
{
    const CodeMap *code = shell->debuggee->code;
    const char *name = items->pdata[0];
    if (!check_entry(code, routine, name, error) ||
        !check_declaration(code, routine, name, items->len - 1, error))
        return false;
    g_autoptr(GArray) words = call_words_new();
    for (unsigned i = 1; i < items->len; i++) {
        unsigned word;
        if (!evaluate_argument(shell, routine, items->pdata[i], &word, error))
            return false;
        call_words_add(words, word);
    }
    return call_begin(shell->debugger, routine, words, error);
}

static bool call_subroutine(Shell *shell, const GPtrArray *items, GError **error)
{
    const char *name = items->pdata[0];
    if (g_regex_match_simple("^[\\w:]+(\\s+[\\w=\"']|\\s*\\()", name, G_REGEX_RAW, 0))
        return debug_fail(error, "a comma comes before each argument, as in 'call MUL,3,4'");
    debugger_start_up(shell->debugger);
    const ExprScope scope = shell_scope(shell);
    unsigned routine;
    if (!expr_address(&scope, name, &routine, NULL, error) || !begin_call(shell, routine, items, error))
        return false;
    if (!shell_complete_call(shell, routine, error))
        return false;
    const int skips = shell->debuggee->counters.skips;
    if (shell->debugger->stop.kind == DEBUG_STOP_CALLED && skips < 0)
        return debug_fail(error, "%s has taken only %d of its %u arguments", name,
                          (int)items->len - 1 + skips, items->len - 1);
    return true;
}

static bool call_command(Shell *shell, char *rest, GError **error)
{
    if (!*rest)
        return debug_fail(error, "'call' takes a routine, and then any arguments");
    const CodeMap *code = shell->debuggee->code;
    g_autoptr(GPtrArray) items = expr_split_list(rest);
    const char *first = items->pdata[0];
    if (code_is_compiled(code) && strchr(first, '('))
        return call_in_c(shell, rest, error);
    if (!expr_c_function(code->program, first))
        return call_subroutine(shell, items, error);
    const char *arguments = shell_split(rest, ",");
    g_autofree char *expression = g_strdup_printf("%s(%s)", first, arguments ? arguments : "");
    return call_in_c(shell, expression, error);
}

const ShellCommand shell_call_commands[] = {
    {"call", NULL, "ROUTINE[,ARG]...", "run one routine, with the registers as they are", "call MUL,=7",
     call_command, SHELL_NO_REPEAT},
    {0},
};
