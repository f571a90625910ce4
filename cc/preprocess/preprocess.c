/* The preprocessor's directives. */
#include "cc/preprocess/preprocess.h"

#include "base/clock.h"
#include "cc/preprocess/floating_literal.h"
#include "cc/preprocess/headers.h"
#include "cc/preprocess/lex.h"
#include "cc/preprocess/macro.h"

typedef struct {
    CcCompiler *c;
    CcEvaluator evaluator;
    CcDialect *dialect;
    CcMacros macros;
    GHashTable *once; /* the names of the files that have #pragma once */
    CcToken **tail;   /* of the output */
} Preprocessor;

/* An #if whose #endif is yet to come. */
typedef struct {
    const CcToken *start;
    bool skipped; /* it is itself in a group that is skipped */
    bool reading; /* the present group */
    bool settled; /* no later group may be read */
    bool had_else;
} Conditional;

/* The state of one file. */
typedef struct {
    CcCompiler *c;
    Preprocessor *preprocessor;
    CcMacros *macros;
    CcToken *input;
    GArray *conditionals; /* of Conditional, the innermost last */

    /* What #line has said. */
    CcToken *unnumbered; /* the first token to which it has not been applied; or NULL */
    unsigned line_shift;
    const CcFile *renamed;
} Reader;

static CcToken *read_file(Preprocessor *preprocessor, const CcFile *file);

static bool starts_directive(const CcToken *token)
{
    return token->starts_line && cc_is(token, "#");
}

/* Cuts a directive's line from the input, and returns what follows the #. */
static CcToken *take_directive(Reader *r)
{
    CcToken *hash = r->input;
    CcToken *last = hash;
    while (!last->next->starts_line && last->next->kind != CC_TOKEN_END)
        last = last->next;
    r->input = last->next;
    const CcToken end = {CC_TOKEN_END, "",         last->file,
                         last->at,     last->line, .after_space = last->after_space};
    last->next = cc_copy_token(r->c, &end);
    return hash->next;
}

/* "defined" name | "defined" "(" name ")" */
static void replace_defined(Reader *r, CcToken *token)
{
    const bool parenthesized = cc_is(token->next, "(");
    CcToken *name = parenthesized ? token->next->next : token->next;
    token->text = cc_is_macro(r->macros, name) ? "1" : "0";
    token->kind = CC_TOKEN_NUMBER;
    token->next = name->next;
    if (parenthesized) {
        if (!cc_is(name->next, ")"))
            cc_fail(r->c, name->next, "expected ')'");
        token->next = name->next->next;
    }
}

static const char *with_long_long_suffix(CcCompiler *c, const char *number)
{
    const char *letter = strpbrk(number, "lL");
    if (!letter)
        return cc_format(c, "%sLL", number);
    if (letter[1] == letter[0])
        return number;
    return cc_format(c, "%.*s%s", (int)(letter + 1 - number), number, letter);
}

/* In an #if every number is a long long, and a name that is left after expansion is 0. */
static bool evaluate(Reader *r, CcToken *line)
{
    for (CcToken *token = line; token->kind != CC_TOKEN_END; token = token->next)
        if (cc_is(token, "defined"))
            replace_defined(r, token);
    line = cc_expand_all(r->macros, line);
    for (CcToken *token = line; token->kind != CC_TOKEN_END; token = token->next) {
        if (token->kind == CC_TOKEN_NAME) {
            token->kind = CC_TOKEN_NUMBER;
            token->text = "0LL";
        } else if (token->kind == CC_TOKEN_NUMBER) {
            if (cc_is_floating_literal(token))
                cc_fail(r->c, token, "an #if can test only integers");
            token->text = with_long_long_suffix(r->c, token->text);
        } else if (token->kind == CC_TOKEN_STRING) {
            cc_fail(r->c, token, "an #if cannot test a string");
        }
    }
    const CcEvaluator *evaluator = &r->preprocessor->evaluator;
    return evaluator->is_true(evaluator->context, line);
}

static Conditional *innermost(const Reader *r)
{
    if (r->conditionals->len == 0)
        return NULL;
    return &g_array_index(r->conditionals, Conditional, r->conditionals->len - 1);
}

