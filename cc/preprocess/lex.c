#include "cc/preprocess/lex.h"

enum { MOST_TOKENS = 2000000 };

/* Joins each line that ends with a backslash to the next, in place. The result is for CcFile's `joins`. */
static const uint8_t *join_lines(CcCompiler *c, char *text, size_t size)
{
    uint8_t *joins = cc_allocate(c, size + sizeof "\n");
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\\' && text[i + 1] == '\n') {
            joins[length]++;
            i++;
        } else {
            text[length] = text[i];
            length++;
        }
    }
    memset(text + length, 0, size - length);
    return joins;
}

const CcFile *cc_file(CcCompiler *c, const Source *source)
{
    size_t size;
    const char *in = g_bytes_get_data(source->text, &size);
    char *text = cc_allocate(c, size + sizeof "\n");
    if (size > 0)
        memcpy(text, in, size);
    for (char *nul = strchr(text, '\0'); nul < text + size; nul = strchr(nul, '\0'))
        *nul = ' ';
    const uint8_t *joins = strstr(text, "\\\n") ? join_lines(c, text, size) : NULL;
    text[strlen(text)] = '\n';
    return CC_NEW(c, CcFile, source->name, text, source->built_in, joins, .source = source);
}

const CcFile *cc_find_file(CcCompiler *c, const char *name, const CcFile *beside)
{
    GError *error = NULL;
    const Source *source = source_find(&c->job->finder, name, beside ? beside->source : NULL, &error);
    if (error) {
        cc_own(c, error, (GDestroyNotify)g_error_free);
        cc_fail(c, NULL, "%s", error->message);
    }
    return source ? cc_file(c, source) : NULL;
}

CcToken *cc_copy_token(CcCompiler *c, const CcToken *token)
{
    c->tokens++;
    if (c->tokens > MOST_TOKENS)
        cc_fail(c, token, "the program, with its macros expanded, is too long");
    return cc_copy(c, token, sizeof *token);
}

static bool starts_number(const char *at)
{
    return g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1]));
}

static bool is_exponent_sign(const char *at)
{
    return (*at == '+' || *at == '-') && strchr("eEpP", at[-1]);
}

/* A preprocessing number takes in whatever might belong to a number. It is checked when its
 * value is needed. */
static const char *after_number(const char *at)
{
    at++;
    while (cc_is_name_character(*at) || *at == '.' || is_exponent_sign(at))
        at++;
    return at;
}

const char *cc_closing_quote(const char *opening)
{
    const char *at = opening + 1;
    while (*at != *opening && *at != '\n') {
        if (at[0] == '\\' && at[1] != '\n')
            at++;
        at++;
    }
    return at;
}

static const char *after_quotation(const char *at, CcTokenKind *kind)
{
    const char *closing = cc_closing_quote(at);
    if (*closing != *at) {
        *kind = CC_TOKEN_INVALID;
        return closing;
    }
    *kind = *at == '"' ? CC_TOKEN_STRING : CC_TOKEN_CHARACTER;
    return closing + 1;
}

static const char *after_punctuation(const char *at)
{
    /* The longer ones come first. */
    static const char *const compounds[] = {"<<=", ">>=", "...", "==", "!=", "<=", ">=", "->",
                                            "+=",  "-=",  "*=",  "/=", "%=", "&=", "|=", "^=",
                                            "++",  "--",  "&&",  "||", "<<", ">>", "##"};
    if (!g_ascii_ispunct(at[1]))
        return at + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(compounds); i++)
        if (*at == *compounds[i] && strncmp(at, compounds[i], strlen(compounds[i])) == 0)
            return at + strlen(compounds[i]);
    return at + 1;
}

static const char *after_token(const char *at, CcTokenKind *kind)
{
    if (starts_number(at)) {
        *kind = CC_TOKEN_NUMBER;
        return after_number(at);
    }
    if (*at == '"' || *at == '\'')
        return after_quotation(at, kind);
    if (at[0] == 'L' && (at[1] == '"' || at[1] == '\''))
        return after_quotation(at + 1, kind);
    if (cc_is_name_character(*at)) {
        *kind = CC_TOKEN_NAME;
        while (cc_is_name_character(*at))
            at++;
        return at;
    }
    if (g_ascii_ispunct(*at) && !strchr("$@`\\", *at)) {
        *kind = CC_TOKEN_PUNCTUATION;
        return after_punctuation(at);
    }
    *kind = CC_TOKEN_INVALID;
    return at + 1;
}

