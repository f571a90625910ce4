/* The subcommands of os8. Each gets the arguments from its own name on, and returns the exit status. */
#pragma once

#include <glib.h>

enum { EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_LIMIT = 124 };

/* Prints "os8: MESSAGE" on standard error, with control characters made harmless, and returns `status`. */
int complain(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);
int complain_of(const GError *error); /* a G_OPTION_ERROR is wrong usage */

/* Takes the options out of the arguments. If they are wrong it says so and returns false. */
gboolean parse_options(GOptionContext *context, int *argc, char ***argv);

/* A list of the subcommands, for --help. */
char *describe_subcommands(void);

int session_main(int argc, char **argv);
int debug_main(int argc, char **argv);
int cc_main(int argc, char **argv);
int boot_main(int argc, char **argv);
int disk_main(int argc, char **argv);
int build_main(int argc, char **argv);
int run_main(int argc, char **argv);
