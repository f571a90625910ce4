/* The user's own text editor. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Waits for it to end. It takes over the terminal, which must be in its usual mode. */
bool editor_run(const char *path, GError **error);
