#include "os8fs/error.h"

#include <errno.h>

G_DEFINE_QUARK(os8_error, os8_error)

char *os8_printable(const char *text)
{
    GString *safe = g_string_new(NULL);
    while (*text) {
        gunichar c = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(c) || g_unichar_iscntrl(c)) {
            g_string_append_printf(safe, "\\x%02x", (unsigned char)*text++);
        } else {
            g_string_append_unichar(safe, c);
            text = g_utf8_next_char(text);
        }
    }
    return g_string_free(safe, FALSE);
}

bool os8_fail(GError **error, Os8Error code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = os8_printable(message);
    g_set_error_literal(error, OS8_ERROR, code, safe);
    return false;
}

static Os8Error code_of_errno(int number)
{
    switch (number) {
    case ENOENT:
        return OS8_ERROR_NOT_FOUND;
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return OS8_ERROR_FULL;
    default:
        return OS8_ERROR_IO;
    }
}

bool os8_fail_errno(GError **error, const char *path)
{
    int number = errno;
    return os8_fail(error, code_of_errno(number), "%s: %s", path, g_strerror(number));
}

bool os8_fail_in(GError **error, const char *place)
{
    g_autofree char *safe = os8_printable(place);
    g_prefix_error(error, "%s: ", safe);
    return false;
}
