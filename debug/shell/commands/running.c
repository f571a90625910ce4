/* Commands that run the program, forwards and backwards. */
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"
#include "debug/shell/stops.h"

typedef bool RunFunction(Debugger *d, DebugRunMode mode, GError **error);

/* A count goes on only through the kind of stop that its command makes. */
static bool run_times(Debugger *d, RunFunction *run, DebugRunMode mode, unsigned count, GError **error)
{
    const DebugStopKind expected = mode == DEBUG_CONTINUE ? DEBUG_STOP_BREAKPOINT : DEBUG_STOP_STEP;
    for (unsigned i = 0; i < count; i++) {
        if (!run(d, mode, error))
            return false;
        if (d->stop.kind != expected)
            break;
    }
    return true;
}

/* After a step by instructions, the line alone would not say where in it the PC is. */
static bool conclude_step(Shell *shell, DebugRunMode mode, GError **error)
{
    const Debugger *d = shell->debugger;
    if (!shell_conclude_run(shell, DEBUG_NO_GOAL, error))
        return false;
    const unsigned address = shell->debuggee->address;
    const bool by_instruction = (mode == DEBUG_STEPI || mode == DEBUG_NEXTI) && !d->is_reporting;
    if (by_instruction && d->stop.kind == DEBUG_STOP_STEP && code_has_line(shell->debuggee->code, address))
        report_instruction(d, address);
    return true;
}

static bool move(Shell *shell, RunFunction *run, DebugRunMode mode, const char *rest, GError **error)
{
    unsigned count = 1;
    if (!expr_count(rest, &count, error))
        return false;
    if (!run_times(shell->debugger, run, mode, count, error))
        return false;
    return conclude_step(shell, mode, error);
}

/* A script would go on to judge the program by other data than it has given. */
static bool check_nothing_is_lost(const Shell *shell, GError **error)
{
    if (!shell->has_unused_set || !shell->debugger->has_run)
        return true;
    if (shell_is_strict(shell))
        return debug_fail(error, "'run' would load the program again, and lose what has just been set; put "
                                 "'start' before the 'set'");
    debugger_print(shell->debugger, "The program is loaded again, without what has been set.\n");
    return true;
}

static bool run_command(Shell *shell, char *rest, GError **error)
{
    if (!check_nothing_is_lost(shell, error) || !debugger_restart(shell->debugger, error))
        return false;
    return move(shell, debugger_run, DEBUG_CONTINUE, rest, error);
}

static bool start_command(Shell *shell, char *rest G_GNUC_UNUSED, GError **error)
{
    if (!debugger_restart(shell->debugger, error))
        return false;
    if (!debugger_run_to_first_line(shell->debugger, error))
        return false;
    return shell_conclude_run(shell, DEBUG_NO_GOAL, error);
}

static bool continue_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_run, DEBUG_CONTINUE, rest, error);
}

static bool step_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_run, DEBUG_STEP, rest, error);
}

static bool next_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_run, DEBUG_NEXT, rest, error);
}

static bool stepi_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_run, DEBUG_STEPI, rest, error);
}

static bool nexti_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_run, DEBUG_NEXTI, rest, error);
}

static bool finish_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_run, DEBUG_FINISH, rest, error);
}

/* Whether a loop has gone back: by lines, or without them by addresses. */
static bool is_no_further(const CodeMap *code, unsigned address, unsigned origin)
{
    const CodeWord *here = &code->at[address];
    const CodeWord *start = &code->at[origin];
    if (here->routine != start->routine)
        return false;
    if (!code_has_line(code, origin))
        return address <= origin;
    return here->source.file == start->source.file && here->source.line <= start->source.line;
}

static bool leave_loop(Debugger *d, GError **error)
{
    const unsigned origin = d->debuggee.address;
    do {
        if (!debugger_run(d, DEBUG_NEXT, error))
            return false;
    } while (d->stop.kind == DEBUG_STOP_STEP && is_no_further(d->debuggee.code, d->debuggee.address, origin));
    return true;
}

