/* Commands with which a script sits at the program's console. */
#include <string.h>

#include "debug/expressions/strings.h"
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"
#include "debug/shell/stops.h"

static bool type_command(Shell *shell, char *rest, GError **error)
{
    g_autofree char *keys = expr_string(rest, error);
    return keys && debugger_type(shell->debugger, keys, error);
}

static bool take_text(const Shell *shell, const char *text)
{
    return transcript_take(&shell->debuggee->transcript, text, history_now(shell->debuggee->history));
}

static bool fail_unprinted(const Shell *shell, const char *spelling, const GError *failure, GError **error)
{
    const DebugTranscript *transcript = &shell->debuggee->transcript;
    g_autofree char *instead =
        transcript_quote(transcript, transcript->taken, history_now(shell->debuggee->history));
    g_autofree char *stop = report_format_stop(shell->debugger);
    return debug_fail(error, "expected %s, but got %s\n  %s", spelling, instead ? instead : "nothing",
                      failure ? failure->message : stop);
}

static bool expect_command(Shell *shell, char *rest, GError **error)
{
    g_autofree char *text = expr_string(rest, error);
    if (!text)
        return false;
    if (!*transcript_normalise(text))
        return debug_fail(error, "this text is always there; for the end of a line, expect \"\\n\"");
    if (take_text(shell, text))
        return true;
    const Debugger *d = shell->debugger;
    g_autoptr(GError) failure = NULL;
    if (d->has_only_been_called && !call_is_under_way(d))
        debug_fail(&failure, "the routine has returned, and the program itself has not been run");
    else if (!debug_stop_is_end(&d->stop))
        shell_run_for(shell, (DebugGoal){.deadline = PDP8_NEVER, .text = text}, &failure);
    return (!failure && take_text(shell, text)) || fail_unprinted(shell, rest, failure, error);
}

static bool parse_duration(const char *text, uint64_t *duration, GError **error)
{
    static const struct {
        const char *name;
        uint64_t length;
    } units[] = {{"us", PDP8_MICROSECOND},
                 {"ms", PDP8_MILLISECOND},
                 {"s", PDP8_SECOND},
                 {"", PDP8_SECOND},
                 {"min", 60 * PDP8_SECOND}};
    const double longest = 24.0 * 3600 * PDP8_SECOND;
    char *unit;
    const double number = g_ascii_strtod(text, &unit);
    const bool is_number = unit != text && number >= 0;
    unit += strspn(unit, " \t");
    for (size_t i = 0; is_number && i < G_N_ELEMENTS(units); i++) {
        const double length = number * (double)units[i].length;
        if (g_ascii_strcasecmp(unit, units[i].name) == 0 && length <= longest) {
            *duration = (uint64_t)length;
            return true;
        }
    }
    return debug_fail(error, "'wait' takes a time of up to a day, such as 50us, 20ms, 1.5s or 2min");
}

static bool wait_command(Shell *shell, char *rest, GError **error)
{
    uint64_t duration = 0;
    if (!parse_duration(rest, &duration, error))
        return false;
    const Debugger *d = shell->debugger;
    const DebugGoal goal = {.deadline = history_now(shell->debuggee->history) + duration};
    if (debug_stop_is_end(&d->stop)) {
        g_autofree char *stop = report_format_stop(d);
        return debug_fail(error, "no more time can pass: %s", stop);
    }
    if (!shell_run_for(shell, goal, error))
        return false;
    if (d->is_reporting && debug_stop_is_end(&d->stop))
        report_stop(d);
    return true;
}

const ShellCommand shell_console_commands[] = {
    {"type", NULL, "\"KEYS\"", "type at the program", "type \"12\\n\"", type_command, SHELL_NO_REPEAT},
    {"expect", NULL, "\"TEXT\"", "run until the console has printed it", "expect \"GAME OVER\\n\"",
     expect_command, SHELL_NO_REPEAT},
    {"wait", NULL, "TIME", "run for so long, in the PDP-8's own time", "wait 250ms", wait_command,
     SHELL_REPEAT},
    {0},
};
