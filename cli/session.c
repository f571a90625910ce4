/* os8 without a subcommand. */
#include "cli/commands.h"

int session_main(int argc, char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autofree char *others = describe_subcommands();
    g_option_context_set_description(context, others);
    if (!parse_options(context, &argc, &argv))
        return EXIT_USAGE;
    return complain(EXIT_USAGE, "name a subcommand (try --help)");
}
