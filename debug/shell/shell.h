/* The debugger's command language: gdb's words, and their short forms. What it has to say goes to the
 * debugger's host. */
#pragma once

#include "debug/shell/command.h"

Shell *shell_new(Debugger *debugger);
void shell_free(Shell *shell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shell, shell_free)

bool shell_execute(Shell *shell, const char *line, GError **error);
bool shell_execute_line(Shell *shell, const ShellLine *line, GError **error); /* an error names its place */
/* No command that was kept for later begins once nobody can see what it prints. */
bool shell_check_output(const Shell *shell, GError **error);
/* Call this after the last line. It fails if `commands` has had no `end`. */
bool shell_end_input(Shell *shell, GError **error);
/* The whole name of the line's command, and a copy of what follows it. The name is "" if there is no such
 * command, and NULL if the line is blank or a comment. */
const char *shell_identify(const Shell *shell, const char *line, char **rest);

/* The strings that begin with `prefix`, among the commands or among the program's names. */
GPtrArray *shell_complete_command(const Shell *shell, const char *prefix);
GPtrArray *shell_complete_name(const Shell *shell, const char *prefix);
