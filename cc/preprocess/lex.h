/* Sources to files, and files to tokens. */
#pragma once

#include "cc/common/compiler.h"

const CcFile *cc_file(CcCompiler *c, const Source *source);

/* NULL if there is none. With NULL for `beside`, only the built-in library is searched. */
const CcFile *cc_find_file(CcCompiler *c, const char *name, const CcFile *beside);

CcToken *cc_lex(CcCompiler *c, const CcFile *file);

/* For text that the preprocessor has made. Its tokens all stand at `place`. */
CcToken *cc_lex_text(CcCompiler *c, const char *text, const CcToken *place);

CcToken *cc_copy_token(CcCompiler *c, const CcToken *token);

/* The token as it was written, which for a digraph is not its text. */
const char *cc_spelling(const CcToken *token);

/* Whether they might be read as other tokens if nothing stood between them. */
bool cc_would_join(const CcToken *left, const CcToken *right);

static inline bool cc_is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

/* Given an opening quote, finds the closing one, or else the end of the line. */
const char *cc_closing_quote(const char *opening);
