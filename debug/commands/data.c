/* Commands that show and change words, variables and frames. */
#include <string.h>

#include "debug/c_expression.h"
#include "debug/calls.h"
#include "debug/commands/commands.h"
#include "debug/registers.h"

enum { WORDS_IN_A_ROW = 8, LONGEST_TEXT = 0400 };

static void print_value(Scope *scope, const char *name, const Value *value)
{
    g_autofree char *text = value_text(scope, value);
    debugger_print(scope->debugger, "%s = %s\n", name, text);
}

bool shell_print(Shell *shell, char *rest, int variant G_GNUC_UNUSED, GError **error)
{
    Scope scope = shell_scope(shell);
    Value value;
    /* These formats of gdb's are shown anyway. */
    if (*rest == '/' && rest[1] && strchr("oduc", rest[1]) && rest[2] == ' ')
        rest = g_strchug(rest + 2);
    if (!expression_evaluate(&scope, rest, &value, error))
        return false;
    print_value(&scope, rest, &value);
    return true;
}

bool shell_set(Shell *shell, char *rest, int variant G_GNUC_UNUSED, GError **error)
{
    Debugger *d = shell->debugger;
    Scope scope = shell_scope(shell);
    const char *text = split_at(rest, strchr(rest, '=') ? "=" : " ");
    Value value;
    if (!text)
        return debug_fail(error, "'set' takes PLACE=EXPRESSION");
    if (g_str_has_prefix(rest, "var ") || g_str_has_prefix(rest, "variable "))
        rest = split_at(rest, " ");
    Place place;
    return expression_evaluate(&scope, text, &value, error) &&
           expression_place(&scope, rest, &place, error) && expression_assign(d, &place, &value, error);
}

static void print_address(const Debugger *d, unsigned address)
{
    g_autofree char *place = report_place(d, address);
    debugger_print(d, "%s:", place);
}

static void examine_numbers(const Debugger *d, unsigned first, unsigned count, bool decimal)
{
    for (unsigned i = 0; i < count; i++) {
        const unsigned word = pdp8_read(d->machine, first + i);
        if (i % WORDS_IN_A_ROW == 0)
            print_address(d, first + i);
        if (decimal)
            debugger_print(d, " %5d", (int)(word ^ SIGN) - SIGN);
        else
            debugger_print(d, " %04o", word);
        if (i % WORDS_IN_A_ROW == WORDS_IN_A_ROW - 1 || i == count - 1)
            debugger_print(d, "\n");
    }
}

static void examine_text(const Debugger *d, unsigned first, unsigned *count, char format)
{
    TextForm form = format == 't' ? TEXT_SIXBIT : format == 'p' ? TEXT_PACKED : TEXT_ASCII;
    g_autofree char *text =
        value_string(d->machine->state.core, first,
                     format == 's' ? value_guess_text_form(d->machine->state.core, first) : form, count);
    print_address(d, first);
    debugger_print(d, " %s\n", text);
}

/* /NF, where either may be missing. */
static bool take_format(Shell *shell, char **rest, unsigned *count, GError **error)
{
    if (**rest != '/')
        return true;
    char *digits = *rest + 1, *letter = digits + strspn(digits, "0123456789");
    *rest = letter + strcspn(letter, " \t");
    if (*rest > letter + 1 || (*rest > letter && !strchr("odisatpc", *letter)))
        return debug_fail(error, "the format must be one of o, d, i, s, a, t and p");
    shell->examine_format = *rest > letter ? *letter : 'o';
    g_autofree char *number = g_strndup(digits, letter - digits);
    g_strchug(*rest);
    return take_count(number, count, error);
}

bool shell_examine(Shell *shell, char *rest, int variant G_GNUC_UNUSED, GError **error)
{
    const Debugger *d = shell->debugger;
    Scope scope = shell_scope(shell);
    unsigned first = shell->next_address, last = first, count = 0;
    if (*rest || !shell->examine_format)
        shell->examine_format = 'o';
    if (!take_format(shell, &rest, &count, error) ||
        (*rest && !take_range(&scope, rest, &first, &last, error)))
        return false;
    const char format = shell->examine_format;
    const bool is_text = !strchr("odi", format);
    if (!count)
        count = last > first ? last - first + 1 : is_text ? LONGEST_TEXT : WORDS_IN_A_ROW;
    count = MIN(count, PDP8_CORE_WORDS - first);
    if (is_text)
        examine_text(d, first, &count, format);
    else if (format != 'i')
        examine_numbers(d, first, count, format == 'd');
    for (unsigned i = 0; format == 'i' && i < count; i++)
        report_instruction(d, first + i);
    shell->next_address = (first + count) % PDP8_CORE_WORDS;
    return true;
}

