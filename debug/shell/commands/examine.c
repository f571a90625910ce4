/* The command `x`, which shows core. */
#include <string.h>

#include "debug/expressions/text.h"
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"

enum { WORDS_IN_A_ROW = 8, LONGEST_TEXT = 0400 };

static void print_address(const Shell *shell, unsigned address)
{
    g_autofree char *place = report_format_address(shell->debuggee->code, address);
    debugger_print(shell->debugger, "%s:", place);
}

/* Each of these shows `count` items, and returns how many words they took. */

static unsigned print_words(const Shell *shell, unsigned first, unsigned count, bool in_decimal)
{
    for (unsigned i = 0; i < count; i++) {
        const unsigned word = pdp8_read(shell->debuggee->machine, first + i);
        if (i % WORDS_IN_A_ROW == 0)
            print_address(shell, first + i);
        if (in_decimal)
            debugger_print(shell->debugger, " %5d", word_as_signed(word));
        else
            debugger_print(shell->debugger, " %04o", word);
        if (i % WORDS_IN_A_ROW == WORDS_IN_A_ROW - 1 || i == count - 1)
            debugger_print(shell->debugger, "\n");
    }
    return count;
}

static unsigned print_longs(const Shell *shell, unsigned first, unsigned count)
{
    const ExprCell cell = {.field = address_field(first), .bits = 2 * WORD_BITS, .is_signed = true};
    print_address(shell, first);
    for (unsigned i = 0; i < count; i++)
        debugger_print(shell->debugger, " %d", (int)expr_cell_read(shell->debuggee, &cell, first + 2 * i));
    debugger_print(shell->debugger, "\n");
    return 2 * count;
}

static unsigned print_instructions(const Shell *shell, unsigned first, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        report_instruction(shell->debugger, first + i);
    return count;
}

static unsigned print_text(const Shell *shell, unsigned first, unsigned count, ExprTextEncoding encoding)
{
    g_autofree char *text = expr_format_text(shell->debuggee->machine->state.core, first, encoding, &count);
    print_address(shell, first);
    debugger_print(shell->debugger, " %s\n", text);
    return count;
}

static unsigned print_items(const Shell *shell, char format, unsigned first, unsigned count)
{
    switch (format) {
    case 'o':
        return print_words(shell, first, count, false);
    case 'd':
        return print_words(shell, first, count, true);
    case 'l':
        return print_longs(shell, first, count);
    case 'i':
        return print_instructions(shell, first, count);
    case 's':
        return print_text(shell, first, count,
                          expr_guess_encoding(shell->debuggee->machine->state.core, first));
    case 't':
        return print_text(shell, first, count, EXPR_TEXT_SIXBIT);
    case 'p':
        return print_text(shell, first, count, EXPR_TEXT_PACKED);
    default: /* 'a', or gdb's 'c' */
        return print_text(shell, first, count, EXPR_TEXT_ASCII);
    }
}

/* How many items to show when the command gives no number. */
static unsigned default_count(char format, unsigned first, unsigned last, bool has_end)
{
    if (format == 'l')
        return (last - first) / 2 + 1;
    if (has_end || last > first)
        return last - first + 1;
    const bool is_text = !strchr("odi", format);
    return is_text ? LONGEST_TEXT : WORDS_IN_A_ROW;
}

/* Reads /NF, where either may be missing, and moves `*rest` past it. */
static bool parse_format(char **rest, char *format, unsigned *count, GError **error)
{
    char *digits = *rest + 1;
    char *letter = digits + strspn(digits, "0123456789");
    const size_t letters = strcspn(letter, " \t");
    if (letters > 1 || (letters == 1 && !strchr("odlisatpc", g_ascii_tolower(*letter))))
        return debug_fail(error, "the format must be one of o, d, l, i, s, a, t and p");
    if (letters == 1)
        *format = g_ascii_tolower(*letter);
    g_autofree char *number = g_strndup(digits, letter - digits);
    *rest = g_strchug(letter + letters);
    return expr_count(number, count, error);
}

/* With nothing after it, `x` goes on from where the last one ended, and in its format. */
static bool examine_command(Shell *shell, char *rest, GError **error)
{
    if (*rest)
        shell->examine_format = 'o';
    unsigned count = 0;
    if (*rest == '/' && !parse_format(&rest, &shell->examine_format, &count, error))
        return false;
    const ExprScope scope = shell_scope(shell);
    unsigned first = shell->examine_address;
    unsigned last = first;
    if (*rest && !expr_range(&scope, rest, &first, &last, error))
        return false;
    if (!count)
        count = default_count(shell->examine_format, first, last, expr_range_has_end(rest));
    const unsigned words = print_items(shell, shell->examine_format, first, MIN(count, CORE_WORDS - first));
    shell->examine_address = (first + words) % CORE_WORDS;
    return true;
}

const ShellCommand shell_examine_commands[] = {
    {"x", NULL, "[/NF] [RANGE]",
     "show N words: F is o, d, l (long), i, s (text), a (ASCII), t (TEXT) or p (packed)", "x/4d TABLE",
     examine_command, SHELL_REPEAT_BARE},
    {0},
};
