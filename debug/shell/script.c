/* Reading a script. cases.c runs one. */
#include "debug/shell/script.h"

#include <string.h>

#include "base/hostfile.h"
#include "base/text.h"
#include "debug/expressions/strings.h"
#include "debug/shell/shell.h"

enum { MOST_LINES = 1000000, MOST_FILES = 10000 };

/* A file that is being read, and those that have led to it. */
typedef struct Reader {
    const char *path;
    const struct Reader *outer;
} Reader;

ShellScript *script_new(void)
{
    ShellScript *script = g_new0(ShellScript, 1);
    script->lines = shell_lines_new();
    script->files = g_ptr_array_new_with_free_func(g_free);
    return script;
}

void script_free(ShellScript *script)
{
    g_array_unref(script->lines);
    g_ptr_array_unref(script->files);
    g_free(script);
}

static bool add_file(ShellScript *script, const Shell *shell, const Reader *reader, GError **error);

/* A script names others from its own folder, so that it works from anywhere. */
static bool add_sourced(ShellScript *script, const Shell *shell, const char *name, const Reader *outer,
                        GError **error)
{
    if (!*name)
        return debug_fail(error, "'source' takes the name of a script");
    const size_t quoted = expr_string_length(name);
    g_autofree char *unquoted = quoted && !name[quoted] ? g_strndup(name + 1, quoted - 2) : g_strdup(name);
    g_autofree char *folder = outer ? g_path_get_dirname(outer->path) : g_strdup(".");
    const bool is_as_it_stands = g_path_is_absolute(unquoted) || g_str_equal(folder, ".");
    g_autofree char *path = is_as_it_stands ? g_strdup(unquoted) : g_build_filename(folder, unquoted, NULL);
    return add_file(script, shell, &(Reader){path, outer}, error);
}

static bool add_line(ShellScript *script, const Shell *shell, const char *text, const Reader *reader,
                     unsigned number, GError **error)
{
    g_autofree char *rest = NULL;
    const char *name = shell_identify(shell, text, &rest);
    if (!name)
        return true;
    g_autofree char *place = reader ? g_strdup_printf("%s:%u", reader->path, number) : NULL;
    if (g_str_equal(name, "source"))
        return add_sourced(script, shell, rest, reader, error) || shell_fail_at(place, error);
    if (script->lines->len == MOST_LINES)
        return debug_fail(error, "a script may have at most %d commands", MOST_LINES);
    ShellLine line = {.place = g_steal_pointer(&place), .begins_case = g_str_equal(name, "test")};
    line.text = line.begins_case ? g_steal_pointer(&rest) : g_strdup(text);
    g_array_append_val(script->lines, line);
    script->cases += line.begins_case;
    script->is_a_test |= line.begins_case;
    return true;
}

static bool add_file(ShellScript *script, const Shell *shell, const Reader *reader, GError **error)
{
    unsigned depth = 0;
    for (const Reader *outer = reader->outer; outer; outer = outer->outer, depth++)
        if (hostfile_same(outer->path, reader->path))
            return debug_fail(error, "%s would include itself", reader->path);
    if (depth == SCRIPT_DEEPEST || script->files->len == MOST_FILES)
        return debug_fail(error, "a script may read at most %d files, to a depth of %d", MOST_FILES,
                          SCRIPT_DEEPEST);
    g_autoptr(GBytes) bytes = text_read(reader->path, error);
    if (!bytes)
        return false;
    g_ptr_array_add(script->files, g_strdup(reader->path));
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    char *rest = text->str;
    for (unsigned number = 1; rest; number++)
        if (!add_line(script, shell, text_cut_line(&rest), reader, number, error))
            return false;
    return true;
}

bool script_add_file(ShellScript *script, const Shell *shell, const char *path, GError **error)
{
    script->is_a_test = true;
    return add_file(script, shell, &(Reader){.path = path}, error);
}

bool script_add_line(ShellScript *script, const Shell *shell, const char *text, GError **error)
{
    return add_line(script, shell, text, NULL, 0, error);
}
