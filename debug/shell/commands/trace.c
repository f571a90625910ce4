/* Commands that show how the program ran. */
#include "debug/report/profile.h"
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"
#include "debug/shell/stops.h"

enum { PROFILE_ROWS = 20, LONGEST_TRACE = 1000000 };

static bool is_on_or_off(const char *word)
{
    return g_ascii_strcasecmp(word, "on") == 0 || g_ascii_strcasecmp(word, "off") == 0;
}

static bool trace_command(Shell *shell, char *rest, GError **error)
{
    Debugger *d = shell->debugger;
    if (!*rest || is_on_or_off(rest)) {
        const bool on = g_ascii_strcasecmp(rest, "off") != 0;
        d->tracer.visit = on ? report_step : NULL;
        d->tracer.context = d;
        debugger_print(d, "Tracing is %s.\n", on ? "on" : "off");
        return true;
    }
    unsigned count = 0;
    if (!expr_count(rest, &count, NULL) || count > LONGEST_TRACE)
        return debug_fail(error, "'trace' takes on, off, or a number up to %d", LONGEST_TRACE);
    g_autoptr(GArray) steps = history_last_steps(d->debuggee.history, count);
    if (!steps->len)
        return debug_fail(error, "nothing has run yet; 'trace on' shows what will");
    /* They are replayed again, to show the registers as each step left them. */
    history_trace(d->debuggee.history, g_array_index(steps, HistoryStep, 0).time, report_step, d);
    return true;
}

static bool profile_command(Shell *shell, char *rest, GError **error)
{
    Debugger *d = shell->debugger;
    if (is_on_or_off(rest)) {
        debugger_print(d, "There is nothing to switch: 'profile' reports on the run so far.\n");
        return true;
    }
    unsigned rows = PROFILE_ROWS;
    if (!expr_count(rest, &rows, error))
        return false;
    if (!d->has_run && !shell_run_for(shell, DEBUG_NO_GOAL, error))
        return false;
    if (!report_profile(d, rows))
        return debug_fail(error, "the profile was cancelled");
    return true;
}

const ShellCommand shell_trace_commands[] = {
    {"trace", NULL, "[on|off|N]", "show each instruction from now on, or the last N", "trace 20",
     trace_command, SHELL_NO_REPEAT},
    {"profile", NULL, "[N]", "show where the cycles have gone, in N rows", "profile 5", profile_command,
     SHELL_NO_REPEAT},
    {0},
};
