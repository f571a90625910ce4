#include <string.h>

#include "debug/commands/commands.h"

bool take_count(const char *text, unsigned *count, GError **error)
{
    guint64 number = *count;
    if (*text && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &number, NULL))
        return debug_fail(error, "'%s' is not a number from 1 to %d", text, G_MAXINT);
    *count = number;
    return true;
}

char *split_at(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    g_strchomp(text);
    return g_strstrip(found + strlen(separator));
}

bool take_range(Scope *scope, char *text, unsigned *first, unsigned *last, GError **error)
{
    const bool is_numeric = !text[strspn(text, "0123456789-")];
    const char *second = split_at(text, is_numeric ? "-" : strstr(text, "..") ? ".." : ",");
    unsigned size;
    if (!expression_address(scope, text, first, &size, error))
        return false;
    if (second && *second == '+' && !take_count(second + 1, &size, error))
        return false;
    *last = MIN(*first + size - 1, PDP8_CORE_WORDS - 1);
    if (second && *second != '+' && !expression_address(scope, second, last, &size, error))
        return false;
    return *first <= *last ||
           debug_fail(error, "the range ends at %05o, before it begins at %05o", *last, *first);
}
