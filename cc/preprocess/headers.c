#include "cc/preprocess/headers.h"

#include "cc/preprocess/lex.h"

static const char *const partial_headers[] = {"conio.h", "strings.h", "unistd.h", NULL};
const char cc_partial_header_names[] = "conio.h, strings.h and unistd.h";

bool cc_is_partial_header(const char *name)
{
    return g_strv_contains(partial_headers, name);
}

/* Tags, members and parameters do not count. Nor do functions, since a call needs no declaration. */
static bool declares(const CcToken *tokens, const char *name)
{
    int depth = 0;
    for (const CcToken *token = tokens; token->kind != CC_TOKEN_END; token = token->next) {
        if (cc_is(token, "#")) {
            if (cc_is(token->next, "define") && cc_is(token->next->next, name))
                return true;
            while (!token->next->starts_line && token->next->kind != CC_TOKEN_END)
                token = token->next;
        } else if (cc_is(token, "(") || cc_is(token, "{")) {
            depth++;
        } else if (cc_is(token, ")") || cc_is(token, "}")) {
            depth--;
        } else if (cc_is(token, "struct") && token->next->kind == CC_TOKEN_NAME) {
            token = token->next;
        } else if (depth == 0 && cc_is(token, name) && !cc_is(token->next, "(")) {
            return true;
        }
    }
    return false;
}

const char *cc_header_declaring(CcCompiler *c, const char *name)
{
    /* Each comes before those that use its names. */
    static const char *const headers[] = {"stddef.h", "stdbool.h", "stdarg.h", "stdio.h",  "stdlib.h",
                                          "stdint.h", "limits.h",  "float.h",  "errno.h",  "math.h",
                                          "time.h",   "setjmp.h",  "signal.h", "locale.h", "unistd.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        const CcFile *file = cc_find_file(c, headers[i], NULL);
        if (strstr(file->text, name) && declares(cc_lex(c, file), name))
            return headers[i];
    }
    return NULL;
}
