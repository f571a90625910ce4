#include "debug/shell/stops.h"

#include "debug/report/report.h"
#include "debug/shell/shell.h"

/* A script is told only of what it has not asked for, and a report only of breakpoints. */
static bool is_worth_announcing(const Shell *shell)
{
    const Debugger *d = shell->debugger;
    if (d->is_reporting)
        return d->stop.kind == DEBUG_STOP_BREAKPOINT;
    if (d->stop.kind == DEBUG_STOP_CALLED)
        return !shell->evaluates_call;
    if (d->stop.kind == DEBUG_STOP_PRINTED || d->stop.kind == DEBUG_STOP_DEADLINE)
        return shell->script_depth == 0;
    return true;
}

static bool line_is(const Shell *shell, const ShellLine *line, const char *command)
{
    g_autofree char *rest = NULL;
    return g_strcmp0(shell_identify(shell, line->text, &rest), command) == 0 && !*rest;
}

/* What the breakpoints that have stopped a run ask for, all together. */
typedef struct {
    GArray *commands; /* of ShellLine */
    bool is_silent;
    bool continues;
} Orders;

static void orders_clear(Orders *orders)
{
    g_array_unref(orders->commands);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Orders, orders_clear)

static void add_orders(const Shell *shell, unsigned number, Orders *orders)
{
    const GArray *lines = g_hash_table_lookup(shell->breakpoint_commands, GUINT_TO_POINTER(number));
    const ShellLine *line = lines ? (const ShellLine *)lines->data : NULL;
    const bool continues = lines && line_is(shell, &line[lines->len - 1], "continue");
    orders->is_silent &= lines && line_is(shell, line, "silent");
    orders->continues &= continues;
    for (unsigned i = 0; lines && i < lines->len - continues; i++)
        shell_lines_add(orders->commands, line[i].text, line[i].place);
}

static Orders orders_due(const Shell *shell)
{
    const Debugger *d = shell->debugger;
    const bool is_due = d->stop.kind == DEBUG_STOP_BREAKPOINT && !d->stop.reverse && !shell->obeys_breakpoint;
    Orders orders = {shell_lines_new(), is_due, is_due};
    if (!is_due)
        return orders;
    add_orders(shell, d->stop.number, &orders);
    FOR_EACH (const unsigned, number, d->breakpoints.stopped)
        if (*number != d->stop.number)
            add_orders(shell, *number, &orders);
    return orders;
}

static void announce(Shell *shell, bool is_silent)
{
    shell->moved = true;
    shell->has_unused_set = false;
    shell->list_line = 0;
    if (is_silent || !is_worth_announcing(shell))
        return;
    report_stop(shell->debugger);
    shell_print_displays(shell);
}

static bool obey(Shell *shell, const GArray *commands, GError **error)
{
    bool succeeded = true;
    char *repeat = g_steal_pointer(&shell->repeat);
    shell->obeys_breakpoint = true;
    for (unsigned i = 0; succeeded && !shell->finished && i < commands->len; i++)
        succeeded = shell_execute_line(shell, &g_array_index(commands, ShellLine, i), error);
    shell->obeys_breakpoint = false;
    g_free(shell->repeat);
    shell->repeat = repeat;
    return succeeded;
}

bool shell_is_strict(const Shell *shell)
{
    return shell->script_depth > 0 && shell->debugger->limit != PDP8_NEVER;
}

static bool is_failure(const Shell *shell)
{
    const Debugger *d = shell->debugger;
    switch (d->stop.kind) {
    case DEBUG_STOP_LIMIT:
        return true;
    case DEBUG_STOP_STUCK:
    case DEBUG_STOP_IN_DATA:
    case DEBUG_STOP_CANCELLED:
        return shell_is_strict(shell);
    default:
        return false;
    }
}

static bool judge_stop(const Shell *shell, GError **error)
{
    const Debugger *d = shell->debugger;
    if (is_failure(shell)) {
        g_autofree char *stop = report_format_stop(d);
        return debug_fail(error, "%s", stop);
    }
    const int status = shell->script_depth > 0 ? debugger_exit_status(d) : 0;
    return status == 0 || debug_fail(error, "the program has failed, with status %d", status);
}

bool shell_conclude_run(Shell *shell, DebugGoal goal, GError **error)
{
    for (;;) {
        g_auto(Orders) orders = orders_due(shell);
        announce(shell, orders.is_silent);
        if (orders.commands->len > 0 && !obey(shell, orders.commands, error))
            return false;
        const bool has_arrived = goal.address && *goal.address == pdp8_pc(shell->debuggee->machine);
        if (!orders.continues || has_arrived || shell->finished)
            return judge_stop(shell, error);
        if (!debugger_run_for(shell->debugger, goal, error))
            return false;
    }
}

bool shell_run_for(Shell *shell, DebugGoal goal, GError **error)
{
    return debugger_run_for(shell->debugger, goal, error) && shell_conclude_run(shell, goal, error);
}

bool shell_complete_call(Shell *shell, unsigned routine, GError **error)
{
    Debugger *d = shell->debugger;
    g_autofree char *name = code_routine_name(shell->debuggee->code, routine);
    if (!shell_run_for(shell, DEBUG_NO_GOAL, error)) {
        g_prefix_error(error, "in %s: ", name);
        return false;
    }
    if (d->stop.kind == DEBUG_STOP_CALLED || d->stop.kind == DEBUG_STOP_BREAKPOINT)
        return true;
    g_autofree char *stop = report_format_stop(d);
    return debug_fail(error, "%s has not returned: %s", name, stop);
}
