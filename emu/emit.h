/* The steps from which traces are made. One file turns them into each host's machine code.
 *
 * The host keeps these in registers:
 *   AC    16 bits or more, so that sums may run over: the carry into bit 12 then still belongs to the link
 *   link, data field, fuel
 *   X     a computed address or word
 * An operand is an address in core, or AT_X, or AT_MQ. Tests set a condition for the next emit_branch. */
#pragma once

#include "emu/engine.h"

#if defined(__x86_64__) && !defined(PDP8_INTERPRETER_ONLY)
#define EMIT_SUPPORTED 1
#else
#define EMIT_SUPPORTED 0
#endif

enum { AT_X = PDP8_CORE_WORDS, AT_MQ };
enum { CODE_BYTES = 32768 };

typedef struct {
    uint8_t bytes[CODE_BYTES];
    size_t size;
} Code;

/* Runs the trace at `entry`, with `slots` as the table of all traces. It returns a word given to emit_return,
 * or the address for which a slot had no trace. */
typedef uint32_t Enter(Pdp8 *m, const void *const *slots, const void *entry, Fuel *fuel);

/* An Enter, then what an empty slot points at, whose offset is the result. */
size_t emit_runtime(Code *c);

void emit_set_ac(Code *c, unsigned value);
void emit_load_ac(Code *c, unsigned operand);
void emit_add(Code *c, unsigned operand);
void emit_and(Code *c, unsigned operand);
void emit_or(Code *c, unsigned operand);
void emit_add_constant(Code *c, unsigned value);
void emit_xor_constant(Code *c, unsigned value);
void emit_or_data_field(Code *c);
void emit_mask_ac(Code *c);
void emit_swap_mq(Code *c);

void emit_set_link(Code *c, bool link);
void emit_flip_link(Code *c);
void emit_carry_to_link(Code *c);
/* These leave the link in the AC, as its carry. */
void emit_shift_in_link(Code *c);
void emit_merge_link(Code *c);
/* Of the low `width` bits of the AC, above which it is clear. It leaves rubbish there. */
void emit_rotate_right(Code *c, unsigned width, unsigned places);

void emit_store_ac(Code *c, unsigned operand);
void emit_store_constant(Code *c, unsigned operand, unsigned value);
void emit_set_flag(Code *c, size_t offset_in_machine, bool value);
void emit_and_flag(Code *c, size_t offset_in_machine, size_t other);

/* X is the word, or the word after it. */
void emit_load_x(Code *c, unsigned address, bool incremented);
void emit_increment_x(Code *c);
void emit_store_x(Code *c, unsigned address);
void emit_add_field(Code *c, unsigned field);
void emit_add_data_field(Code *c);
void emit_set_data_field(Code *c, unsigned field);
void emit_data_field_from_x(Code *c); /* which holds a CDF */

/* The condition is that the result, or all the bits tested, or the difference, is zero. */
void emit_increment(Code *c, unsigned operand);
void emit_test_ac(Code *c, unsigned bits);
void emit_test_link(Code *c);
void emit_test_flag(Code *c, size_t offset_in_machine);
void emit_test_marks(Code *c, unsigned bits);
void emit_compare_x(Code *c, unsigned bits, unsigned value);
void emit_compare_pc(Code *c, unsigned address); /* at the start of a trace */

/* These give a place for emit_land. */
size_t emit_branch(Code *c, bool if_zero);
size_t emit_take_fuel(Code *c); /* branches if there is too little */
void emit_land(Code *c, size_t branch);
void emit_fix_fuel(Code *c, size_t take, int32_t fuel);
void emit_refund(Code *c, int32_t fuel);

void emit_loop(Code *c, size_t offset);
void emit_jump(Code *c, unsigned address);
void emit_jump_to_x(Code *c, unsigned field);
void emit_jump_by_x(Code *c, unsigned address, unsigned first_slot);
void emit_return(Code *c, uint32_t result);
void emit_return_pc(Code *c);
