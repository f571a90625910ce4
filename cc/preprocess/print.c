#include "cc/preprocess/print.h"

#include "cc/preprocess/lex.h"

static bool is_on_line_of(const CcToken *token, const CcToken *first)
{
    if (token->kind == CC_TOKEN_END || token->kind == CC_TOKEN_ASM)
        return false;
    return token->file == first->file && token->line == first->line;
}

/* Returns the first token of the next line. */
static const CcToken *print_line(GString *out, const CcToken *first)
{
    const CcLine line = cc_line_of(first);
    g_string_append_len(out, line.start, MIN((int)strspn(line.start, " \t"), line.length));
    const CcToken *token = first;
    g_string_append(out, token->text);
    for (; is_on_line_of(token->next, first); token = token->next) {
        if (token->next->after_space || cc_would_join(token, token->next))
            g_string_append_c(out, ' ');
        g_string_append(out, token->next->text);
    }
    g_string_append_c(out, '\n');
    return token->next;
}

void cc_print_tokens(CcCompiler *c, GString *out, const CcToken *tokens)
{
    if (c->far_is_asked)
        g_string_append(out, "#pragma far\n");
    if (c->is_cc8)
        g_string_append(out, "#pragma cc8\n");
    while (tokens->kind != CC_TOKEN_END) {
        if (tokens->kind == CC_TOKEN_ASM) {
            g_string_append_printf(out, "#asm\n%s#endasm\n", tokens->text);
            tokens = tokens->next;
        } else {
            tokens = print_line(out, tokens);
        }
    }
}
