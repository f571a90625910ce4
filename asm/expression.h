/* Expressions, evaluated straight from the statement's text. */
#pragma once

#include "asm/reader.h"

/* The latest expression, and what the instruction that uses it needs to know. */
typedef struct {
    const char *start, *end;
    uint16_t value; /* of a literal, its address */
    bool literal;
    bool compound;   /* more than a lone term */
    bool named;      /* holds a symbol or `$`, so it is meant as an address */
    bool asks_field; /* the latest term has % or ? */
    bool ahead;      /* an address further down this page, which a page break could still move */

    /* Its first address: a label, a QUT symbol or `*`. */
    bool addressed, base_is_location;
    uint16_t base;
    uint8_t field;

    Symbol *latest;  /* the latest that had a meaning */
    Symbol *missing; /* the latest that had none */
} Operand;

/* Reads the statement's next expression. After an error its value is 0. */
uint16_t expression(Assembler *as);

/* The same within a DW list, which a `)` may end. The cursor is left just after it. */
uint16_t expression_in_list(Assembler *as);

/* The same, cut to `bits` bits with an error if it does not fit. */
uint16_t expression_of(Assembler *as, unsigned bits);

/* Whether the statement so far uses only earlier symbols. If not, that is an error. */
bool expression_is_known(Assembler *as);
