/* os8 debug: one program under the debugger. */
#include <unistd.h>

#include "cli/commands.h"
#include "cli/session/adapter.h"
#include "toolchain/front_ends.h"

static int debug_program(Session *session, const DebugScript *script)
{
    g_autoptr(GError) error = NULL;
    if (!program_file_install(session->program, session->monitor, &error))
        return complain_of(error);
    const DebugOutcome outcome = session_debug(session, true, script);
    if (outcome != DEBUG_DETACHED)
        return outcome == DEBUG_FAILED ? EXIT_FAILED : 0;
    const Ending ending = monitor_go(session->monitor);
    terminal_finish_line(session->terminal);
    return session_report_ending(session, ending);
}

static void clear_part(void *element)
{
    DebugScriptPart *part = element;
    g_free(part->text);
}

static gboolean add_part(const char *option, const char *value, void *parts, GError **error G_GNUC_UNUSED)
{
    const bool is_file = g_str_equal(option, "-x") || g_str_equal(option, "--script");
    g_array_append_vals(parts, &(DebugScriptPart){is_file, g_strdup(value)}, 1);
    return TRUE;
}

static bool has_file(const GArray *parts)
{
    FOR_EACH (const DebugScriptPart, part, parts)
        if (part->is_file)
            return true;
    return false;
}

/* After `*.pa -x mark.t`, the verdict on the first program would pass for one on them all. */
static const char *find_second_program(char *const *words)
{
    for (unsigned i = 1; words[0] && words[i]; i++)
        if (toolchain_is_program(words[i]) && front_end_for(words[i]) == front_end_for(words[0]))
            return words[i];
    return NULL;
}

int debug_main(int argc, char **argv)
{
    g_auto(Session) session = SESSION_INIT;
    g_auto(ProgramFile) program = {.is_for_debugger = true};
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(DebugScriptPart));
    g_array_set_clear_func(parts, clear_part);
    g_autofree char *limit = NULL;
    g_autofree char *coverage = NULL;
    gboolean dap = false;
    const GOptionEntry entries[] = {
        {"command", 'c', G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_part,
         "Obey this, and exit after the last", "COMMAND"},
        {"script", 'x', G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_part,
         "The same for the commands in a file", "SCRIPT"},
        {"limit", 0, 0, G_OPTION_ARG_STRING, &limit, "Fail a run or a test case that takes so many",
         "INSTRUCTIONS"},
        {"coverage", 0, 0, G_OPTION_ARG_FILENAME, &coverage, "Write which lines have run, in lcov's format",
         "FILE"},
        {"dap", 0, 0, G_OPTION_ARG_NONE, &dap, "Speak the Debug Adapter Protocol, for an editor", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("PROGRAM [ARGUMENT]...");
    g_option_context_set_summary(context, "Debugs a program by its source lines. 'help' lists the commands.");
    g_option_context_set_main_group(context, g_option_group_new(NULL, NULL, NULL, parts, NULL));
    g_option_context_add_main_entries(context, entries, NULL);
    program_file_add_options(&program, context);
    session_add_machine_options(&session, context);
    char *const *after_options = program_file_end_options(&argc, argv);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    const char *path = program_file_take_words(&program, argv + 1, after_options);
    if (!path && !dap)
        return complain(EXIT_USAGE, "name one program to debug (try --help)");
    if (dap)
        return debug_adapter(&session, &program, path);
    const char *second = parts->len > 0 ? find_second_program(argv + 1) : NULL;
    if (second)
        return complain(EXIT_USAGE,
                        "a script tests one program at a time; if %s is an argument for %s, put -- before it",
                        second, path);

    guint64 instructions = PDP8_NEVER;
    g_autoptr(GError) error = NULL;
    if (!parse_number("--limit", limit, 10, PDP8_NEVER - 1, &instructions, &error))
        return complain_of(error);
    if (has_file(parts) && isatty(STDIN_FILENO)) /* so that a script does the same with nobody there */
        session.lines = g_new0(char *, 1);
    const int status = session_open_with_program(&session, &program, path);
    if (status != 0)
        return status;
    const DebugScript script = {parts, instructions, coverage};
    return session_finish(&session, debug_program(&session, &script));
}