static bool run_to_place(Shell *shell, const char *place, GError **error)
{
    const ExprScope scope = shell_scope(shell);
    unsigned address;
    if (!expr_location(&scope, place, &address, error))
        return false;
    if (!shell_run_for(shell, (DebugGoal){.deadline = PDP8_NEVER, .address = &address}, error))
        return false;
    const Debugger *d = shell->debugger;
    const bool has_missed = debug_stop_is_end(&d->stop) || d->stop.kind == DEBUG_STOP_WAITING;
    if (!has_missed || !shell_is_strict(shell))
        return true;
    g_autofree char *stop = report_format_stop(d);
    return debug_fail(error, "%s has not been reached: %s", place, stop);
}

static bool until_command(Shell *shell, char *rest, GError **error)
{
    if (*rest)
        return run_to_place(shell, rest, error);
    return leave_loop(shell->debugger, error) && shell_conclude_run(shell, DEBUG_NO_GOAL, error);
}

static bool reverse_continue_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_reverse, DEBUG_CONTINUE, rest, error);
}

static bool reverse_step_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_reverse, DEBUG_STEP, rest, error);
}

static bool reverse_next_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_reverse, DEBUG_NEXT, rest, error);
}

static bool reverse_stepi_command(Shell *shell, char *rest, GError **error)
{
    unsigned count = 1;
    if (!expr_count(rest, &count, error))
        return false;
    debugger_reverse_instructions(shell->debugger, count);
    return conclude_step(shell, DEBUG_STEPI, error);
}

static bool reverse_nexti_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_reverse, DEBUG_NEXTI, rest, error);
}

static bool reverse_finish_command(Shell *shell, char *rest, GError **error)
{
    return move(shell, debugger_reverse, DEBUG_FINISH, rest, error);
}

const ShellCommand shell_running_commands[] = {
    {"run", "r", "", "run the program from its start", "run", run_command, SHELL_NO_REPEAT},
    {"start", NULL, "", "go to the start, and stop there", "start", start_command, SHELL_NO_REPEAT},
    {"continue", "c", "[N]", "go on until something stops it", "continue 3", continue_command, SHELL_REPEAT},
    {"step", "s", "[N]", "run a line, going into a JMS", "step", step_command, SHELL_REPEAT},
    {"next", "n", "[N]", "run a line, with all that it calls", "next 5", next_command, SHELL_REPEAT},
    {"stepi", "si", "[N]", "run an instruction", "stepi 10", stepi_command, SHELL_REPEAT},
    {"nexti", "ni", "[N]", "run an instruction, with all that it calls", "nexti", nexti_command,
     SHELL_REPEAT},
    {"finish", "fin", "", "run until this routine returns", "finish", finish_command, SHELL_REPEAT},
    {"until", "u", "[PLACE]", "run to a place, or to a later line than this", "until DONE", until_command,
     SHELL_NO_REPEAT},
    {"reverse-continue", "rc", "[N]", "go back to a breakpoint or watchpoint", "reverse-continue",
     reverse_continue_command, SHELL_REPEAT},
    {"reverse-step", "rs", "[N]", "take back a step", "reverse-step 2", reverse_step_command, SHELL_REPEAT},
    {"reverse-next", "rn", "[N]", "take back a next", "reverse-next", reverse_next_command, SHELL_REPEAT},
    {"reverse-stepi", "rsi", "[N]", "take back a stepi", "reverse-stepi 10", reverse_stepi_command,
     SHELL_REPEAT},
    {"reverse-nexti", "rni", "[N]", "take back a nexti", "reverse-nexti", reverse_nexti_command,
     SHELL_REPEAT},
    {"reverse-finish", NULL, "", "go back to this routine's call", "reverse-finish", reverse_finish_command,
     SHELL_REPEAT},
    {0},
};
