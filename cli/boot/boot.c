/* os8 boot: the real OS/8, or any other system, on emulated controllers. */
#include "cli/boot/boot.h"

#include "base/system.h"
#include "cli/boot/bootstrap.h"
#include "cli/commands.h"
#include "cli/panel/panel.h"
#include "cli/terminal/absent.h"
#include "cli/terminal/capitals.h"
#include "cli/terminal/options.h"
#include "emu/cpu/tsc8.h"
#include "os8fs/image/systems.h"

typedef struct {
    GStrv mounts;
    GStrv lines;
    char *switches;
    gboolean scratch;
    PanelOptions panel;
    Capture capture;
    Counting counting;
    EngineOptions engine;
    TerminalOptions terminals;
} BootOptions;

static void boot_options_clear(BootOptions *options)
{
    g_strfreev(options->mounts);
    g_strfreev(options->lines);
    terminal_options_clear(&options->terminals);
    g_free(options->switches);
    capture_clear(&options->capture);
    counting_clear(&options->counting);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BootOptions, boot_options_clear)

static void boot_clear(Boot *boot)
{
    if (boot->terminal)
        g_clear_pointer(&boot->terminal->panel, panel_free);
    g_clear_pointer(&boot->terminal, terminal_free);
    drives_clear(&boot->drives);
    g_clear_pointer(&boot->m, pdp8_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Boot, boot_clear)

static void output(void *context, Pdp8Port port, uint8_t byte)
{
    Boot *boot = context;
    if (boot->drives.backlog.size > 0)
        drives_settle(&boot->drives);
    if (port == PDP8_PUNCH || port == PDP8_PRINTER)
        drives_put(&boot->drives, port, byte);
    else
        terminal_put(boot->terminal, port, byte);
}

static int read_tape(void *context)
{
    return drives_read_tape(&((Boot *)context)->drives);
}

static void read_medium(void *context, Pdp8Drive drive, size_t offset, void *bytes, size_t size)
{
    drives_read(&((Boot *)context)->drives, drive, offset, bytes, size);
}

static bool write_medium(void *context, Pdp8Drive drive, size_t offset, const void *bytes, size_t size)
{
    return drives_write(&((Boot *)context)->drives, drive, offset, bytes, size);
}

static void flush_files(void *context)
{
    drives_flush(&((Boot *)context)->drives);
}

static void check_images(void *context)
{
    Boot *boot = context;
    drives_check_images(&boot->drives);
    drives_report_locks(&boot->drives);
}

/* Only OS/8's monitor is known by its code, and not under time sharing, where a user's job does not wait for
 * its own keys. The latch shows that such a job has run. Elsewhere, any dot has to pass for a monitor's. */
static bool is_at_monitor(const Boot *boot)
{
    if (boot->terminal->screen.prompt != '.')
        return false;
    const bool has_users = boot->m->state.devices.tsc8.latch != 0;
    return !boot->is_os8 || has_users || is_in_keyboard_monitor(boot->m);
}

static bool wants_capitals(void *context)
{
    const Boot *boot = context;
    return is_at_monitor(boot) || is_in_command_decoder(boot->m);
}

static void add_options(BootOptions *options, GOptionContext *context)
{
    /* GLib keeps the pointer, so the text is interned. */
    g_autofree char *names = drives_list_names("or");
    g_autofree char *mount_help = g_strconcat("Put a file in ", names, NULL);
    const GOptionEntry entries[] = {
        {"mount", 'm', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->mounts, g_intern_string(mount_help),
         "DEV=FILE"},
        {"command", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->lines,
         "Type a line; a final $ is ALTMODE, and ^C is control-C", "LINE"},
        {"scratch", 0, 0, G_OPTION_ARG_NONE, &options->scratch, "Discard what is written to images", NULL},
        {"switches", 0, 0, G_OPTION_ARG_STRING, &options->switches, "Set the switch register, in octal",
         "NNNN"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_set_summary(
        context, "Boots the system on an image. ^E stops it, to debug, change media or leave.");
    g_option_context_add_main_entries(context, entries, NULL);
    counting_add_options(context, &options->counting);
    terminal_add_options(context, &options->terminals);
    panel_add_options(context, &options->panel);
    capture_add_options(context, &options->capture);
    engine_add_options(context, &options->engine);
}

/* This and the functions after it return 0, or the exit status after saying what is wrong. */
static int mount(Boot *boot, const char *option)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) parts = parse_mount(option, &error);
    const Image *system = drives_system_image(&boot->drives);
    if (!parts || !drives_mount(&boot->drives, parts[0], parts[1], &error))
        return complain_of(error);
    if (drives_system_image(&boot->drives) != system)
        return complain(EXIT_USAGE, "-m %s: that drive holds the image to boot", option);
    return 0;
}

static int add_devices(Boot *boot, const BootOptions *options)
{
    for (char **option = options->mounts; option && *option; option++) {
        const int status = mount(boot, *option);
        if (status != 0)
            return status;
    }
    g_autoptr(GError) error = NULL;
    return terminal_apply_options(boot->terminal, &options->terminals, &error) ? 0 : complain_of(error);
}

static void warn_of_absent_use(void *context, const Pdp8AbsentUse *use)
{
    const Boot *boot = context;
    g_autofree char *text = absent_describe_use(boot->m, use, NULL);
    terminal_remark(boot->terminal, "%s", text);
}

/* The pack's OS/8 runs all the same. */
static void check_for_tsc8(const Boot *boot)
{
    const bool is_etos = image_system(drives_system_image(&boot->drives)) == SYSTEM_ETOS;
    if (is_etos && !pdp8_is_fitted(boot->m, &tsc8_device))
        complain(0, "warning: a terminal has taken code 36 from the TSC8-75, without which ETOS hangs");
}

static int set_up(Boot *boot, const BootOptions *options, const char *path)
{
    g_autoptr(GError) error = NULL;
    boot->m = pdp8_new(&(Pdp8Host){.context = boot,
                                   .output = output,
                                   .read_tape = read_tape,
                                   .read_medium = read_medium,
                                   .write_medium = write_medium});
    if (!boot->m)
        return complain(EXIT_FAILED, "out of memory");
    boot->m->memory_file = system_memory_file;
    boot->terminal = terminal_new(options->lines);
    boot->terminal->context = boot;
    boot->terminal->keys.ends_last_line = !terminal_is_interactive(boot->terminal);
    boot->terminal->before_wait = check_images;
    boot->terminal->on_flush = flush_files;
    boot->terminal->wants_capitals = wants_capitals;
    /* A system has others' programs, some of which count on a time-sharing monitor to wait for them. */
    boot->terminal->ignores_overrun = !options->terminals.baud;
    terminal_attach(boot->terminal, boot->m, &options->engine);
    drives_init(&boot->drives, boot->terminal, options->scratch);
    pdp8_on_absent_use(boot->m, warn_of_absent_use, boot);
    if (!drives_mount_system(&boot->drives, path, &error))
        return complain_of(error);
    const ImageSystem system = image_system(drives_system_image(&boot->drives));
    boot->is_os8 = image_system_has_directory(system);
    boot->terminal->capitals = image_system_needs_capitals(system);
    const int status = add_devices(boot, options);
    if (status != 0)
        return status;
    /* So that a handler of an empty drive reports an error, and does not hang. */
    pdp8_fit_for_system(boot->m);
    check_for_tsc8(boot);
    bootstrap_load(&boot->drives);
    return 0;
}

/* A bootstrap waits in a loop that polls nothing, until its disk overwrites that. */
static int report_endless_loop(const Pdp8 *m)
{
    const Pdp8Explanation explanation = pdp8_explain_wait(m);
    return complain(EXIT_FAILED, "the machine is in a loop at %05o that no key or device can end%s",
                    pdp8_pc(m),
                    explanation.text[0] ? explanation.text : "; does it need a drive that is empty?");
}

static int report_stop(const Boot *boot, Pdp8Stop stop)
{
    switch (stop) {
    case PDP8_HALTED: /* a failure only if there was more to type */
        return engine_report_halt(boot->m, keys_count(&boot->terminal->keys) > 0 ? EXIT_FAILED : 0);
    case PDP8_STUCK:
        return report_endless_loop(boot->m);
    case PDP8_LIMIT:
        return engine_report_limit(boot->m);
    default:
        return 0;
    }
}

/* Runs the machine. Whenever it stops, a person at the keyboard gets the debugger's prompt. */
static int operate(Boot *boot)
{
    for (;;) {
        Pdp8Stop stop = panel_run(boot->terminal, boot->limit);
        if (boot->terminal->is_cut_off)
            return EXIT_FAILED;
        terminal_finish_line(boot->terminal);
        drives_report_locks(&boot->drives);
        int status = report_stop(boot, stop);
        terminal_take_escape(boot->terminal);
        if (!terminal_has_keyboard(boot->terminal) || stop == PDP8_WAITING || stop == PDP8_LIMIT)
            return status;
        if (!boot_prompt(boot))
            return 0;
    }
}

int boot_main(int argc, char **argv)
{
    g_auto(BootOptions) options = {0};
    g_autoptr(GOptionContext) context = g_option_context_new("IMAGE");
    add_options(&options, context);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    g_auto(Boot) boot = {0};
    guint64 switches = 0;
    if (!parse_number("--switches", options.switches, 8, WORD_MASK, &switches, &error))
        return complain_of(error);
    if (!counting_limit(&options.counting, &boot.limit, &error))
        return complain_of(error);
    if (argc != 2)
        return complain(EXIT_USAGE, "name one image to boot (try --help)");

    int status = set_up(&boot, &options, argv[1]);
    if (status)
        return status;
    pdp8_set_switches(boot.m, switches);
    if (!capture_start(&options.capture, boot.m, &error))
        return complain_of(error);
    if (panel_is_wanted(&options.panel) &&
        panel_open(boot.terminal, &options.panel, &options.engine, &options.capture) != 0)
        return EXIT_FAILED;
    status = operate(&boot);
    counting_report(&options.counting, boot.m);
    drives_check_images(&boot.drives);
    terminal_release(boot.terminal);
    status = capture_finish(&options.capture, status);
    if (status == 0 && boot.drives.lost_data)
        return EXIT_FAILED;
    return status;
}