static bool is_reading(const Reader *r)
{
    const Conditional *conditional = innermost(r);
    return !conditional || conditional->reading;
}

/* Old programs often have words after #else and #endif. */
static void expect_end(const Reader *r, const CcToken *last)
{
    if (last->kind != CC_TOKEN_END && last->next->kind != CC_TOKEN_END)
        cc_warn(r->c, last->next, "the rest of this line is ignored");
}

static bool condition_holds(Reader *r, CcToken *directive)
{
    if (cc_is(directive, "ifdef") || cc_is(directive, "ifndef")) {
        expect_end(r, directive->next);
        return cc_is_macro(r->macros, directive->next) == cc_is(directive, "ifdef");
    }
    if (cc_is(directive, "else"))
        return true;
    return evaluate(r, directive->next);
}

static void begin_group(Reader *r, Conditional *conditional, CcToken *directive)
{
    conditional->reading = false;
    if (!conditional->settled) {
        conditional->reading = condition_holds(r, directive);
        conditional->settled = conditional->reading;
    }
}

static void obey_if(Reader *r, CcToken *directive)
{
    Conditional conditional = {directive, .skipped = !is_reading(r), .settled = !is_reading(r)};
    begin_group(r, &conditional, directive);
    g_array_append_val(r->conditionals, conditional);
}

static void obey_else(Reader *r, CcToken *directive)
{
    Conditional *conditional = innermost(r);
    if (!conditional || conditional->had_else)
        cc_fail(r->c, directive, "this #%s has no #if", directive->text);
    conditional->had_else = cc_is(directive, "else");
    if (conditional->had_else && !conditional->skipped)
        expect_end(r, directive);
    begin_group(r, conditional, directive);
}

static void obey_endif(Reader *r, CcToken *directive)
{
    if (!innermost(r))
        cc_fail(r->c, directive, "this #endif has no #if");
    if (!innermost(r)->skipped)
        expect_end(r, directive);
    g_array_set_size(r->conditionals, r->conditionals->len - 1);
}

static void obey_define(Reader *r, CcToken *directive)
{
    cc_define_macro(r->macros, directive->next);
}

static void obey_undef(Reader *r, CcToken *directive)
{
    cc_undefine_macro(r->macros, directive->next);
    expect_end(r, directive->next);
}

/* The text of the tokens up to `stop`, or to the end of the line. */
static const char *spell(CcCompiler *c, const CcToken *token, const char *stop)
{
    GString *text = cc_text(c);
    for (; token->kind != CC_TOKEN_END && !cc_is(token, stop); token = token->next) {
        if (token->after_space && text->len > 0)
            g_string_append_c(text, ' ');
        g_string_append(text, token->text);
    }
    return text->str;
}

static bool is_plain_string(const CcToken *token)
{
    return token->kind == CC_TOKEN_STRING && token->text[0] == '"';
}

static const char *without_quotes(CcCompiler *c, const CcToken *string)
{
    return cc_copy_text(c, string->text + 1, strlen(string->text) - 2);
}

/* A name in angle brackets is sought in the built-in library first, unless that has only part of the header.
 */
static void obey_include(Reader *r, CcToken *directive)
{
    CcCompiler *c = r->c;
    CcToken *operand = directive->next;
    if (operand->kind == CC_TOKEN_NAME)
        operand = cc_expand_all(r->macros, operand);
    const char *name;
    const CcFile *file = NULL;
    const CcToken *last = operand;
    if (is_plain_string(operand)) {
        name = without_quotes(c, operand);
    } else if (cc_is(operand, "<")) {
        while (!cc_is(last, ">")) {
            if (last->kind == CC_TOKEN_END)
                cc_fail(c, last, "expected '>'");
            last = last->next;
        }
        name = spell(c, operand->next, ">");
        if (!cc_is_partial_header(name))
            file = cc_find_file(c, name, NULL);
    } else {
        cc_fail(c, operand, "expected \"FILE\" or <FILE>");
    }
    expect_end(r, last);
    if (!file)
        file = cc_find_file(c, name, operand->file);
    if (!file && cc_is(operand, "<"))
        cc_fail(c, operand, "cannot find '%s'; beyond standard C, the library has only %s", name,
                cc_partial_header_names);
    if (!file)
        cc_fail(c, operand, "cannot find '%s'", name);
    cc_enter(c, operand);
    if (!g_hash_table_contains(r->preprocessor->once, file->name))
        read_file(r->preprocessor, file);
    cc_leave(c);
}

