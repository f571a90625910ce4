#include "cli/session/session.h"

#include <errno.h>
#include <unistd.h>

#include "base/ascii.h"
#include "cli/commands.h"
#include "cli/panel/panel.h"
#include "cli/process.h"
#include "cli/session/editor.h"
#include "cli/session/remembered_lines.h"
#include "cli/terminal/absent.h"
#include "cli/terminal/line_editor.h"

static void print(void *context, const char *text)
{
    terminal_put_text(((Session *)context)->terminal, text);
}

static void put(void *context, uint8_t byte)
{
    terminal_put(((Session *)context)->terminal, PDP8_CONSOLE, byte);
}

static void put_elsewhere(void *context, unsigned terminal, uint8_t byte)
{
    terminal_put(((Session *)context)->terminal, terminal, byte);
}

static void note(void *context, const char *line)
{
    terminal_remark(((Session *)context)->terminal, "%s", line);
}

static void warn_of_absent_use(void *context, const Pdp8AbsentUse *use)
{
    Session *session = context;
    g_autoptr(Program) program = session->program ? program_file_described(session->program) : NULL;
    g_autofree char *text = absent_describe_use(monitor_machine(session->monitor), use, program);
    note(session, text);
}

static int read_key(void *context)
{
    return panel_read_key(((Session *)context)->terminal);
}

static bool take_control_c(void *context)
{
    return terminal_take_control_c(((Session *)context)->terminal);
}

static bool wants_capitals(void *context)
{
    return ((Session *)context)->terminal->capitals;
}

static bool console_is_lost(void *context)
{
    Terminal *terminal = ((Session *)context)->terminal;
    if (!output_flush())
        terminal_cut_off(terminal);
    return terminal->is_cut_off;
}

/* A pipe or a file is the program's, unless it has become the keyboard's or follows -c lines. */
static bool take_input(Session *session)
{
    Terminal *terminal = session->terminal;
    if (session->lines || terminal->keys.source != KEYS_FROM_FILE || terminal->keys.begun ||
        terminal->capitals)
        return false;
    keys_end(&terminal->keys);
    terminal->screen.keeps_bytes = true;
    return true;
}

static bool has_own_streams(const Session *session)
{
    return session->is_filter && !panel_is_wanted(&session->panel) && !session->terminal->ports[PDP8_CONSOLE];
}

static int read_input(void *context, uint8_t *bytes, size_t size)
{
    Session *session = context;
    if (!session->has_taken_input && !(has_own_streams(session) && take_input(session)))
        return -1;
    session->has_taken_input = true;
    if (console_is_lost(session))
        return 0;
    monitor_commit(session->monitor);
    ssize_t count;
    do
        count = read(STDIN_FILENO, bytes, size);
    while (count < 0 && errno == EINTR);
    return (int)MAX(count, 0);
}

static bool widen_output(void *context, bool every_byte)
{
    Session *session = context;
    if (!has_own_streams(session))
        return false;
    session->terminal->screen.keeps_bytes = every_byte;
    session->terminal->screen.keeps_rubouts = true;
    return true;
}

/* On a terminal that shows both, the console keeps the two in step. */
static bool write_error(void *context, uint8_t byte)
{
    Session *session = context;
    if (!has_own_streams(session) || (session->terminal->screen.is_tty && isatty(STDERR_FILENO)))
        return false;
    (void)output_flush(); /* a loss is reported at the end */
    (void)fputc(byte, stderr);
    return true;
}

static int read_key_for_editor(void *monitor)
{
    return monitor_read_key(monitor);
}

static GPtrArray *complete(void *monitor, const char *prompt, const char *line, size_t word_start)
{
    return monitor_completions(monitor, prompt, line, word_start);
}

static LineEnd edit_line(void *context, const char *prompt, GString *line)
{
    const Session *session = context;
    const LineSource source = {
        .terminal = session->terminal,
        .history = "history",
        .context = session->monitor,
        .read_key = read_key_for_editor,
        .complete = complete,
    };
    return line_editor_read(&source, prompt, line);
}

static bool edit_file(void *context, const char *path, GError **error)
{
    terminal_release(((Session *)context)->terminal);
    return editor_run(path, error);
}

/* Only ^C ends a loop that nothing else can. A person is waited for; a script must have it next. */
static bool awaits_control_c(const Session *session)
{
    Terminal *terminal = session->terminal;
    if (!terminal_has_keyboard(terminal) && keys_next(&terminal->keys) != CONTROL('C'))
        return false;
    const Pdp8Explanation explanation = pdp8_explain_wait(terminal->m);
    if (terminal_has_keyboard(terminal) && explanation.text[0])
        terminal_remark(terminal, "the program is in an endless loop at %05o%s; ^C ends it",
                        pdp8_pc(terminal->m), explanation.text);
    for (;;) {
        const int key = terminal_read_key(terminal);
        if (key < 0)
            return false;
        if (key == CONTROL('C'))
            return true;
    }
}