bool shell_backtrace(Shell *shell, char *rest, int variant G_GNUC_UNUSED, GError **error)
{
    unsigned count = G_MAXINT;
    if (!take_count(rest, &count, error))
        return false;
    for (unsigned i = 0; i < MIN(count, calls_frames(shell->debugger)->len); i++)
        report_frame(shell->debugger, i);
    return true;
}

bool shell_frame(Shell *shell, char *rest, int direction, GError **error)
{
    Debugger *d = shell->debugger;
    unsigned count = direction ? 1 : strcmp(rest, "0") == 0 ? 0 : d->selected_frame;
    if (strcmp(rest, "0") != 0 && !take_count(rest, &count, error))
        return false;
    const int64_t wanted = direction ? d->selected_frame + (int64_t)direction * count : count;
    if (wanted < 0 || wanted >= calls_frames(d)->len)
        return debug_fail(error, "the frames are numbered from 0 to %u", calls_frames(d)->len - 1);
    d->selected_frame = wanted;
    shell->list_line = 0;
    report_frame(d, d->selected_frame);
    return true;
}

static bool info_registers(Shell *shell, char *rest G_GNUC_UNUSED, int variant G_GNUC_UNUSED,
                           GError **error G_GNUC_UNUSED)
{
    const Debugger *d = shell->debugger;
    for (Register r = 0; r < REGISTERS; r++) {
        g_autofree char *text = register_text(d->machine, r);
        debugger_print(d, "%s=%s%s", register_name(r), text, r + 1 < REGISTERS ? " " : "\n");
    }
    debugger_print(d, "%" G_GUINT64_FORMAT " instructions, %.6f s\n", d->machine->state.instructions,
                   (double)moves_now(d) / PDP8_SECOND);
    return true;
}

static bool info_locals(Shell *shell, char *rest G_GNUC_UNUSED, int variant G_GNUC_UNUSED,
                        GError **error G_GNUC_UNUSED)
{
    Scope scope = shell_scope(shell);
    g_autoptr(GPtrArray) variables = c_variables(&scope, true, false);
    for (unsigned i = 0; i < variables->len; i++) {
        const SymbolsVariable *variable = variables->pdata[i];
        const Value value = c_variable(&scope, variable);
        print_value(&scope, variable->name, &value);
    }
    if (!variables->len)
        debugger_print(shell->debugger, "No local variables.\n");
    return true;
}

static bool info_symbols(Shell *shell, char *rest, int variant G_GNUC_UNUSED, GError **error)
{
    Scope scope = shell_scope(shell);
    g_autofree char *pattern = g_ascii_strup(*g_strstrip(rest) ? rest : "*", -1);
    unsigned found = 0;
    FOR_EACH (const AsmSymbol, name, shell->debugger->code->symbols->names)
        if (g_pattern_match_simple(pattern, name->name)) {
            const Value value = value_of_symbol(name);
            print_value(&scope, name->name, &value);
            found++;
        }
    return found || debug_fail(error, "no symbol matches '%s'", pattern);
}

static bool info_history(Shell *shell, char *rest G_GNUC_UNUSED, int variant G_GNUC_UNUSED,
                         GError **error G_GNUC_UNUSED)
{
    const Debugger *d = shell->debugger;
    debugger_print(d, "History goes back %.6f s and takes %zu KB. The machine is %s.\n",
                   (double)(moves_now(d) - history_start(d->history)) / PDP8_SECOND,
                   history_size(d->history) / 1024,
                   history_is_past(d->history) ? "in the past" : "at its end");
    return true;
}

bool shell_info(Shell *shell, char *rest, int variant G_GNUC_UNUSED, GError **error)
{
    static const struct {
        const char *name;
        ShellAction *show;
    } topics[] = {{"breakpoints", shell_info_breakpoints},
                  {"watchpoints", shell_info_breakpoints},
                  {"registers", info_registers},
                  {"locals", info_locals},
                  {"args", info_locals},
                  {"symbols", info_symbols},
                  {"history", info_history}};
    char *argument = split_at(rest, " ");
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++)
        if (g_ascii_strncasecmp(topics[i].name, rest, strlen(rest)) == 0)
            return topics[i].show(shell, argument ? argument : (char[]){""}, 0, error);
    return debug_fail(error, "'info' knows of breakpoints, registers, locals, symbols and history");
}
