/* What the operator of a real machine would do by hand. */
#include <readline/readline.h>
#include <stdlib.h>

#include "cli/boot.h"
#include "cli/commands.h"

typedef enum { ASK_AGAIN, GO_ON, LEAVE } Next;

static const char help[] = "  mount DEV FILE   put a file in RK0-3, DT0-7, TD0-1, RX0-1, PTR, PTP or LPT\n"
                           "  mount            list the images\n"
                           "  dismount DEV     take it out\n"
                           "  switches [NNNN]  show or set the switch register\n"
                           "  start ADDRESS    clear the machine, and run from there\n"
                           "  boot             boot again\n"
                           "  send             type ^E at the program\n"
                           "  continue         go on; an empty line does too\n"
                           "  quit             leave";

static Next mount(Boot *boot, const char *argument, bool with_file)
{
    g_auto(GStrv) parts = g_regex_split_simple("^([^\\s=]*)[\\s=]*", argument, G_REGEX_RAW, 0);
    g_autoptr(GError) error = NULL;
    if (!*argument)
        drives_list(&boot->drives, stdout);
    else if (with_file && !*parts[2])
        complain(0, "mount takes a device and a file");
    else if (!drives_mount(&boot->drives, parts[1], with_file ? parts[2] : NULL, &error))
        complain(0, "%s", error->message);
    return ASK_AGAIN;
}

static Next set_switches(Boot *boot, const char *argument)
{
    guint64 switches = boot->m->state.cpu.switches;
    if (parse_number("switches", *argument ? argument : NULL, 8, 07777, &switches))
        printf("switches %04o\n", (unsigned)switches);
    pdp8_set_switches(boot->m, switches);
    return ASK_AGAIN;
}

static Next start(Boot *boot, const char *argument)
{
    guint64 address = 0;
    if (!parse_number("start", argument, 8, 077777, &address))
        return ASK_AGAIN;
    pdp8_clear(boot->m);
    pdp8_start_at(boot->m, address);
    return GO_ON;
}

/* Any beginning of a word will do, and the first that fits is meant. */
static Next obey(Boot *boot, char *line)
{
    size_t length = strcspn(line, " \t");
    g_autofree char *word = g_ascii_strdown(line, (gssize)length);
    const char *argument = g_strchug(line + length);
    if (g_str_has_prefix("continue", word))
        return GO_ON;
    if (g_str_has_prefix("quit", word) || g_str_has_prefix("exit", word))
        return LEAVE;
    if (g_str_has_prefix("mount", word) || g_str_has_prefix("dismount", word))
        return mount(boot, argument, *word == 'm');
    if (g_str_has_prefix("switches", word))
        return set_switches(boot, argument);
    if (g_str_has_prefix("start", word))
        return start(boot, argument);
    if (g_str_has_prefix("send", word)) {
        pdp8_type(boot->m, PDP8_CONSOLE, 0200 | CONTROL('E'));
        return GO_ON;
    }
    if (g_str_has_prefix("boot", word)) {
        pdp8_boot(boot->m, boot->system_drive);
        return GO_ON;
    }
    puts(help);
    return ASK_AGAIN;
}

bool boot_prompt(Boot *boot)
{
    Next next = ASK_AGAIN;
    drives_flush(&boot->drives);
    terminal_finish_line(boot->terminal);
    terminal_release(boot->terminal);
    printf("Stopped at %05o. Type help, continue or quit.\n", pdp8_pc(boot->m));
    while (next == ASK_AGAIN) {
        g_autofree char *line = readline("os8> ");
        next = line ? obey(boot, g_strstrip(line)) : LEAVE;
    }
    return next == GO_ON;
}
