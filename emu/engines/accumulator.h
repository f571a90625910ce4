/* The AC and the link while a trace is translated. What is known of them is kept here and not computed, a
 * carry stays in the AC until the link is needed, and rotations wait to be done as one. */
#pragma once

#include "emu/engines/emit.h"

typedef struct {
    bool known; /* the AC is `value`, whatever its register holds */
    uint16_t value;
    bool link_known; /* the link is `link`, whatever its register holds */
    bool link;
    bool has_carry; /* the AC's register may have more than 12 bits, of which the next still flips the link */
    uint8_t rotation; /* places that the link and the AC, as the rest has them, have yet to rotate left */
} Pdp8Accumulator;

/* Puts the true values in the host's registers, as they are between traces. */
void accumulator_flush(Pdp8Accumulator *a, Pdp8Code *c);
/* Puts the AC's true value in its register. */
void accumulator_load(Pdp8Accumulator *a, Pdp8Code *c);
/* After this, what a skip of group 2 tests is known or in its register. Its CLA, if it has one, must follow.
 */
void accumulator_prepare_test(Pdp8Accumulator *a, Pdp8Code *c, unsigned instruction);
/* CLA. It leaves the AC's register as it is, so that a skip can still test that. */
void accumulator_clear(Pdp8Accumulator *a, Pdp8Code *c);

void accumulator_add_constant(Pdp8Accumulator *a, Pdp8Code *c, unsigned value);
void accumulator_and_constant(Pdp8Accumulator *a, Pdp8Code *c, unsigned value);
void accumulator_add(Pdp8Accumulator *a, Pdp8Code *c, Pdp8Operand operand);
void accumulator_and(Pdp8Accumulator *a, Pdp8Code *c, Pdp8Operand operand);
void accumulator_or(Pdp8Accumulator *a, Pdp8Code *c, Pdp8Operand operand);
void accumulator_store(Pdp8Accumulator *a, Pdp8Code *c, Pdp8Operand operand);
/* Its operand is X. */
void accumulator_call(Pdp8Accumulator *a, Pdp8Code *c, Pdp8Operation *operation);
/* The AC becomes the link alone, as its sign; and the link becomes the sign, as for GTF and RTF. */
void accumulator_from_link(Pdp8Accumulator *a, Pdp8Code *c);
void accumulator_sign_to_link(Pdp8Accumulator *a, Pdp8Code *c);

/* Not for a rotation both ways. */
void accumulator_group1(Pdp8Accumulator *a, Pdp8Code *c, unsigned instruction);
/* CLA, MQA and MQL. */
void accumulator_group3(Pdp8Accumulator *a, Pdp8Code *c, unsigned instruction);