/* "(" string ")" */
static const CcToken *parenthesized_string(CcCompiler *c, const CcToken *before)
{
    const CcToken *open = before->next;
    if (!cc_is(open, "(") || !is_plain_string(open->next) || !cc_is(open->next->next, ")"))
        cc_fail(c, before, "'%s' needs a string in parentheses", before->text);
    return open->next;
}

static void obey_pragma(Reader *r, CcToken *directive)
{
    const CcToken *name = directive->next;
    CcCompiler *c = r->c;
    if (cc_is(name, "once")) {
        g_hash_table_add(r->preprocessor->once, (char *)name->file->name);
    } else if (cc_is(name, "cc8")) {
        if (c->far)
            cc_fail(c, name, "CC8's dialect keeps pointers in ints, so it cannot use the far model");
        r->preprocessor->dialect->cc8 = true;
        c->is_cc8 = true;
    } else if (cc_is(name, "far")) {
        c->far_is_asked = true;
        if (!c->far)
            cc_start_again_far(c);
    } else if (cc_is(name, "push_macro")) {
        cc_push_macro(r->macros, without_quotes(r->c, parenthesized_string(r->c, name)));
    } else if (cc_is(name, "pop_macro")) {
        cc_pop_macro(r->macros, without_quotes(r->c, parenthesized_string(r->c, name)));
    }
}

/* "_Pragma" "(" string ")" */
static void obey_pragma_operator(Reader *r)
{
    const CcToken *string = parenthesized_string(r->c, r->input);
    GString *text = cc_text(r->c);
    for (const char *at = without_quotes(r->c, string); *at; at++) {
        if (at[0] == '\\' && (at[1] == '\\' || at[1] == '"'))
            at++;
        g_string_append_c(text, *at);
    }
    r->input = string->next->next;
    obey_pragma(r, cc_lex_text(r->c, cc_format(r->c, "pragma %s", text->str), string));
}

/* "#line" number string? */
static void obey_line(Reader *r, CcToken *directive)
{
    CcCompiler *c = r->c;
    const CcToken *number = cc_expand_all(r->macros, directive->next);
    guint64 line;
    if (number->kind != CC_TOKEN_NUMBER ||
        !g_ascii_string_to_unsigned(number->text, 10, 1, G_MAXINT32, &line, NULL))
        cc_fail(c, number, "expected a line number");
    r->line_shift += line - (number->line + 1);
    CcFile *file = cc_copy(c, number->file, sizeof *file);
    file->renumbered = true;
    if (number->next->kind != CC_TOKEN_END) {
        if (!is_plain_string(number->next))
            cc_fail(c, number->next, "expected the name of a file, in quotes");
        file->name = without_quotes(c, number->next);
        expect_end(r, number->next);
    }
    r->renamed = file;
    r->unnumbered = r->input;
}

static void obey_error(Reader *r, CcToken *directive)
{
    cc_fail(r->c, directive, "#error %s", spell(r->c, directive->next, ""));
}

static void obey_warning(Reader *r, CcToken *directive)
{
    cc_warn(r->c, directive, "#warning %s", spell(r->c, directive->next, ""));
}

/* #ident names a version for the object file, and there is none. */
static void obey_ident(Reader *r G_GNUC_UNUSED, CcToken *directive G_GNUC_UNUSED)
{
}

