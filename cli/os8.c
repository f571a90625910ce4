/* os8: chooses a subcommand. Without one it is the native OS/8 session. */
#include "cli/commands.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    int (*main)(int argc, char **argv);
    const char *purpose;
} Subcommand;

static int version_main(int argc G_GNUC_UNUSED, char **argv G_GNUC_UNUSED)
{
    puts("os8 " PAGE8_VERSION);
    return 0;
}

static const Subcommand subcommands[] = {
    {"run", run_main, "run one program"},
    {"debug", debug_main, "debug one program"},
    {"cc", cc_main, "compile C"},
    {"--version", version_main, "print the version"},
};

char *describe_subcommands(void)
{
    GString *text = g_string_new("Other uses:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++)
        g_string_append_printf(text, "  os8 %-12s%s\n", subcommands[i].name, subcommands[i].purpose);
    return g_string_free(text, FALSE);
}

int complain(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (char *c = message; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n')
            *c = '?';
    fflush(stdout);
    fprintf(stderr, "os8: %s\n", message);
    return status;
}

int complain_of(const GError *error)
{
    return complain(error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILED, "%s", error->message);
}

gboolean parse_options(GOptionContext *context, int *argc, char ***argv)
{
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse(context, argc, argv, &error))
        return TRUE;
    complain(EXIT_USAGE, "%s (try --help)", error->message);
    return FALSE;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0) {
            g_autofree char *name = g_strconcat("os8 ", argv[1], NULL);
            g_set_prgname(name);
            return subcommands[i].main(argc - 1, argv + 1);
        }
    return session_main(argc, argv);
}
