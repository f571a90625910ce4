#include "cli/session/editor.h"

#include "base/error.h"

static const char *chosen_editor(void)
{
    static const char *const variables[] = {"EDITOR", "VISUAL"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *editor = g_getenv(variables[i]);
        if (editor && *editor)
            return editor;
    }
    return "vi";
}

bool editor_run(const char *path, GError **error)
{
    /* The variable is a shell command, and the path never part of one. */
    const char *editor = chosen_editor();
    g_autofree char *command = g_strconcat(editor, " \"$1\"", NULL);
    const char *arguments[] = {"/bin/sh", "-c", command, "sh", path, NULL};
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL, NULL,
                      &status, error))
        return error_prefix(error, editor);
    if (!g_spawn_check_wait_status(status, error))
        return error_prefix(error, editor);
    return true;
}
