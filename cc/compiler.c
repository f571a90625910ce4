/* Memory and diagnostics. */
#include "cc/compiler.h"

#include "os8fs/error.h"

enum { DEEPEST_NESTING = 400, SHOWN_COLUMNS = 160, LONGEST_DIAGNOSTICS = 50000 };

typedef struct {
    void *thing;
    GDestroyNotify destroy;
} Owned;

void *cc_own(Compiler *c, void *thing, GDestroyNotify destroy)
{
    if (!c->owned)
        c->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    g_array_append_vals(c->owned, &(Owned){thing, destroy}, 1);
    return thing;
}

void cc_release(Compiler *c)
{
    for (unsigned i = 0; i < c->owned->len; i++) {
        const Owned *owned = &g_array_index(c->owned, Owned, i);
        owned->destroy(owned->thing);
    }
    g_array_unref(c->owned);
}

void *cc_allocate(Compiler *c, size_t size)
{
    return cc_own(c, g_malloc0(MAX(size, 1)), g_free);
}

GPtrArray *cc_list(Compiler *c)
{
    return cc_own(c, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GArray *cc_array(Compiler *c, size_t element_size)
{
    return cc_own(c, g_array_new(FALSE, TRUE, element_size), (GDestroyNotify)g_array_unref);
}

GHashTable *cc_table(Compiler *c)
{
    return cc_own(c, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
}

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

GString *cc_text(Compiler *c)
{
    return cc_own(c, g_string_new(NULL), free_text);
}

char *cc_format(Compiler *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return cc_own(c, text, g_free);
}

static void append_line(GString *out, const char *text)
{
    g_autofree char *printable = os8_printable(text);
    g_string_append_printf(out, "%s\n", printable);
}

/* Appends the text with its tabs expanded. */
static void append_expanded(GString *line, const char *from, const char *to)
{
    for (; from < to; from++)
        do
            g_string_append_c(line, *from == '\t' ? ' ' : *from);
        while (*from == '\t' && line->len % 8);
}

void cc_report(Compiler *c, const Token *at, const char *severity, const char *message)
{
    if (*severity == 'w' && c->diagnostics->len > LONGEST_DIAGNOSTICS)
        return;
    if (!at) {
        append_line(c->diagnostics, cc_format(c, "%s: %s: %s", c->job->sources[0].name, severity, message));
        return;
    }
    const char *start = at->at;
    while (start > at->file->text && start[-1] != '\n')
        start--;
    GString *line = cc_text(c);
    append_expanded(line, start, at->at);
    const int column = line->len, first = column < SHOWN_COLUMNS ? 0 : column - SHOWN_COLUMNS / 2;
    append_expanded(line, at->at, at->at + strcspn(at->at, "\n"));
    append_line(c->diagnostics,
                cc_format(c, "%s:%u:%d: %s: %s", at->file->name, at->line, column + 1, severity, message));
    append_line(c->diagnostics, cc_format(c, "%5u | %.*s", at->line, SHOWN_COLUMNS, line->str + first));
    append_line(c->diagnostics, cc_format(c, "      | %*s^", column - first, ""));
}

void cc_fail(Compiler *c, const Token *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cc_own(c, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    cc_report(c, at, "error", message);
    longjmp(c->escape, 1);
}

void cc_enter(Compiler *c, const Token *at)
{
    if (++c->nesting > DEEPEST_NESTING)
        cc_fail(c, at, "this is nested too deeply");
}

void cc_leave(Compiler *c)
{
    c->nesting--;
}
