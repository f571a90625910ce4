/* GNU readline at the session's prompts: editing, history across runs, and completion. */
#pragma once

#include "cli/session.h"

/* As MonitorHost.edit_line. */
LineEnd line_editor_read(Session *session, const char *prompt, GString *line);
