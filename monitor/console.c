#include "monitor/console.h"

#include <string.h>

#include "monitor/state.h"

#define FORMATTED(name, format)                                                                              \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    g_autofree char *name = g_strdup_vprintf(format, arguments); /* NOLINT(bugprone-macro-parentheses) */    \
    va_end(arguments)

void console_write(Monitor *m, const char *text)
{
    if (!*text)
        return;
    m->host.print(m->host.context, text);
    m->mid_line = !g_str_has_suffix(text, "\n") && !g_str_has_suffix(text, "\n\f");
}

void console_print(Monitor *m, const char *format, ...)
{
    FORMATTED(text, format);
    console_write(m, text);
}

void console_put(Monitor *m, uint8_t byte)
{
    if (m->host.put)
        m->host.put(m->host.context, byte);
    if ((byte & 0177) == '\n' || g_ascii_isprint(byte & 0177))
        m->mid_line = (byte & 0177) != '\n';
}

void console_finish_line(Monitor *m)
{
    if (m->mid_line)
        console_write(m, "\n");
}

void console_note(Monitor *m, const char *format, ...)
{
    FORMATTED(text, format);
    g_autofree char *safe = os8_printable(text);
    m->host.note(m->host.context, safe);
}

bool console_type(Monitor *m, GBytes *text)
{
    enum { BETWEEN_GLANCES = 1024 };
    size_t size;
    const char *bytes = g_bytes_get_data(text, &size);
    g_autoptr(GString) part = g_string_new(NULL);
    for (size_t i = 0; i < size; i++) {
        if (g_ascii_iscntrl(bytes[i]) && !strchr("\a\b\t\n\v\f\r", bytes[i]))
            g_string_append_printf(part, "^%c", bytes[i] ^ 0100);
        else
            g_string_append_c(part, bytes[i]);
        if (part->len < BETWEEN_GLANCES && i + 1 < size)
            continue;
        console_write(m, part->str);
        g_string_truncate(part, 0);
        if (console_take_control_c(m))
            return false;
    }
    return true;
}

void program_failed(Monitor *m, const char *format, ...)
{
    FORMATTED(reason, format);
    g_free(m->failure);
    m->failure = os8_printable(reason);
    m->failed = true;
}

bool console_fail(Monitor *m, const char *format, ...)
{
    FORMATTED(message, format);
    program_failed(m, "%s", message);
    console_print(m, "%s\n", m->failure);
    return false;
}

bool console_reject(Monitor *m, const char *format, ...)
{
    FORMATTED(message, format);
    m->rejected = true;
    console_write(m, m->job ? "#" : "");
    return console_fail(m, "%s", message);
}

bool console_reject_keyboard(Monitor *m, const char *format, ...)
{
    FORMATTED(message, format);
    m->no_blank_line = true;
    return console_reject(m, "%s", message);
}

bool console_refuse(Monitor *m, const char *format, ...)
{
    FORMATTED(reason, format);
    console_note(m, "%s", reason);
    program_failed(m, "%s", reason);
    return false;
}

bool console_fail_with(Monitor *m, const GError *error)
{
    return console_refuse(m, "%s", error->message);
}

void console_fatal(Monitor *m, const char *message, const char *meaning)
{
    console_print(m, "%s\n%s\n", message, meaning);
    program_failed(m, "%s: %s", message, meaning);
    m->no_blank_line = true;
}

void program_user_error(Monitor *m, const GError *error)
{
    bool full = g_error_matches(error, OS8_ERROR, OS8_ERROR_FULL) ||
                g_error_matches(error, OS8_ERROR, OS8_ERROR_DIRECTORY_FULL);
    int number = full ? 8 : g_error_matches(error, MONITOR_ERROR, MONITOR_ERROR_NO_HANDLER) ? 5 : 9;
    g_autofree char *message = g_strdup_printf("USER ERROR %d AT 00000", number);
    console_fatal(m, message, error->message);
}