static void obey(Reader *r, CcToken *directive)
{
    static const struct {
        const char *name;
        void (*obey)(Reader *r, CcToken *directive);
        bool conditional; /* it counts even in a group that is skipped */
    } directives[] = {
        {"if", obey_if, true},
        {"ifdef", obey_if, true},
        {"ifndef", obey_if, true},
        {"elif", obey_else, true},
        {"else", obey_else, true},
        {"endif", obey_endif, true},
        {"define", obey_define, false},
        {"undef", obey_undef, false},
        {"include", obey_include, false},
        {"pragma", obey_pragma, false},
        {"line", obey_line, false},
        {"error", obey_error, false},
        {"warning", obey_warning, false},
        {"ident", obey_ident, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (cc_is(directive, directives[i].name)) {
            if (directives[i].conditional || is_reading(r))
                directives[i].obey(r, directive);
            return;
        }
    }
    if (is_reading(r) && directive->kind != CC_TOKEN_END)
        cc_fail(r->c, directive, "unknown directive '#%s'", directive->text);
}

/* Applies the last #line as far as the end of the next directive, which may be another #line. */
static void renumber_ahead(Reader *r)
{
    bool in_directive = false;
    while (r->unnumbered) {
        CcToken *token = r->unnumbered;
        if (in_directive && token->starts_line)
            return;
        if (starts_directive(token))
            in_directive = true;
        token->line += r->line_shift;
        token->file = r->renamed;
        r->unnumbered = token->next;
    }
}

static void output_token(Preprocessor *preprocessor, CcToken *token)
{
    if (token->kind == CC_TOKEN_INVALID && strpbrk(token->text, "'\""))
        cc_fail(preprocessor->c, token, "this quotation has no end");
    if (token->kind == CC_TOKEN_INVALID && g_ascii_isgraph(token->text[0]))
        cc_fail(preprocessor->c, token, "stray character '%s'", token->text);
    if (token->kind == CC_TOKEN_INVALID)
        cc_fail(preprocessor->c, token, "stray character: outside quotes and comments, C is printable ASCII");
    if (cc_is(token, "__VA_ARGS__"))
        cc_fail(preprocessor->c, token, "'__VA_ARGS__' needs a macro whose parameters end with '...'");
    *preprocessor->tail = token;
    preprocessor->tail = &token->next;
}

/* Returns the file's CC_TOKEN_END, which is not output. */
static CcToken *read_file(Preprocessor *preprocessor, const CcFile *file)
{
    CcCompiler *c = preprocessor->c;
    Reader r = {c, preprocessor, &preprocessor->macros, .input = cc_lex(c, file),
                .conditionals = cc_array(c, sizeof(Conditional))};
    while (r.input->kind != CC_TOKEN_END) {
        if (starts_directive(r.input)) {
            obey(&r, take_directive(&r));
            renumber_ahead(&r);
        } else if (!is_reading(&r)) {
            r.input = r.input->next;
        } else if (cc_is(r.input, "_Pragma")) {
            obey_pragma_operator(&r);
        } else if (!cc_expand_once(r.macros, &r.input)) {
            output_token(preprocessor, r.input);
            r.input = r.input->next;
        }
    }
    const Conditional *unclosed = innermost(&r);
    if (unclosed)
        cc_fail(c, unclosed->start, "this conditional has no #endif");
    return r.input;
}

static const char standard_macros[] = "#define __STDC__ 1\n"
                                      "#define __STDC_VERSION__ 199901L\n"
                                      "#define __STDC_HOSTED__ 1\n"
                                      "#define __STDC_NO_COMPLEX__ 1\n"
                                      "#define __STDC_NO_VLA__ 1\n"
                                      "#define __PDP8__ 1\n";

static const char *date_macros(CcCompiler *c)
{
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const struct tm now = clock_now();
    return cc_format(c, "#define __DATE__ \"%s %2d %d\"\n#define __TIME__ \"%02d:%02d:%02d\"\n",
                     months[now.tm_mon], now.tm_mday, now.tm_year + 1900, now.tm_hour, now.tm_min,
                     now.tm_sec);
}

CcToken *cc_preprocess(CcCompiler *c, const CcFile *file, const char *prelude, CcEvaluator evaluator,
                       CcDialect *dialect)
{
    CcToken *first = NULL;
    Preprocessor preprocessor = {
        c, evaluator, dialect, .macros = {c, cc_table(c), cc_table(c)}, .once = cc_table(c), .tail = &first};
    *dialect = (CcDialect){0};
    const char *model = c->far ? "#define __FAR__ 1\n" : "";
    const char *predefined = cc_format(c, "%s%s%s%s\n", standard_macros, model, date_macros(c), prelude);
    read_file(&preprocessor, CC_NEW(c, CcFile, .name = "<command line>", .text = predefined));
    CcToken *end = read_file(&preprocessor, file);
    *preprocessor.tail = end;
    return first;
}
