/* Running a script, and reporting on its test cases in the Test Anything Protocol. */
#include "debug/control/run.h"
#include "debug/shell/script.h"
#include "debug/shell/shell.h"

/* The instructions that a test may take, unless it is told otherwise: four minutes of a PDP-8/e. */
#define DEFAULT_LIMIT UINT64_C(100000000)

/* What the lines before the first case have set up, with which each case begins. */
typedef struct {
    GArray *breakpoints;
    GHashTable *breakpoint_commands;
    GPtrArray *displays;
    HistoryVisitor *tracer;
} Settings;

/* Those of a deleted breakpoint are left behind, since a case may use its number again. */
static void copy_commands(GHashTable *to, GHashTable *from, const GArray *breakpoints)
{
    g_hash_table_remove_all(to);
    FOR_EACH (const DebugBreakpoint, b, breakpoints) {
        GArray *lines = g_hash_table_lookup(from, GUINT_TO_POINTER(b->number));
        if (lines)
            g_hash_table_insert(to, GUINT_TO_POINTER(b->number), g_array_ref(lines));
    }
}

static void *copy_text(const void *text, void *context G_GNUC_UNUSED)
{
    return g_strdup(text);
}

static Settings save_settings(const Shell *shell)
{
    const Settings settings = {breakpoints_save(&shell->debugger->breakpoints), shell_commands_table_new(),
                               g_ptr_array_copy(shell->displays, copy_text, NULL),
                               shell->debugger->tracer.visit};
    copy_commands(settings.breakpoint_commands, shell->breakpoint_commands, settings.breakpoints);
    return settings;
}

static void restore_settings(Shell *shell, const Settings *settings)
{
    breakpoints_restore(&shell->debugger->breakpoints, settings->breakpoints);
    copy_commands(shell->breakpoint_commands, settings->breakpoint_commands, settings->breakpoints);
    g_ptr_array_set_size(shell->displays, 0);
    g_ptr_array_extend(shell->displays, settings->displays, copy_text, NULL);
    shell->debugger->tracer.visit = settings->tracer;
}