bool cc_would_join(const CcToken *left, const CcToken *right)
{
    static const char separators[] = "()[]{},;";
    if (left->kind == CC_TOKEN_PUNCTUATION && right->kind == CC_TOKEN_PUNCTUATION)
        return !strchr(separators, left->text[0]) && !strchr(separators, right->text[0]);
    g_autofree char *both = g_strconcat(left->text, right->text, "\n", NULL);
    CcTokenKind kind;
    return after_token(both, &kind) != both + strlen(left->text);
}

static const char *after_comment(CcCompiler *c, const CcToken *cursor)
{
    for (const char *at = cursor->at + 2; *at; at++)
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    cc_fail(c, cursor, "this comment has no end");
}

/* The cursor is the token that would begin here. */
static void skip_space(CcCompiler *c, CcToken *cursor)
{
    for (;;) {
        const char *at = cursor->at;
        if (*at == '\n')
            cursor->starts_line = true;
        if (*at == ' ' && at[1] == ' ')
            cc_advance(cursor, at + strspn(at, " "));
        else if (g_ascii_isspace(*at) || *at == '\v')
            cc_advance(cursor, at + 1);
        else if (at[0] == '/' && at[1] == '/')
            cc_advance(cursor, strchr(at, '\n'));
        else if (at[0] == '/' && at[1] == '*')
            cc_advance(cursor, after_comment(c, cursor));
        else
            return;
        cursor->after_space = true;
    }
}

static bool is_directive(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return false;
    line++;
    line += strspn(line, " \t");
    return strncmp(line, name, strlen(name)) == 0 && !cc_is_name_character(line[strlen(name)]);
}

/* Assembly code is not made of C's tokens, so all the lines between #asm and #endasm are one token. */
static const char *read_assembly(CcCompiler *c, CcToken *token)
{
    const char *start = strchr(token->at, '\n') + 1;
    const char *end = start;
    while (!is_directive(end, "endasm")) {
        if (!*end)
            cc_fail(c, token, "this #asm has no #endasm");
        end = strchr(end, '\n') + 1;
    }
    token->kind = CC_TOKEN_ASM;
    token->text = cc_copy_text(c, start, end - start);
    cc_advance(token, start);
    return strchr(end, '\n');
}

/* The other spellings that C95 gave some punctuation. */
static const struct {
    const char *spelling;
    const char *meaning;
} digraphs[] = {{"<:", "["}, {":>", "]"}, {"<%", "{"}, {"%>", "}"}, {"%:%:", "##"}, {"%:", "#"}};

const char *cc_spelling(const CcToken *token)
{
    for (size_t i = 0; token->is_digraph && i < G_N_ELEMENTS(digraphs); i++)
        if (cc_is(token, digraphs[i].meaning))
            return digraphs[i].spelling;
    return token->text;
}

/* If a digraph begins here, reads it and returns its end. */
static const char *read_digraph(CcToken *token)
{
    if (!g_ascii_ispunct(token->at[1]))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(digraphs); i++) {
        const char *spelling = digraphs[i].spelling;
        if (*token->at == *spelling && strncmp(token->at, spelling, strlen(spelling)) == 0) {
            token->kind = CC_TOKEN_PUNCTUATION;
            token->text = digraphs[i].meaning;
            token->is_digraph = true;
            return token->at + strlen(spelling);
        }
    }
    return NULL;
}

/* Fills in the token's kind and text, and returns where it ends. */
static const char *read_token(CcCompiler *c, CcToken *token)
{
    if (token->starts_line && is_directive(token->at, "asm"))
        return read_assembly(c, token);
    const char *end = read_digraph(token);
    if (end)
        return end;
    end = after_token(token->at, &token->kind);
    token->text = cc_copy_text(c, token->at, end - token->at);
    return end;
}

CcToken *cc_lex(CcCompiler *c, const CcFile *file)
{
    CcToken cursor = {CC_TOKEN_END,     .text = "", .file = file,
                      .at = file->text, .line = 1,  .starts_line = true};
    if (file->joins)
        cursor.line += file->joins[0];
    CcToken *first = NULL;
    CcToken **tail = &first;
    for (;;) {
        skip_space(c, &cursor);
        CcToken *token = cc_copy_token(c, &cursor);
        *tail = token;
        if (!*cursor.at)
            return first;
        cc_advance(&cursor, read_token(c, token));
        cursor.starts_line = false;
        cursor.after_space = false;
        tail = &token->next;
    }
}

CcToken *cc_lex_text(CcCompiler *c, const char *text, const CcToken *place)
{
    CcToken *first =
        cc_lex(c, CC_NEW(c, CcFile, .name = place->file->name, .text = cc_format(c, " %s\n", text)));
    first->after_space = place->after_space;
    for (CcToken *token = first; token; token = token->next) {
        token->file = place->file;
        token->at = place->at;
        token->line = place->line;
        token->starts_line = false;
    }
    return first;
}