DebugOutcome session_debug(Session *session, bool at_start, const DebugScript *script)
{
    g_clear_pointer(&session->fall_through, fall_through_watch_free);
    session->debugged =
        (DebugTarget){.monitor = session->monitor, .program = session->program, .at_start = at_start};
    return debug_console(session->terminal, &session->debugged, script);
}

static bool debug(void *context, Program *program, const char *name, GError **error)
{
    Session *session = context;
    g_auto(ProgramFile) file = {.switches = monitor_machine(session->monitor)->state.cpu.switches};
    if (!program_file_adopt(&file, name, program, error) ||
        !program_file_install(&file, session->monitor, error))
        return false;
    ProgramFile *outer = session->program;
    session->program = &file;
    const DebugOutcome outcome = session_debug(session, true, NULL);
    session->program = outer;
    if (outcome == DEBUG_FAILED)
        return debug_fail(error, "a command of the debugger has failed");
    return outcome == DEBUG_DETACHED;
}

static Pdp8Stop run_with_warnings(Session *session)
{
    for (;;) {
        const Pdp8Stop stop = panel_run(session->terminal, session->limit);
        if (stop != PDP8_BREAKPOINT || !session->fall_through)
            return stop;
        g_autoptr(Diagnostics) warnings = diagnostics_new();
        fall_through_check(session->fall_through, warnings);
        g_autofree char *text = diagnostics_render(warnings, DIAGNOSTICS_PLAIN);
        if (warnings->len > 0)
            note(session, g_strchomp(text));
    }
}

static Pdp8Stop run(void *context)
{
    Session *session = context;
    if (session->debugged.debugger)
        return debug_target_run_handler(&session->debugged);
    Pdp8Stop stop = run_with_warnings(session);
    while (stop == PDP8_CANCELLED && terminal_take_escape(session->terminal)) {
        if (session_debug(session, false, NULL) != DEBUG_DETACHED)
            break;
        stop = panel_run(session->terminal, session->limit);
    }
    if (stop == PDP8_STUCK && awaits_control_c(session))
        return PDP8_CANCELLED;
    return stop;
}

static void commit(void *context)
{
    monitor_commit(context);
}

void session_add_machine_options(Session *session, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"mount", 'm', 0, G_OPTION_ARG_FILENAME_ARRAY, &session->mounts, "Mount an image or a folder",
         "DEV=PLACE"},
        {"scratch", 0, 0, G_OPTION_ARG_NONE, &session->scratch, "Discard what is written to images", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    terminal_add_options(context, &session->terminals);
    panel_add_options(context, &session->panel);
    capture_add_options(context, &session->capture);
    engine_add_options(context, &session->engine);
}

void session_add_options(Session *session, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"command", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, &session->lines,
         "Type a line; a final $ is ALTMODE, and ^C is control-C", "LINE"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    session_add_machine_options(session, context);
}

bool session_mount(Session *session, GError **error)
{
    monitor_set_scratch(session->monitor, session->scratch);
    for (char **mount = session->mounts; mount && *mount; mount++) {
        g_auto(GStrv) parts = parse_mount(*mount, error);
        if (!parts || !monitor_mount(session->monitor, parts[0], parts[1], error))
            return false;
    }
    return monitor_mount_defaults(session->monitor, ".", error);
}

static Monitor *make_monitor(Session *session)
{
    MonitorHost host = {
        .context = session,
        .print = print,
        .note = note,
        .diagnose = diagnose_on_stderr,
        .put = put,
        .put_elsewhere = put_elsewhere,
        .read_key = read_key,
        .take_control_c = take_control_c,
        .wants_capitals = wants_capitals,
        .edit_file = edit_file,
        .debug = debug,
        .run = run,
        .console_is_lost = console_is_lost,
        .read_input = read_input,
        .write_error = write_error,
        .widen_output = widen_output,
        .tells_time = true,
    };
    /* Only for a person, so that a script does the same whatever was typed before it. */
    const bool has_screen = terminal_is_interactive(session->terminal) && session->terminal->screen.is_tty;
    if (has_screen) {
        host.edit_line = edit_line;
        host.remember = remembered_line_keep;
        host.recall = remembered_line_recall;
    }
    Monitor *monitor = monitor_new(&host);
    monitor_set_screen(monitor, has_screen);
    return monitor;
}

