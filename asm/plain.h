/* Writes the program again as one source that the original PAGE8 assembles to the same binary: macros
 * expanded, branches taken, files and modules in place, and all that is newer spelt in older terms. Each
 * function does nothing unless that is asked for, and then only in the last pass. */
#pragma once

#include "asm/operations.h"

void plain_begin_pass(Assembler *as);
void plain_end_pass(Assembler *as);
void plain_clear(Assembler *as);

/* Around each line. `operation` is NULL if there was none to assemble. */
void plain_begin_line(Assembler *as);
void plain_end_line(Assembler *as, const Operation *operation);

/* The line's text from `start` to the cursor stands for this symbol, or this value. */
void plain_symbol(Assembler *as, const char *start, const Symbol *symbol);
void plain_value(Assembler *as, const char *start, uint16_t value);

/* The original would not have moved the latest operand. */
void plain_correction(Assembler *as);

void plain_label(Assembler *as, const Symbol *symbol);
void plain_word(Assembler *as, uint16_t word);

/* What the newer directives come to. */
void plain_item(Assembler *as, unsigned index, const char *start);
void plain_long_list(Assembler *as);
void plain_reserved(Assembler *as, uint16_t address, unsigned count, uint16_t value);
void plain_begin_modules(Assembler *as);
