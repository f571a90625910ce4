/* BLOCK ... ENDBLOCK. A block's names are read off its lines when it is entered, so that a forward reference
 * finds the block's own label and not an outer one. */
#pragma once

#include "asm/reader.h"

typedef struct {
    Symbol *name;
    Symbol *own;
    Symbol *outer; /* what the name meant before */
} Binding;

typedef struct {
    const Symbol *name;
    unsigned file, line;
    unsigned first_binding, end_binding;
} OpenBlock;

typedef struct {
    GArray *bindings; /* of all blocks in the order entered, so that each pass finds the same symbols */
    unsigned used;
    OpenBlock open[MAX_BLOCK_DEPTH];
    unsigned depth;
} Blocks;

void blocks_init(Assembler *as);
void blocks_clear(Assembler *as);

/* Leaves any block that is still open, which is an error. */
void blocks_end_pass(Assembler *as);

static inline Symbol *visible(Symbol *name)
{
    return name->is.private_twin ? name->is.private_twin : name;
}
