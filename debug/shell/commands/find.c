/* The command `find`, which searches core. */
#include <string.h>

#include "debug/expressions/expression.h"
#include "debug/expressions/instruction.h"
#include "debug/expressions/strings.h"
#include "debug/expressions/text.h"
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"

enum { MOST_SHOWN = 100 };

/* One of a text, a row of words and an instruction. */
typedef struct {
    char *text;
    GArray *words; /* of Pdp8Word */
    ExprInstruction instruction;
} Pattern;

static void pattern_clear(Pattern *pattern)
{
    g_free(pattern->text);
    g_clear_pointer(&pattern->words, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pattern, pattern_clear)

static bool parse_pattern(const ExprScope *scope, const char *text, Pattern *pattern, GError **error)
{
    if (!*text || g_str_equal(text, "\"\""))
        return debug_fail(error, "'find' takes words, an instruction, or a text in double quotes");
    if (expr_string_length(text) > 0) {
        pattern->text = expr_string(text, error);
        return pattern->text != NULL;
    }
    if (expr_is_instruction(scope, text))
        return expr_instruction(scope, text, scope->address, &pattern->instruction, error);
    g_autoptr(GPtrArray) items = expr_split_list(text);
    pattern->words = g_array_new(false, false, sizeof(Pdp8Word));
    for (unsigned i = 0; i < items->len; i++) {
        ExprValue value;
        if (!expr_evaluate(scope, items->pdata[i], &value, error) || !expr_check_word(&value, error))
            return false;
        g_array_append_vals(pattern->words, &(Pdp8Word){value.number & WORD_MASK}, 1);
    }
    return true;
}

/* Cuts the word `in` and what follows from the text, and returns the range; NULL if there is none. IN may be
 * a label too, so this is the last one that has something on each side. */
static char *cut_range(char *text)
{
    const size_t length = strlen("in");
    char *last = NULL;
    for (char *word = shell_find_word(text, "in"); word; word = shell_find_word(word + length, "in"))
        if (word > text && g_ascii_isspace(word[length]))
            last = word;
    return last ? shell_cut(text, last, length) : NULL;
}

static bool has_words(const Pdp8 *machine, const GArray *words, unsigned address)
{
    for (unsigned i = 0; i < words->len; i++)
        if (pdp8_read(machine, address_after(address, (int)i)) != g_array_index(words, Pdp8Word, i))
            return false;
    return true;
}

/* The name of the encoding in which the text is there, or NULL. */
static const char *encoding_at(const Pdp8 *machine, const char *text, unsigned address)
{
    static const char *const names[] = {
        [EXPR_TEXT_ASCII] = "ASCII", [EXPR_TEXT_SIXBIT] = "six-bit text", [EXPR_TEXT_PACKED] = "packed text"};
    for (ExprTextEncoding encoding = 0; encoding < G_N_ELEMENTS(names); encoding++)
        if (expr_text_begins_at(machine->state.core, address, encoding, text))
            return names[encoding];
    return NULL;
}

static bool is_at(const Debuggee *debuggee, const Pattern *pattern, unsigned address)
{
    if (pattern->text)
        return encoding_at(debuggee->machine, pattern->text, address) != NULL;
    if (pattern->words)
        return has_words(debuggee->machine, pattern->words, address);
    return expr_instruction_is_at(debuggee, &pattern->instruction, address);
}

static void print_match(const Shell *shell, const Pattern *pattern, unsigned address)
{
    const Debuggee *debuggee = shell->debuggee;
    g_autofree char *place = report_format_address(debuggee->code, address);
    if (pattern->text)
        debugger_print(shell->debugger, "%s, as %s\n", place,
                       encoding_at(debuggee->machine, pattern->text, address));
    else if (pattern->words)
        debugger_print(shell->debugger, "%s\n", place);
    else
        report_instruction(shell->debugger, address);
}

static bool find_command(Shell *shell, char *rest, GError **error)
{
    const ExprScope scope = shell_scope(shell);
    const char *range = cut_range(rest);
    unsigned first = 0;
    unsigned last = pdp8_field_count(shell->debuggee->machine) * FIELD_WORDS - 1;
    if (range && !expr_range(&scope, range, &first, &last, error))
        return false;
    g_auto(Pattern) pattern = {0};
    if (!parse_pattern(&scope, rest, &pattern, error))
        return false;
    unsigned found = 0;
    for (unsigned address = first; address <= last; address++) {
        if (!is_at(shell->debuggee, &pattern, address))
            continue;
        found++;
        if (found <= MOST_SHOWN)
            print_match(shell, &pattern, address);
    }
    if (found > MOST_SHOWN)
        debugger_print(shell->debugger, "and %u more\n", found - MOST_SHOWN);
    return found > 0 || debug_fail(error, "%s is not found from %05o to %05o", rest, first, last);
}

const ShellCommand shell_find_commands[] = {
    {"find", NULL, "WHAT [in RANGE]", "search core for words, an instruction or a \"text\"", "find JMS PUTC",
     find_command, SHELL_NO_REPEAT},
    {0},
};
