/* The steps from which traces are made. One file turns them into each host's machine code.
 *
 * The host keeps these in registers:
 *   AC    16 bits or more, so that sums may run over: the carry into bit 12 then still belongs to the link
 *   link, data field, fuel
 *   X     a computed address or word
 * An operand is an address in core, or one of the AT_ values. Tests set a condition for the next emit_branch.
 */
#pragma once

#include "emu/engine.h"

#if defined(__x86_64__) && !defined(PDP8_INTERPRETER_ONLY)
#define EMIT_SUPPORTED 1
#else
#define EMIT_SUPPORTED 0
#endif

enum { AT_X = PDP8_CORE_WORDS, AT_MQ, AT_SWITCHES };
#define EMIT_CPU(member) offsetof(Pdp8, state.cpu.member)
enum { CODE_BYTES = 65536 };

typedef struct {
    uint8_t bytes[CODE_BYTES];
    size_t size;
} Code;

/* Runs the trace at `entry`, with `slots` as the table of all traces. It returns a word given to emit_return,
 * or the address for which a slot had no trace. */
typedef uint32_t Enter(Pdp8 *m, const void *const *slots, uint32_t place, Fuel *fuel, const void *entry);

/* What emit_call calls: the machine's registers are in its state, but for the PC. The result has the fuel and
 * the address to go on with, or RESULT_STOPPED to return that. */
enum { RESULT_STOPPED = -1 };
typedef struct {
    Fuel fuel;
    int64_t address;
} Resumption;
typedef Resumption Helper(Pdp8 *m, Fuel fuel, uint32_t argument);

/* An Enter, then what an empty slot points at, whose offset is the result. */
size_t emit_runtime(Code *c);
/* What emit_call goes through. Before the slots stand the Helper, this, and the value of an empty slot. */
void emit_call_runtime(Code *c);

void emit_set_ac(Code *c, unsigned value);
void emit_load_ac(Code *c, unsigned operand);
void emit_add(Code *c, unsigned operand);
void emit_and(Code *c, unsigned operand);
void emit_or(Code *c, unsigned operand);
void emit_add_constant(Code *c, unsigned value);
void emit_xor_constant(Code *c, unsigned value);
void emit_or_data_field(Code *c);
void emit_mask_ac(Code *c);
void emit_or_x(Code *c, unsigned shift);
void emit_or_nonzero(Code *c, unsigned shift); /* a one, unless the condition is zero */

void emit_swap_mq(Code *c);
/* Between these two the AC holds the MQ too, as its low twelve bits. */
void emit_join_mq(Code *c);
void emit_split_mq(Code *c);
/* These take the word at X. */
void emit_add_shifted(Code *c, unsigned shift);
void emit_multiply_add(Code *c); /* by the MQ; the result is joined */
void emit_store_double(Code *c); /* the MQ there, and the AC after it */

void emit_set_link(Code *c, bool link);
void emit_flip_link(Code *c);
void emit_link_from_sign(Code *c);
void emit_carry_to_link(Code *c);
/* These leave the link in the AC, as its carry. */
void emit_shift_in_link(Code *c);
void emit_merge_link(Code *c);
/* Of the low `width` bits of the AC, above which it is clear. It leaves rubbish there. */
void emit_rotate_right(Code *c, unsigned width, unsigned places);

void emit_store_ac(Code *c, unsigned operand);
void emit_store_constant(Code *c, unsigned operand, unsigned value);
void emit_set_byte(Code *c, size_t offset_in_machine, uint8_t value);
void emit_and_flag(Code *c, size_t offset_in_machine, size_t other);
void emit_drop_requests(Code *c, uint32_t bits);

/* X is the word, or the word after it. */
void emit_load_x(Code *c, unsigned address, bool incremented);
void emit_x_from_ac(Code *c);
void emit_x_from_byte(Code *c, size_t offset_in_machine);
void emit_byte_from_x(Code *c, size_t offset_in_machine, unsigned shift, unsigned bits);
/* The mode becomes that of its buffer, and X gets the field of the instruction buffer. */
void emit_enter_buffers(Code *c);
void emit_increment_x(Code *c);
void emit_store_x(Code *c, unsigned address);
void emit_add_field(Code *c, unsigned field);
void emit_add_data_field(Code *c);
void emit_set_data_field(Code *c, unsigned field);
void emit_data_field_from_x(Code *c, unsigned shift);

/* The condition is that the result, or all the bits tested, or the difference, is zero. */
void emit_increment(Code *c, unsigned operand);
void emit_test_ac(Code *c, unsigned bits);
void emit_test_ac_and_mq(Code *c);
void emit_test_requests(Code *c, uint32_t bits);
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
void emit_jump(Code *c, uint32_t place, unsigned slot);
void emit_jump_to_x(Code *c, unsigned field);
void emit_jump_by_x(Code *c, unsigned address, unsigned first_slot);
void emit_call(Code *c, uint32_t argument);
void emit_return(Code *c, uint32_t result);
void emit_return_pc(Code *c);
