/* The options that a Makefile gives to GCC or Clang, as os8 cc takes them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    gboolean debug;
    gboolean optimise;
    gboolean quiet;
    bool warnings_are_errors;
} GccOptions;

/* Takes them out of the arguments, and leaves any other. Fails with a G_OPTION_ERROR at one that asks for
 * what the compiler cannot do. */
bool gcc_options_take(GccOptions *options, int *argc, char **argv, GError **error);
