/* The command `info`, and its topics. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "debug/expressions/c_objects.h"
#include "debug/report/devices.h"
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"

static void print_breakpoints(const Shell *shell)
{
    const Debugger *d = shell->debugger;
    if (!d->breakpoints.list->len)
        debugger_print(d, "No breakpoints or watchpoints.\n");
    FOR_EACH (const DebugBreakpoint, b, d->breakpoints.list) {
        g_autofree char *description = report_format_breakpoint(shell->debuggee->code, b);
        g_autoptr(GString) line = g_string_new(description);
        if (b->condition)
            g_string_append_printf(line, ", if %s", b->condition);
        if (b->ignore_count)
            g_string_append_printf(line, ", ignored %u more", b->ignore_count);
        if (b->temporary)
            g_string_append(line, ", once");
        if (b->disabled)
            g_string_append(line, ", disabled");
        debugger_print(d, "%s; hit %u %s\n", line->str, b->hits, b->hits == 1 ? "time" : "times");
        const GArray *commands = g_hash_table_lookup(shell->breakpoint_commands, GUINT_TO_POINTER(b->number));
        for (unsigned i = 0; commands && i < commands->len; i++)
            debugger_print(d, "    %s\n", g_array_index(commands, ShellLine, i).text);
    }
}

static void print_register_row(const Shell *shell, DebugRegister first, DebugRegister last)
{
    for (DebugRegister r = first; r <= last; r++) {
        const int digits = (int)(g_bit_storage(debug_register_mask(r)) + 2) / 3;
        debugger_print(shell->debugger, "%s%s=%0*o", r > first ? " " : "", debug_register_name(r), digits,
                       debug_register_read(shell->debuggee->machine, r));
    }
}

static void print_registers(const Shell *shell)
{
    const Pdp8 *machine = shell->debuggee->machine;
    print_register_row(shell, DEBUG_REGISTER_PC, DEBUG_REGISTER_ION);
    debugger_print(shell->debugger, "\n");
    if (!machine->absent.eae) {
        print_register_row(shell, DEBUG_REGISTER_SC, DEBUG_REGISTER_GT);
        debugger_print(shell->debugger, ", and the EAE is in mode %c\n",
                       machine->state.cpu.mode_b ? 'B' : 'A');
    }
    debugger_print(shell->debugger, "%" PRIu64 " instructions, %.6f s\n", machine->state.instructions,
                   (double)machine->state.time / PDP8_SECOND);
}

static void print_locals(const Shell *shell)
{
    const ExprScope scope = shell_scope(shell);
    g_autoptr(GPtrArray) variables = expr_c_variables(&scope, EXPR_C_LOCALS);
    if (!variables->len)
        debugger_print(shell->debugger, "No local variables.\n");
    for (unsigned i = 0; i < variables->len; i++) {
        const ProgramVariable *variable = variables->pdata[i];
        const ExprValue value = expr_c_value_of(&scope, variable);
        if (variable->optimised_out)
            debugger_print(shell->debugger, "%s is optimised out\n", variable->name);
        else
            shell_print_value(shell, variable->name, &value);
    }
}

static bool print_symbols(const Shell *shell, const char *wanted, GError **error)
{
    g_autofree char *pattern = g_ascii_strup(wanted, -1);
    bool found = false;
    FOR_EACH (const ProgramSymbol, symbol, shell->debuggee->code->program->symbols)
        if (text_matches_wildcards(symbol->name, pattern)) {
            const ExprValue value = expr_value_of_symbol(symbol);
            shell_print_value(shell, symbol->name, &value);
            found = true;
        }
    if (!found)
        return debug_fail(error, "no symbol matches '%s'", pattern);
    return true;
}

static void print_history(const Shell *shell)
{
    const History *history = shell->debuggee->history;
    const double seconds = (double)(history_now(history) - history_start(history)) / PDP8_SECOND;
    debugger_print(shell->debugger, "History goes back %.6f s and takes %zu KB. The machine is %s.\n",
                   seconds, history_size(history) / 1024,
                   history_is_past(history) ? "in the past" : "at its end");
}

static bool abbreviates(const char *word, const char *topic)
{
    return g_ascii_strncasecmp(topic, word, strlen(word)) == 0;
}

static bool info_command(Shell *shell, char *rest, GError **error)
{
    const char *argument = shell_split(rest, SHELL_BLANKS);
    if (abbreviates(rest, "breakpoints") || abbreviates(rest, "watchpoints"))
        print_breakpoints(shell);
    else if (abbreviates(rest, "registers"))
        print_registers(shell);
    else if (abbreviates(rest, "devices"))
        report_devices(shell->debugger);
    else if (abbreviates(rest, "locals") || abbreviates(rest, "args"))
        print_locals(shell);
    else if (abbreviates(rest, "symbols"))
        return print_symbols(shell, argument ? argument : "*", error);
    else if (abbreviates(rest, "history"))
        print_history(shell);
    else
        return debug_fail(error,
                          "'info' knows of breakpoints, registers, devices, locals, symbols and history");
    return true;
}

const ShellCommand shell_info_commands[] = {
    {"info", "i", "[TOPIC]", "breakpoints, registers, devices, locals, symbols [PATTERN] or history",
     "info registers", info_command, SHELL_NO_REPEAT},
    {0},
};
