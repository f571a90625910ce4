/* Names the parts of C that the compiler lacks, so that their use is not taken for a slip. */
#include "cc/parse/parser.h"
#include "cc/preprocess/headers.h"

/* The widths that other machines have, in names such as uint8_t. */
static const char *const foreign_integer = "^u?int(8|16|32|64|_least64|_fast64)_t$";

static bool is_foreign_integer(const char *name)
{
    return g_str_has_suffix(name, "_t") && g_regex_match_simple(foreign_integer, name, G_REGEX_RAW, 0);
}

/* In ISO C, `asm` may be a program's own name. */
static bool starts_gnu_assembly(const CcToken *name)
{
    const CcToken *next = name->next;
    if (cc_is(name, "asm"))
        return cc_is(next, "volatile") || (cc_is(next, "(") && next->next->kind == CC_TOKEN_STRING);
    return cc_is(name, "__asm__") || cc_is(name, "__asm");
}

static bool is_plain_name(const CcParser *p, const CcToken *token)
{
    return cc_is_identifier(token) && !cc_starts_type(p, token);
}

G_NORETURN static void refuse_foreign_integer(CcCompiler *c, const CcToken *name)
{
    const char *text = name->text;
    if (strstr(text, "64"))
        cc_fail(c, name, "there is no '%s': the widest integer is a long long, of 48 bits", text);
    const char *width = strpbrk(text, "138");
    cc_fail(c, name, "there is no '%s': integers have 12, 24 or 48 bits; stdint.h has '%.*s_least%s'", text,
            (int)(width - text), text, width);
}

void cc_refuse_undeclared(CcParser *p, const CcToken *name, const char *as_what)
{
    const char *header = cc_header_declaring(p->c, name->text);
    if (header)
        cc_fail(p->c, name, "'%s' is not declared%s; it is in <%s>", name->text, as_what, header);
    cc_fail(p->c, name, "'%s' is not declared%s", name->text, as_what);
}

void cc_refuse_missing(CcParser *p, const CcToken *name)
{
    static const char *const words[] = {"_Alignas", "_Atomic",   "_Complex", "_Imaginary",  "_Thread_local",
                                        "__int128", "__label__", "__thread", "__complex__", NULL};
    CcCompiler *c = p->c;
    if (name->kind != CC_TOKEN_NAME || cc_find_name(p, name->text))
        return;
    if (cc_is_any(name, words) || g_str_has_prefix(name->text, "__builtin_"))
        cc_fail(c, name, "'%s' is not supported", name->text);
    if (starts_gnu_assembly(name))
        cc_fail(c, name, "'%s' is not supported; put assembly code between #asm and #endasm", name->text);
    if (is_foreign_integer(name->text))
        refuse_foreign_integer(c, name);
    if (is_plain_name(p, name) && is_plain_name(p, name->next))
        cc_refuse_undeclared(p, name, " as a type");
}
