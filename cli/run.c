/* os8 run: one program, with the monitor or on a bare machine. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/commands.h"
#include "cli/session.h"

typedef struct {
    gboolean bare, stats;
    char *start, *switches, *limit;
} RunOptions;

static void run_options_clear(RunOptions *options)
{
    g_free(options->start);
    g_free(options->switches);
    g_free(options->limit);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunOptions, run_options_clear)

static void add_options(RunOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"bare", 0, 0, G_OPTION_ARG_NONE, &options->bare, "Load into zeroed core, with no monitor", NULL},
        {"start", 0, 0, G_OPTION_ARG_STRING, &options->start, "Start at this octal address", "ADDRESS"},
        {"switches", 0, 0, G_OPTION_ARG_STRING, &options->switches, "Set the switch register, in octal",
         "NNNN"},
        {"limit", 0, 0, G_OPTION_ARG_STRING, &options->limit, "Stop with status 124 after so many",
         "INSTRUCTIONS"},
        {"stats", 0, 0, G_OPTION_ARG_NONE, &options->stats, "Report the instructions and the time", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

/* Leaves `number` alone if the option was not given. */
static bool parse_number(const char *option, const char *text, unsigned radix, guint64 most, guint64 *number)
{
    if (!text || g_ascii_string_to_unsigned(text, radix, 0, most, number, NULL))
        return true;
    if (radix == 8)
        complain(EXIT_USAGE, "%s takes an octal number up to %o, not '%s'", option, (unsigned)most, text);
    else
        complain(EXIT_USAGE, "%s takes a decimal number, not '%s'", option, text);
    return false;
}

static int report_ending(const Pdp8 *machine, Ending ending)
{
    unsigned pc = pdp8_pc(machine), ac = machine->state.cpu.ac;
    switch (ending) {
    case ENDING_HALT:
        return complain(0, "halted at %05o, AC %04o", (pc & 070000) | ((pc - 1) & 07777), ac);
    case ENDING_LIMIT:
        return complain(EXIT_LIMIT, "stopped by the limit at %05o, AC %04o", pc, ac);
    case ENDING_STUCK:
        return complain(EXIT_FAILED, "the program is in an endless loop at %05o", pc);
    case ENDING_CONTROL_C:
        return complain(EXIT_FAILED, "stopped by ^C at %05o", pc);
    default:
        return 0;
    }
}

static int run_image(Session *session, const RunOptions *options, const CoreImage *image, const char *path)
{
    Monitor *m = session->monitor;
    const Pdp8 *machine = monitor_machine(m);
    g_autoptr(GError) error = NULL;
    if (!monitor_load(m, image, options->bare, &error))
        return complain(EXIT_FAILED, "%s: %s", path, error->message);
    Ending ending = monitor_go(m);
    if (session->terminal->screen.is_tty)
        terminal_finish_line(session->terminal);
    int status = report_ending(machine, ending);
    if (options->stats)
        complain(0, "%" PRIu64 " instructions, %.6f s of a PDP-8/e's time", machine->state.instructions,
                 (double)machine->state.time / PDP8_SECOND);
    terminal_release(session->terminal);
    if (ferror(stdout))
        return complain(EXIT_FAILED, "standard output cannot be written");
    return status == 0 && monitor_failure(m) ? EXIT_FAILED : status;
}

int run_main(int argc, char **argv)
{
    g_auto(Session) session = SESSION_INIT;
    g_auto(RunOptions) options = {0};
    g_autoptr(GOptionContext) context = g_option_context_new("PROGRAM");
    g_option_context_set_summary(context, "Runs a program until it returns to the monitor or halts.");
    add_options(&options, context);
    session_add_options(&session, context);
    guint64 start = 0, switches = 0, limit = PDP8_NEVER;
    if (!parse_options(context, &argc, &argv) || !parse_number("--start", options.start, 8, 077777, &start) ||
        !parse_number("--switches", options.switches, 8, 07777, &switches) ||
        !parse_number("--limit", options.limit, 10, PDP8_NEVER, &limit))
        return EXIT_USAGE;
    if (argc != 2)
        return complain(EXIT_USAGE, "name one program to run (try --help)");

    g_autofree CoreImage *image = core_image_new();
    if (!program_load(image, argv[1]))
        return EXIT_FAILED;
    if (options.start)
        image->start = start;
    if (!options.bare && monitor_is_overlaid_by(image))
        return complain(EXIT_FAILED, "%s: it has words in page 07600 or 17600, where OS/8 lives; use --bare",
                        argv[1]);
    session.limit =
        (Pdp8Limit){.instructions = limit, .time = PDP8_NEVER, .through_waits = options.limit != NULL};
    int status = session_open(&session);
    pdp8_set_switches(monitor_machine(session.monitor), switches);
    return status ? status : run_image(&session, &options, image, argv[1]);
}
