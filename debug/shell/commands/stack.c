/* Commands that show the calls in progress, and choose one of them. */
#include "debug/debuggee/frames.h"
#include "debug/report/report.h"
#include "debug/shell/commands/commands.h"

static bool backtrace_command(Shell *shell, char *rest, GError **error)
{
    unsigned most = G_MAXINT;
    if (!expr_count(rest, &most, error))
        return false;
    const unsigned count = frames_count(shell->debuggee);
    for (unsigned number = 0; number < MIN(most, count); number++)
        report_frame(shell->debugger, number);
    return true;
}

static bool select_frame(Shell *shell, int64_t number, GError **error)
{
    const unsigned count = frames_count(shell->debuggee);
    if (number < 0 || number >= count)
        return debug_fail(error, "the frames are numbered from 0 to %u", count - 1);
    shell->debugger->selected_frame = number;
    shell->list_line = 0;
    report_frame(shell->debugger, number);
    return true;
}

static bool frame_command(Shell *shell, char *rest, GError **error)
{
    unsigned number = shell->debugger->selected_frame;
    if (!expr_count_or_zero(rest, &number, error))
        return false;
    return select_frame(shell, number, error);
}

static bool move_selection(Shell *shell, const char *rest, int direction, GError **error)
{
    unsigned count = 1;
    if (!expr_count_or_zero(rest, &count, error))
        return false;
    return select_frame(shell, shell->debugger->selected_frame + (int64_t)direction * count, error);
}

static bool up_command(Shell *shell, char *rest, GError **error)
{
    return move_selection(shell, rest, 1, error);
}

static bool down_command(Shell *shell, char *rest, GError **error)
{
    return move_selection(shell, rest, -1, error);
}

const ShellCommand shell_stack_commands[] = {
    {"backtrace", "bt", "[N]", "show the calls in progress", "backtrace", backtrace_command, SHELL_NO_REPEAT},
    {"where", NULL, "[N]", "the same", "where 2", backtrace_command, SHELL_NO_REPEAT},
    {"frame", "f", "[N]", "choose one of them", "frame 1", frame_command, SHELL_NO_REPEAT},
    {"up", NULL, "[N]", "choose its caller", "up", up_command, SHELL_NO_REPEAT},
    {"down", NULL, "[N]", "choose the one it called", "down", down_command, SHELL_NO_REPEAT},
    {0},
};
