#include "cli/debug/console.h"

#include <string.h>

#include "cli/commands.h"
#include "cli/panel/panel.h"
#include "cli/process.h"
#include "cli/terminal/line_editor.h"
#include "debug/report/coverage.h"
#include "debug/report/report.h"
#include "debug/shell/script.h"

typedef struct {
    Terminal *terminal;
    Shell *shell;
    bool mid_line;      /* of the debugger's own words */
    uint64_t last_time; /* at which the machine last ran, other than in a replay */
} Console;

/* The debugger's host. */

/* Time that was replayed, or spent at the prompt, is not to be made up for. */
static void restart_pacing(Terminal *terminal)
{
    terminal_set_speed(terminal, terminal->pacer.speed);
}

static Pdp8Stop run(void *context, Pdp8Limit limit)
{
    Console *console = context;
    Terminal *terminal = console->terminal;
    if (terminal->m->state.time != console->last_time)
        restart_pacing(terminal);
    if (limit.time > terminal->m->state.time + 1) /* more than a step */
        picture_put_back(&terminal->screen.picture);
    const Pdp8Stop stop = panel_follow(terminal, limit);
    console->last_time = terminal->m->state.time;
    terminal_take_escape(terminal); /* a ^E has done its work by stopping the run */
    return stop;
}

/* The panel could change the machine, so it is not polled meanwhile. */
static bool should_cancel(void *context)
{
    const Console *console = context;
    Terminal *terminal = console->terminal;
    const Watcher watcher = terminal->watcher;
    terminal->watcher = (Watcher){0};
    terminal->keys.escapes = true;
    bool cancelled = terminal_take_control_c(terminal);
    if (!cancelled)
        cancelled = terminal_take_escape(terminal);
    terminal->keys.escapes = false;
    terminal->watcher = watcher;
    return cancelled;
}

/* The debugger's lines begin at the margin, wherever the program has left the cursor. */
static void print(void *context, const char *text)
{
    Console *console = context;
    if (!*text)
        return;
    screen_set_picture_aside(&console->terminal->screen);
    if (!console->mid_line)
        terminal_finish_line(console->terminal);
    terminal_print(console->terminal, text);
    console->mid_line = !g_str_has_suffix(text, "\n");
}

/* Reading commands. Each function returns false at the end of the input. */

static int read_key(void *context)
{
    const Console *console = context;
    return terminal_read_key(console->terminal);
}

static GPtrArray *complete(void *context, const char *prompt G_GNUC_UNUSED, const char *line,
                           size_t word_start)
{
    const Console *console = context;
    const bool is_first_word = strspn(line, " ") >= word_start;
    if (is_first_word)
        return shell_complete_command(console->shell, line + word_start);
    return shell_complete_name(console->shell, line + word_start);
}

static bool read_edited_line(Console *console, GString *line)
{
    const LineSource source = {console->terminal, "debug-history", console, read_key, complete};
    const LineEnd end = line_editor_read(&source, console->shell->block.lines ? "> " : "(os8) ", line);
    terminal_finish_line(console->terminal);
    if (end == LINE_CONTROL_C)
        shell_drop_block(console->shell);
    if (end != LINE_RETURN)
        g_string_truncate(line, 0);
    else if (!line->len && console->shell->repeat)
        g_string_assign(line, console->shell->repeat);
    return end != LINE_NO_INPUT;
}

static bool read_piped_line(Terminal *terminal, GString *line)
{
    g_string_truncate(line, 0);
    for (;;) {
        const int key = terminal_read_key(terminal);
        if (terminal->is_cut_off)
            return false;
        if (key < 0)
            return line->len > 0;
        if (key == '\r')
            return true;
        if (key != 0) /* which would hide the rest of the line */
            g_string_append_c(line, (char)key);
    }
}

/* The front panel may change the machine while the prompt waits. */
static bool read_command(Console *console, GString *line)
{
    Terminal *terminal = console->terminal;
    debugger_begin_edit(console->shell->debugger);
    terminal->at_own_prompt = true;
    const bool read =
        terminal_is_interactive(terminal) ? read_edited_line(console, line) : read_piped_line(terminal, line);
    terminal->at_own_prompt = false;
    debugger_end_edit(console->shell->debugger);
    return read;
}

/* Executing them. Each function returns whether they all succeeded. */

static bool complain_if_failed(const Console *console, const GError *error)
{
    if (!error)
        return true;
    terminal_finish_line(console->terminal);
    complain(0, "%s", error->message);
    return false;
}

/* The loss of the output is reported as the process ends. */
static bool conclude_commands(const Console *console, const GError *error)
{
    return !output_has_failed() && complain_if_failed(console, error);
}

