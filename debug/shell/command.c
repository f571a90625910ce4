#include "debug/shell/command.h"

#include <string.h>

#include "debug/expressions/expression.h"
#include "debug/expressions/format.h"
#include "debug/expressions/strings.h"

ExprScope shell_scope(const Shell *shell)
{
    return expr_scope_of_frame(shell->debuggee, shell->debugger->selected_frame);
}

char *shell_cut(char *text, char *separator, size_t length)
{
    *separator = '\0';
    g_strchomp(text);
    return g_strstrip(separator + length);
}

char *shell_split(char *text, const char *separators)
{
    char *found = strpbrk(text, separators);
    return found ? shell_cut(text, found, 1) : NULL;
}

char *shell_find_word(char *text, const char *word)
{
    const size_t length = strlen(word);
    while (*text) {
        const bool matches = g_ascii_strncasecmp(text, word, length) == 0;
        if (matches && (!text[length] || strchr(SHELL_BLANKS "(", text[length])))
            return text;
        text += expr_span_to(text, SHELL_BLANKS);
        text += strspn(text, SHELL_BLANKS);
    }
    return NULL;
}

void shell_print_value(const Shell *shell, const char *name, const ExprValue *value)
{
    const ExprScope scope = shell_scope(shell);
    g_autofree char *text = expr_format(&scope, value);
    debugger_print(shell->debugger, "%s = %s\n", name, text);
}

/* What is out of scope is passed over. */
void shell_print_displays(const Shell *shell)
{
    const ExprScope scope = shell_scope(shell);
    for (unsigned i = 0; i < shell->displays->len; i++) {
        const char *text = shell->displays->pdata[i];
        g_autofree char *name = g_strdup_printf("%u: %s", i + 1, text);
        ExprValue value;
        if (expr_evaluate(&scope, text, &value, NULL))
            shell_print_value(shell, name, &value);
    }
}

static void clear_line(void *element)
{
    ShellLine *line = element;
    g_free(line->text);
    g_free(line->place);
}

GArray *shell_lines_new(void)
{
    GArray *lines = g_array_new(false, false, sizeof(ShellLine));
    g_array_set_clear_func(lines, clear_line);
    return lines;
}

void shell_lines_add(GArray *lines, const char *text, const char *place)
{
    const ShellLine line = {.text = g_strdup(text), .place = g_strdup(place)};
    g_array_append_val(lines, line);
}

GHashTable *shell_commands_table_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

void shell_drop_block(Shell *shell)
{
    g_clear_pointer(&shell->block.lines, g_array_unref);
    g_clear_pointer(&shell->block.place, g_free);
}

bool shell_fail_at(const char *place, GError **error)
{
    if (place)
        g_prefix_error(error, "%s: ", place);
    return false;
}
