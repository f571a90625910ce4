/* A script as a list of lines, with each file that it names by `source` in its place. */
#pragma once

#include "debug/shell/command.h"

enum { SCRIPT_DEEPEST = 32 }; /* of those that read or run one another */

typedef struct {
    GArray *lines;    /* of ShellLine */
    GPtrArray *files; /* the path of each that has been read */
    unsigned cases;
    bool is_a_test; /* it has a case, or a file from script_add_file; so its runs have a limit */
} ShellScript;

ShellScript *script_new(void);
void script_free(ShellScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ShellScript, script_free)

bool script_add_file(ShellScript *script, const Shell *shell, const char *path, GError **error);
bool script_add_line(ShellScript *script, const Shell *shell, const char *text, GError **error);

/* Stops at the first command that fails. In a test case, that ends only the case, and the report is TAP. */
bool script_run(const ShellScript *script, Shell *shell, GError **error);
