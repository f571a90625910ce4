/* The AC and the link while a trace is translated. What is known of them is kept here and not computed, and a
 * carry stays in the AC until the link is needed. */
#pragma once

#include "emu/emit.h"

typedef struct {
    bool known, link_known;
    bool carries; /* the host's AC may have more than 12 bits, of which the next still flips the link */
    uint16_t value;
    bool link;
} Accumulator;

/* Puts the true values in the host's registers, as they are between traces. */
void accumulator_flush(Accumulator *a, Code *c);
/* Leaves no carry in the AC. */
void accumulator_settle(Accumulator *a, Code *c);
/* The same, and the AC is then in its register. */
void accumulator_hold(Accumulator *a, Code *c);
void accumulator_clear(Accumulator *a, Code *c);

void accumulator_add(Accumulator *a, Code *c, unsigned operand);
void accumulator_and(Accumulator *a, Code *c, unsigned operand);
void accumulator_or(Accumulator *a, Code *c, unsigned operand);
void accumulator_or_byte(Accumulator *a, Code *c, size_t offset_in_machine, unsigned shift);
void accumulator_store(Accumulator *a, Code *c, unsigned operand);
/* Not for a rotation both ways. */
void accumulator_group1(Accumulator *a, Code *c, unsigned instruction);
/* CLA, MQA and MQL. */
void accumulator_group3(Accumulator *a, Code *c, unsigned instruction);