static void settings_clear(Settings *settings)
{
    g_array_unref(settings->breakpoints);
    g_hash_table_unref(settings->breakpoint_commands);
    g_ptr_array_unref(settings->displays);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

static const ShellLine *line_at(const ShellScript *script, unsigned index)
{
    return &g_array_index(script->lines, ShellLine, index);
}

static unsigned next_case(const ShellScript *script, unsigned index)
{
    while (index < script->lines->len && !line_at(script, index)->begins_case)
        index++;
    return index;
}

/* From `first` up to the next case. */
static bool run_lines(const ShellScript *script, Shell *shell, unsigned first, GError **error)
{
    const unsigned end = next_case(script, first);
    bool succeeded = true;
    for (unsigned i = first; succeeded && i < end; i++) {
        const ShellLine *line = line_at(script, i);
        if (!shell->finished)
            succeeded = shell_execute_line(shell, line, error);
        else if (shell->debugger->is_reporting)
            succeeded =
                debug_fail(error, "the script has ended before this") || shell_fail_at(line->place, error);
    }
    const bool is_closed = shell_end_input(shell, succeeded ? error : NULL);
    return succeeded && is_closed;
}

/* A line of the protocol itself, and not a comment. */
static void print_result(Debugger *d, const char *line)
{
    d->is_reporting = false;
    debugger_print(d, "%s\n", line);
    d->is_reporting = true;
}

static void report_case(Debugger *d, unsigned number, const char *name, const GError *failure)
{
    g_autoptr(GString) line = g_string_new(name);
    g_string_replace(line, "\\", "\\\\", 0);
    g_string_replace(line, "#", "\\#", 0); /* which would begin a directive */
    g_autofree char *result =
        g_strdup_printf("%s %u%s%s", failure ? "not ok" : "ok", number, *name ? " - " : "", line->str);
    print_result(d, result);
    if (!failure)
        return;
    debugger_print(d, "%s\n", failure->message);
    g_autofree char *printed = transcript_quote(&d->debuggee.transcript, 0, history_now(d->debuggee.history));
    if (printed)
        debugger_print(d, "The console has printed %s\n", printed);
}

static void isolate(const Debugger *d, bool isolates)
{
    if (d->host.isolate)
        d->host.isolate(d->host.machine.context, isolates);
}

static bool begin_afresh(Shell *shell, const Settings *settings, GError **error)
{
    Debugger *d = shell->debugger;
    restore_settings(shell, settings);
    isolate(d, true);
    return debugger_reset(d, error);
}

static bool run_each_case(const ShellScript *script, Shell *shell, const Settings *settings, unsigned *failed,
                          GError **error)
{
    Debugger *d = shell->debugger;
    unsigned number = 0;
    for (unsigned i = next_case(script, 0); i < script->lines->len; i = next_case(script, i + 1)) {
        if (shell->finished || d->stop.kind == DEBUG_STOP_CANCELLED)
            return debug_fail(error, "the script has ended after %u of its %u cases", number, script->cases);
        if (!shell_check_output(shell, error) || !begin_afresh(shell, settings, error))
            return false;
        debugger_start_up(d);
        g_autoptr(GError) failure = NULL;
        if (!run_lines(script, shell, i + 1, &failure))
            ++*failed;
        number++;
        report_case(d, number, line_at(script, i)->text, failure);
    }
    return true;
}

static bool run_cases(const ShellScript *script, Shell *shell, unsigned *failed, GError **error)
{
    shell->has_set = false;
    isolate(shell->debugger, true);
    if (!run_lines(script, shell, 0, error))
        return false;
    if (shell->has_set)
        debugger_print(shell->debugger,
                       "Each case begins from a fresh load, without what has been set above.\n");
    g_auto(Settings) settings = save_settings(shell);
    const bool ran_all = run_each_case(script, shell, &settings, failed, error);
    const bool is_undone = begin_afresh(shell, &settings, ran_all ? error : NULL);
    return ran_all && is_undone;
}

static bool report_on_cases(const ShellScript *script, Shell *shell, GError **error)
{
    Debugger *d = shell->debugger;
    g_autofree char *plan = g_strdup_printf("1..%u", script->cases);
    print_result(d, plan);
    unsigned failed = 0;
    if (!run_cases(script, shell, &failed, error)) {
        print_result(d, "Bail out!");
        return false;
    }
    debugger_print(d, "%u passed, %u failed\n", script->cases - failed, failed);
    if (failed)
        return debug_fail(error, "%u of %u case%s failed", failed, script->cases,
                          script->cases == 1 ? "" : "s");
    return true;
}

/* A case with no command would pass whatever the program does. */
static bool check_cases(const ShellScript *script, const Shell *shell, GError **error)
{
    if (shell->obeys_breakpoint)
        return debug_fail(error, "a breakpoint's commands cannot begin a test case");
    if (shell->debugger->is_reporting)
        return debug_fail(error, "a test case cannot have cases of its own");
    for (unsigned i = next_case(script, 0); i < script->lines->len; i = next_case(script, i + 1)) {
        if (next_case(script, i + 1) > i + 1)
            continue;
        const ShellLine *line = line_at(script, i);
        debug_fail(error, "the case '%s' has no commands", line->text);
        return shell_fail_at(line->place, error);
    }
    return true;
}

static bool run_with_cases(const ShellScript *script, Shell *shell, GError **error)
{
    Debugger *d = shell->debugger;
    if (!check_cases(script, shell, error))
        return false;
    const bool passed = report_on_cases(script, shell, error);
    isolate(d, false);
    d->is_reporting = false;
    shell->moved = true;
    return passed;
}

bool script_run(const ShellScript *script, Shell *shell, GError **error)
{
    if (shell->script_depth == SCRIPT_DEEPEST)
        return debug_fail(error, "scripts may run one another to a depth of %d", SCRIPT_DEEPEST);
    Debugger *d = shell->debugger;
    const uint64_t limit = d->limit;
    if (limit == PDP8_NEVER && script->is_a_test)
        d->limit = DEFAULT_LIMIT;
    shell->script_depth++;
    const bool succeeded =
        script->cases > 0 ? run_with_cases(script, shell, error) : run_lines(script, shell, 0, error);
    shell->script_depth--;
    d->limit = limit;
    return succeeded;
}