/* Returns 0, or the exit status after saying what is wrong. */
static int session_open(Session *session)
{
    Terminal *terminal = terminal_new(session->lines);
    session->terminal = terminal;
    session->monitor = make_monitor(session);
    terminal_attach(terminal, monitor_machine(session->monitor), &session->engine);
    pdp8_on_absent_use(monitor_machine(session->monitor), warn_of_absent_use, session);
    terminal->control_c_cancels = true;
    terminal->ignores_overrun = session->program && program_file_silences(session->program, "printer-wait");
    terminal->before_wait = commit;
    terminal->context = session->monitor;
    g_autoptr(GError) error = NULL;
    if (!session_mount(session, &error) || !terminal_apply_options(terminal, &session->terminals, &error))
        return complain_of(error);
    if (terminal->ports[PDP8_CONSOLE])
        monitor_edit_plainly(session->monitor);
    if (!capture_start(&session->capture, terminal->m, &error))
        return complain_of(error);
    if (!panel_is_wanted(&session->panel))
        return 0;
    return panel_open_on_monitor(terminal, &session->panel, &session->engine, &session->capture,
                                 session->monitor, session->program);
}

int session_open_with_program(Session *session, ProgramFile *program, const char *path)
{
    session->program = program;
    const int status = program_file_open(program, path);
    if (status != 0)
        return status;
    return session_open(session);
}

int session_report_ending(const Session *session, Ending ending)
{
    if (session->terminal->is_cut_off)
        return EXIT_FAILED;
    const Pdp8 *machine = monitor_machine(session->monitor);
    const unsigned pc = pdp8_pc(machine);
    const int status = program_file_status(session->monitor);
    switch (ending) {
    case ENDING_HALT:
        return engine_report_halt(machine, status);
    case ENDING_LIMIT:
        return engine_report_limit(machine);
    case ENDING_STUCK:
        return complain(EXIT_FAILED, "the program is in an endless loop at %05o%s", pc,
                        pdp8_explain_wait(machine).text);
    case ENDING_CONTROL_C:
        return complain(EXIT_FAILED, "stopped by ^C at %05o", pc);
    default:
        return status;
    }
}

int session_finish(Session *session, int status)
{
    terminal_finish_line(session->terminal);
    terminal_release(session->terminal);
    return capture_finish(&session->capture, status);
}

void session_clear(Session *session)
{
    if (session->terminal)
        g_clear_pointer(&session->terminal->panel, panel_free);
    g_clear_pointer(&session->terminal, terminal_free);
    g_clear_pointer(&session->monitor, monitor_free);
    capture_clear(&session->capture);
    g_strfreev(session->mounts);
    g_strfreev(session->lines);
    terminal_options_clear(&session->terminals);
}

/* A person has seen each failure. Anybody else is told by the status, and may not be reading the console. */
static int converse(Session *session)
{
    monitor_converse(session->monitor);
    if (session->terminal->is_cut_off)
        return EXIT_FAILED;
    const char *failure = monitor_failure(session->monitor);
    if (!failure || terminal_is_interactive(session->terminal))
        return 0;
    terminal_finish_line(session->terminal);
    if (session->terminal->screen.is_tty)
        return EXIT_FAILED;
    return complain(EXIT_FAILED, "a command failed: %s", failure);
}

/* Runs the script, if there is one. After it come only the -c lines that it has not taken as answers. */
static int obey(Session *session, const char *script)
{
    Terminal *terminal = session->terminal;
    terminal->keys.ends_last_line = !terminal_is_interactive(terminal);
    if (!script)
        return converse(session);
    if (!monitor_script(session->monitor, script))
        return EXIT_FAILED;
    if (session->lines && keys_count(&terminal->keys) > 0)
        return converse(session);
    return 0;
}

int session_main(int argc, char **argv)
{
    g_auto(Session) session = SESSION_INIT;
    g_autoptr(GOptionContext) context = g_option_context_new("[SCRIPT]");
    g_option_context_set_summary(context, "An OS/8 session on the current folder. HELP lists its commands.");
    session_add_options(&session, context);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    if (argc > 2)
        return complain(EXIT_USAGE, "'%s' is not a subcommand, and there can be only one script (try --help)",
                        argv[1]);
    if (session.engine.absent.fields == FIELD_COUNT - 1)
        return complain(EXIT_USAGE, "OS/8 needs 8K of core; os8 run and os8 debug can do with 4K");
    const char *script = argc == 2 ? argv[1] : NULL;
    g_autoptr(GError) error = NULL;
    if (script && !check_is_script(script, &error))
        return complain_of(error);
    int status = session_open(&session);
    if (status == 0)
        status = obey(&session, script);
    return session_finish(&session, status);
}
