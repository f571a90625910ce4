/* The terms of an expression: constants, symbols and the location counter. */
#pragma once

#include "asm/reader.h"

typedef struct {
    bool dollar;   /* $: an absolute address, or a macro's local symbol */
    bool field;    /* % */
    bool contents; /* & */
} Prefixes;

Prefixes term_prefixes(Assembler *as);

/* Steps the statement's cursor past a term, or after an error leaves it on the character at fault. */
bool term(Assembler *as, Prefixes prefixes, uint16_t *value);
