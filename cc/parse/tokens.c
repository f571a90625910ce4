/* Reads the parser's input. */
#include "cc/parse/parser.h"

CcToken *cc_take(CcParser *p)
{
    p->previous = p->token;
    if (p->token->kind != CC_TOKEN_END)
        p->token = p->token->next;
    return p->previous;
}

bool cc_accept(CcParser *p, const char *text)
{
    if (!cc_is(p->token, text))
        return false;
    cc_take(p);
    return true;
}

void cc_expect(CcParser *p, const char *text)
{
    if (cc_accept(p, text))
        return;

    /* The caret goes just after the last token that made sense, unless a macro made that token. */
    CcToken place = *p->previous;
    if (g_str_has_prefix(place.at, place.text))
        cc_advance(&place, place.at + strlen(place.text));
    if (p->token->kind == CC_TOKEN_END || p->token->kind == CC_TOKEN_ASM)
        cc_fail(p->c, &place, "expected '%s'", text);
    cc_fail(p->c, &place, "expected '%s' before '%s'", text, p->token->text);
}

/* C89 lets a program use `inline` and `restrict` as names, so they are keywords only where no name can be. */
bool cc_is_identifier(const CcToken *token)
{
    static const char *const keywords[] = {
        "auto",     "break",  "case",     "char",      "const",          "continue",   "default",  "do",
        "double",   "else",   "enum",     "extern",    "float",          "for",        "goto",     "if",
        "int",      "long",   "register", "return",    "short",          "signed",     "sizeof",   "static",
        "struct",   "switch", "typedef",  "union",     "unsigned",       "void",       "volatile", "while",
        "_Alignof", "_Bool",  "_Generic", "_Noreturn", "_Static_assert", "__typeof__", NULL};
    return token->kind == CC_TOKEN_NAME && !cc_is_any(token, keywords);
}

CcToken *cc_expect_identifier(CcParser *p)
{
    if (!cc_is_identifier(p->token))
        cc_fail(p->c, p->token, "expected a name");
    return cc_take(p);
}
