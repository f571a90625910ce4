/* os8 send: loads a program into a real machine down its console line, and then is its terminal. */
#include <unistd.h>

#include "base/hostfile.h"
#include "cli/commands.h"
#include "cli/program_file.h"
#include "cli/serial/console.h"
#include "cli/serial/options.h"
#include "cli/serial/serial.h"
#include "disks/builtin.h"
#include "program/papertape.h"
#include "serial/tape.h"
#include "toolchain/front_ends.h"
#include "toolchain/identify.h"

enum { LONGEST_PAUSE = 10000 }; /* in milliseconds */

static GBytes *make_loader_tape(void)
{
    g_autoptr(GBytes) text = builtin_file("binldr.pa");
    const Source source = {.name = "binldr.pa", .text = text};
    g_autoptr(SourceSearch) search = source_search_new(NULL, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    const Source *const sources[] = {&source};
    const BuildRequest request = {search, sources, 1, .diagnostics = diagnostics};
    g_autoptr(Program) loader = front_end_pal8.build(&request, NULL);
    const bool is_built = loader && program_make_core(loader, NULL);
    g_assert(is_built);
    return rim_write(loader->core, NULL);
}

/* A tape may be for another loader than ours, or load itself, so it goes as it is unless it must be started.
 */
static GBytes *make_program_tape(const ProgramFile *file, bool with_loader, GError **error)
{
    const CoreImage *core = file->program->core;
    const bool is_changed = file->part_text || file->start_text || core->start != CORE_DEFAULT_START;
    if (!with_loader && !is_changed && identify_path(file->path) == FILE_TAPE)
        return hostfile_read(file->path, error);
    g_autoptr(GError) clash = NULL;
    if (!tape_check_spares_loader(core, &clash)) {
        if (with_loader) {
            error_set(error, clash->code, "%s: %s", file->path, clash->message);
            return NULL;
        }
        complain(0, "%s: warning: %s", file->path, clash->message);
    }
    return program_has_start(file->program) ? tape_that_starts(core) : bin_write(core);
}

static void show_switches(unsigned word)
{
    (void)fprintf(stderr, "%04o ", word);
    for (unsigned bit = WORD_BITS; bit-- > 0;)
        (void)fprintf(stderr, "%s%c", bit % 3 == 2 ? " " : "", word >> bit & 1 ? '1' : '0');
}

static void show_load_address(unsigned step, unsigned address)
{
    (void)fprintf(stderr, "%u. Set the switches to ", step);
    show_switches(address);
    (void)fputs(" and press ADDR LOAD.\n", stderr);
}

static void show_steps(void)
{
    (void)fputs(
        "If the RIM loader is still in core, do only steps 1, 4 and 5.\n"
        "1. Halt the machine. Set the switches to 0000 and press EXTD ADDR LOAD, if it has that key.\n",
        stderr);
    show_load_address(2, RIM_LOADER_ORIGIN);
    (void)fputs("3. Set the switches to each of these words in turn, and lift DEP.\n", stderr);
    for (unsigned i = 0; i < RIM_LOADER_WORDS; i++) {
        (void)fprintf(stderr, "      at %04o:  ", RIM_LOADER_ORIGIN + i);
        show_switches(rim_loader[i]);
        (void)fputc('\n', stderr);
    }
    show_load_address(4, RIM_LOADER_ORIGIN);
    (void)fputs("5. Raise HALT, and press CLEAR and then CONT; on an older machine, press START.\n", stderr);
}

static void await_operator(void)
{
    if (!isatty(STDIN_FILENO))
        return;
    (void)fputs("Press Return when the machine is running. ", stderr);
    char key = 0;
    while (key != '\n' && key != '\r' && read(STDIN_FILENO, &key, 1) == 1)
        continue;
}

static bool load(RemoteConsole *console, const ProgramFile *file, bool with_loader, GError **error)
{
    g_autoptr(GBytes) tape = make_program_tape(file, with_loader, error);
    if (!tape)
        return false;
    console->line = serial_device_open(console->port, console->format, error);
    if (console->line < 0)
        return false;
    if (with_loader) {
        g_autoptr(GBytes) loader = make_loader_tape();
        show_steps();
        await_operator();
        if (!remote_send_tape(console, "the BIN loader", loader, error))
            return false;
    }
    if (!remote_send_tape(console, file->path, tape, error))
        return false;
    if (!program_has_start(file->program))
        (void)fputs(
            "The program names no start, and has no word at 00200. If the loader has halted with 0 in "
            "the AC,\nstart it at its own address.\n",
            stderr);
    else if (!with_loader)
        (void)fprintf(stderr, "If the loader has halted with 0 in the AC, start the program at %05o.\n",
                      file->program->core->start);
    return true;
}

int send_main(int argc, char **argv)
{
    g_auto(ProgramFile) file = {.bare = true};
    g_auto(CableOptions) cable = {0};
    gboolean with_loader = false;
    g_autofree char *pause_text = NULL;
    const GOptionEntry entries[] = {
        {"loader", 0, 0, G_OPTION_ARG_NONE, &with_loader,
         "First send a BIN loader to the RIM loader, and show how to toggle that in", NULL},
        {"pause", 0, 0, G_OPTION_ARG_STRING, &pause_text, "Wait so many milliseconds after each byte", "MS"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("PROGRAM --port DEVICE");
    g_option_context_set_summary(context,
                                 "Sends a program to the BIN loader of a real PDP-8, and stays as its\n"
                                 "terminal until ^E is typed.");
    cable_add_options(context, &cable);
    g_option_context_add_main_entries(context, entries, NULL);
    program_file_add_reading_options(&file, context);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    if (argc != 2)
        return complain(EXIT_USAGE, "name one program to send (try --help)");

    g_autoptr(GError) error = NULL;
    RemoteConsole console = {.port = cable.port, .screen.is_tty = isatty(STDOUT_FILENO)};
    guint64 pause = 0;
    if (!cable_parse_format(&cable, &console.format, &error) ||
        !parse_number("--pause", pause_text, 10, LONGEST_PAUSE, &pause, &error))
        return complain_of(error);
    console.pause = pause * 1000;
    const int status = program_file_open(&file, argv[1]);
    if (status != 0)
        return status;
    if (!load(&console, &file, with_loader, &error))
        return complain_of(error);
    if (isatty(STDIN_FILENO))
        (void)fputs("This is now the machine's terminal; control-E ends it.\n", stderr);
    remote_converse(&console);
    if (console.has_hung_up)
        complain(0, "%s: the line has hung up", console.port);
    close(console.line);
    return 0;
}