/* A mistake at a terminal has been seen, and is no failure of the session. */
static bool execute_input(Console *console)
{
    g_autoptr(GString) line = g_string_new(NULL);
    bool succeeded = true;
    console->terminal->keys_are_commands = true;
    while (!console->shell->finished && read_command(console, line)) {
        g_autoptr(GError) error = NULL;
        shell_execute(console->shell, line->str, &error);
        if (!conclude_commands(console, error))
            succeeded = false;
    }
    return succeeded || terminal_is_interactive(console->terminal);
}

static bool read_script(const Shell *shell, const GArray *parts, ShellScript *script, GError **error)
{
    FOR_EACH (const DebugScriptPart, part, parts) {
        const bool added = part->is_file ? script_add_file(script, shell, part->text, error)
                                         : script_add_line(script, shell, part->text, error);
        if (!added)
            return false;
    }
    return true;
}

/* The file is checked first, so that no run is wasted. */
static bool prepare_coverage(const DebugTarget *target, const ShellScript *script, const char *path,
                             GError **error)
{
    const Program *program = target->debugger->debuggee.code->program;
    if (program->files->len == 0)
        return debug_fail(error, "--coverage needs the program's source, or the symbol file that -g makes");
    Store *store = monitor_store(target->monitor);
    store_add_input(store, target->program->path);
    FOR_EACH (const ProgramSource, source, program->files)
        store_add_input(store, source->name);
    for (unsigned i = 0; i < script->files->len; i++)
        store_add_input(store, script->files->pdata[i]);
    if (!store_check(store, path, OUTPUT_PRODUCT, error))
        return false;
    target->debugger->runs = g_new0(uint64_t, CORE_WORDS);
    return true;
}

static bool write_coverage(const Console *console, const DebugTarget *target, const char *path)
{
    debugger_count_runs(target->debugger);
    g_autoptr(GBytes) text = report_coverage(target->debugger->debuggee.code, target->debugger->runs);
    g_autoptr(GError) error = NULL;
    store_write(monitor_store(target->monitor), path, text, OUTPUT_PRODUCT, &error);
    return complain_if_failed(console, error);
}

static bool follow_script(Console *console, const DebugTarget *target, const DebugScript *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ShellScript) script = script_new();
    if (!read_script(console->shell, wanted->parts, script, &error))
        return complain_if_failed(console, error);
    if (wanted->coverage && !prepare_coverage(target, script, wanted->coverage, &error))
        return complain_if_failed(console, error);
    target->debugger->limit = wanted->limit;
    if (script->cases == 0)
        report_stop(target->debugger);

    bool succeeded;
    if (wanted->parts->len > 0) {
        script_run(script, console->shell, &error);
        succeeded = conclude_commands(console, error);
    } else {
        succeeded = execute_input(console);
    }
    const bool is_written = !wanted->coverage || write_coverage(console, target, wanted->coverage);
    return succeeded && is_written;
}

bool debug_switch_capitals(Shell *shell, Terminal *terminal, const char *setting, GError **error)
{
    if (g_ascii_strcasecmp(setting, "on") == 0)
        terminal->capitals = true;
    else if (g_ascii_strcasecmp(setting, "off") == 0)
        terminal->capitals = false;
    else if (*setting)
        return debug_fail(error, "capitals takes on or off, not '%s'", setting);
    debugger_print(shell->debugger, "capitals %s\n", terminal->capitals ? "on" : "off");
    return true;
}

static bool capitals_command(Shell *shell, char *rest, GError **error)
{
    return debug_switch_capitals(shell, shell->host_context, rest, error);
}

static const ShellCommand terminal_commands[] = {DEBUG_CAPITALS_COMMAND(capitals_command), {0}};

DebugOutcome debug_console(Terminal *terminal, DebugTarget *target, const DebugScript *script)
{
    Console console = {.terminal = terminal, .last_time = terminal->m->state.time};
    target->machine = terminal->m;
    target->terminal = terminal;
    target->context = &console;
    target->run = run;
    target->print = print;
    target->should_cancel = should_cancel;
    debug_target_open(target);

    Debugger *debugger = target->debugger;
    g_autoptr(Shell) shell = shell_new(debugger);
    shell->host_commands = target->commands ? target->commands : terminal_commands;
    shell->host_context = target->commands ? target->commands_context : terminal;
    shell->flush_output = output_flush;
    console.shell = shell;
    if (!target->at_start) {
        debugger_print(debugger, "This is the debugger: 'detach' goes on, and 'help' lists the commands.\n");
        debugger_set_stop(debugger, (DebugStop){.kind = DEBUG_STOP_CANCELLED});
        debugger->has_run = true;
    }
    if (!script)
        report_stop(debugger);

    const bool succeeded = script ? follow_script(&console, target, script) : execute_input(&console);
    const bool ended = debug_target_close(target);
    restart_pacing(terminal);
    if (!shell->detached)
        picture_abandon(&terminal->screen.picture);
    if (!succeeded)
        return DEBUG_FAILED;
    if (ended)
        return DEBUG_ENDED;
    return shell->detached ? DEBUG_DETACHED : DEBUG_QUIT;
}
