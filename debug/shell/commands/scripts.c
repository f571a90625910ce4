/* Commands that are about other commands. */
#include "debug/shell/commands/commands.h"
#include "debug/shell/script.h"
#include "debug/shell/shell.h"

static bool source_command(Shell *shell, char *rest, GError **error)
{
    g_autoptr(ShellScript) script = script_new();
    g_autofree char *line = g_strconcat("source ", rest, NULL);
    return script_add_line(script, shell, line, error) && script_run(script, shell, error);
}

/* A script takes this line for itself. */
static bool test_command(Shell *shell G_GNUC_UNUSED, char *rest G_GNUC_UNUSED, GError **error)
{
    return debug_fail(error, "'test' belongs in a script, which 'source' or the option -x runs");
}

static bool aborts_command(Shell *shell, char *rest, GError **error)
{
    const Debugger *d = shell->debugger;
    if (!*rest || debug_stop_is_end(&d->stop))
        return debug_fail(error, "'aborts' takes a command that runs a program which has not ended");
    g_autoptr(GError) failure = NULL;
    shell_execute(shell, rest, &failure);
    if (debugger_exit_status(d) != 0)
        return true;
    return debug_fail(error, "the program has not aborted%s%s", failure ? ": " : "",
                      failure ? failure->message : "");
}

static bool commands_command(Shell *shell, char *rest, GError **error)
{
    const DebugBreakpoints *table = &shell->debugger->breakpoints;
    unsigned number = table->last_number;
    if (!expr_count(rest, &number, error))
        return false;
    if (!breakpoints_find(table, number))
        return debug_fail(error, "there is no breakpoint%s%s", *rest ? " " : "", rest);
    if (shell->obeys_breakpoint)
        return debug_fail(error, "a breakpoint's commands cannot include 'commands'");
    shell->block.lines = shell_lines_new();
    shell->block.number = number;
    shell->block.place = g_strdup(shell->place);
    shell->block.has_continue = false;
    if (shell->script_depth == 0)
        debugger_print(shell->debugger, "Type a command on each line, and then 'end'.\n");
    return true;
}

static bool silent_command(Shell *shell, char *rest G_GNUC_UNUSED, GError **error)
{
    return shell->obeys_breakpoint || debug_fail(error, "'silent' belongs after 'commands'");
}

static bool end_command(Shell *shell, char *rest G_GNUC_UNUSED, GError **error)
{
    if (!shell->block.lines)
        return debug_fail(error, "'end' belongs after 'commands'");
    void *number = GUINT_TO_POINTER(shell->block.number);
    if (shell->block.lines->len > 0)
        g_hash_table_insert(shell->breakpoint_commands, number, g_array_ref(shell->block.lines));
    else
        g_hash_table_remove(shell->breakpoint_commands, number);
    shell_drop_block(shell);
    return true;
}

const ShellCommand shell_script_commands[] = {
    {"source", NULL, "FILE", "obey a script, up to its first failure", "source mark.t", source_command,
     SHELL_NO_REPEAT},
    {"test", NULL, "NAME", "in a script, begin a case from a fresh load", "test a negative number",
     test_command, SHELL_NO_REPEAT},
    {"aborts", NULL, "COMMAND", "fail unless the program exits as a failure in it", "aborts call DIV,=0",
     aborts_command, SHELL_NO_REPEAT},
    {"commands", NULL, "[N]", "give a breakpoint the commands up to 'end', to obey when it stops",
     "commands 1", commands_command, SHELL_NO_REPEAT},
    {"silent", NULL, "", "as the first of them, do not announce the stop", "silent", silent_command,
     SHELL_NO_REPEAT},
    {"end", NULL, "", "end them", "end", end_command, SHELL_NO_REPEAT},
    {0},
};
