/* Files and tokens. Whatever the compiler makes keeps a token, which is its place in diagnostics. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/source.h"

typedef struct {
    const char *name;
    const char *text; /* with continued lines joined, and a newline at the end */
    bool built_in;
    const uint8_t *joins; /* how many line ends were taken out before each character; or NULL */
    const Source *source; /* NULL if the compiler made the text */
    bool renumbered;      /* by #line, so that its lines are no longer those of the source */
} CcFile;

typedef enum {
    CC_TOKEN_END, /* ends every list of tokens */
    CC_TOKEN_NAME,
    CC_TOKEN_NUMBER,
    CC_TOKEN_CHARACTER,
    CC_TOKEN_STRING,
    CC_TOKEN_PUNCTUATION,
    CC_TOKEN_ASM,       /* the lines between #asm and #endasm */
    CC_TOKEN_INVALID,   /* an error only if it reaches the parser */
    CC_TOKEN_MACRO_END, /* the end of an expansion of the macro that its text names */
} CcTokenKind;

typedef struct CcToken CcToken;
struct CcToken {
    CcTokenKind kind;
    const char *text;
    const CcFile *file;
    const char *at; /* in the file's text */
    unsigned line;
    bool starts_line;
    bool after_space;
    bool is_digraph;
    bool no_expand; /* it names a macro, but was met inside that macro */
    CcToken *next;
};

/* Whether a token is this name or punctuation. */
static inline bool cc_is(const CcToken *token, const char *text)
{
    if (token->kind != CC_TOKEN_NAME && token->kind != CC_TOKEN_PUNCTUATION)
        return false;
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

/* `texts` ends with a NULL. */
bool cc_is_any(const CcToken *token, const char *const *texts);

/* Moves a place on in its file. Its line counts the line ends that were joined too. */
static inline void cc_advance(CcToken *place, const char *to)
{
    const CcFile *file = place->file;
    unsigned line = place->line;
    for (const char *at = place->at; at < to; at++)
        line += *at == '\n';
    if (file->joins)
        for (const char *at = place->at; at < to; at++)
            line += file->joins[at + 1 - file->text];
    place->line = line;
    place->at = to;
}

/* The line on which a token begins, as it was before continued lines were joined. */
typedef struct {
    const char *start;
    int length;
    bool is_continued; /* a backslash followed */
} CcLine;

CcLine cc_line_of(const CcToken *token);
