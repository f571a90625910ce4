#include "toolchain/pal8.h"

#include <string.h>

#include "base/error.h"

Pal8Assembly *pal8_assemble_on(Pal8Job job, Os8Date date)
{
    const DateText text = date_text(date);
    job.date = date.month ? text.text : NULL;
    return pal8_assemble(&job);
}

bool pal8_check_definition(const char *definition, GError **error)
{
    const char *rest = definition + strspn(definition, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    const bool has_value = rest[0] == '=' && rest[1] != '\0' && !strpbrk(rest, ";\r\n\f");
    if (g_ascii_isalpha(*definition) && (*rest == '\0' || has_value))
        return true;
    return error_set(error, ERROR_NAME, "-D %s: expected NAME or NAME=VALUE", definition);
}

/* As in OS/8, they may follow one slash or have one each. */
static bool take_switches(const char *text, Pal8Switches *switches)
{
    for (; *text; text++) {
        const char letter = g_ascii_toupper(*text);
        if (strchr(PAL8_DIALECT_SWITCHES, letter))
            pal8_set_switch(switches, letter);
        else if (letter != '/')
            return false;
    }
    return true;
}

bool pal8_choose_dialect(const char *text, Pal8Dialect *dialect, Pal8Switches *switches, GError **error)
{
    *dialect = PAL8_DIALECT_DEC;
    if (!text)
        return true;
    g_autofree char *name = g_ascii_strdown(text, (gssize)strcspn(text, "/"));
    if (g_str_equal(name, "palbart"))
        *dialect = PAL8_DIALECT_PALBART;
    const bool is_known = *dialect == PAL8_DIALECT_PALBART || g_str_equal(name, "pal8") || *text == '/';
    if (is_known && take_switches(text + strlen(name), switches))
        return true;
    return error_set(error, ERROR_NAME,
                     "--dialect %s: expected pal8 or palbart, and then any of /B, /E, /F, /O and /W", text);
}
