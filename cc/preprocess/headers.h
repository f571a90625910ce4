/* What the compiler knows of its library's headers. */
#pragma once

#include "cc/common/compiler.h"

/* Whether the library has only a part of this header, so that a program may well bring a fuller one. */
bool cc_is_partial_header(const char *name);
extern const char cc_partial_header_names[]; /* for a message */

/* The header that declares a type, a macro or a variable of this name; or NULL. */
const char *cc_header_declaring(CcCompiler *c, const char *name);
