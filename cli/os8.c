/* os8: chooses a subcommand. Without one it is the native OS/8 session. */
#include "cli/commands.h"

#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/suggest.h"
#include "os8fs/spelling.h"

typedef struct {
    const char *name;
    int (*main)(int argc, char **argv);
    const char *purpose;
} Subcommand;

static const Subcommand subcommands[] = {
    {"run", run_main, "run one program"},
    {"debug", debug_main, "debug one program"},
    {"cc", cc_main, "compile C"},
    {"disk", disk_main, "list, get, put and check files on an image"},
    {"build", build_main, "make an image by script"},
    {"boot", boot_main, "boot a real system from an image"},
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
    gboolean version = FALSE;
    const GOptionEntry entries[] = {{"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL},
                                    G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, argc, argv, &error)) {
        g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
        complain(EXIT_USAGE, "%s (try --help)", error->message);
        suggest_option(*argv, help);
        return FALSE;
    }
    if (version) {
        puts("os8 " PAGE8_VERSION);
        exit(0);
    }
    return TRUE;
}

/* The subcommand that a first argument is a slip for, unless it names a script. */
static const char *subcommand_near(const char *word)
{
    const char *names[G_N_ELEMENTS(subcommands) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++)
        names[i] = subcommands[i].name;
    g_autofree char *script = g_strconcat(word, ".bi", NULL);
    const bool is_script = g_file_test(word, G_FILE_TEST_EXISTS) || g_file_test(script, G_FILE_TEST_EXISTS);
    return *word == '-' || is_script ? NULL : spelling_nearest(word, names);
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
    const char *meant = argc > 1 ? subcommand_near(argv[1]) : NULL;
    if (meant)
        return complain(EXIT_USAGE, "there is no subcommand or script '%s'; did you mean 'os8 %s'?", argv[1],
                        meant);
    return session_main(argc, argv);
}
