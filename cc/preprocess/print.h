/* Tokens back to text, for -E. */
#pragma once

#include "cc/common/compiler.h"

/* Appends C that reads as the same tokens, with their lines and indentation. */
void cc_print_tokens(CcCompiler *c, GString *out, const CcToken *tokens);
