/* Text in core, in each of the ways that programs keep it. */
#pragma once

#include <stdbool.h>

#include "emu/state.h"

enum { EXPR_BYTE_MASK = 0377 };

typedef enum {
    EXPR_TEXT_ASCII,  /* a character in each word */
    EXPR_TEXT_SIXBIT, /* two */
    EXPR_TEXT_PACKED, /* three in two words, as in OS/8's files */
} ExprTextEncoding;

ExprTextEncoding expr_guess_encoding(const Pdp8Word *core, unsigned address);
/* Whether the text begins in that word, or for OS/8's packing in that pair. */
bool expr_text_begins_at(const Pdp8Word *core, unsigned address, ExprTextEncoding encoding, const char *text);
/* In quotes, up to its terminator and from at most `*words` words, which becomes how many were used. */
char *expr_format_text(const Pdp8Word *core, unsigned address, ExprTextEncoding encoding, unsigned *words);
