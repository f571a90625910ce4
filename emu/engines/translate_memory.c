/* The memory reference instructions in a trace. */
#include "emu/engines/translate.h"

#if EMIT_SUPPORTED

/* Where an indirect reference finds its operand: a field as an address, or one of these. */
enum { IN_DATA_FIELD = -1, IN_NO_FIELD = 0 };

static void add_field(Pdp8Code *c, int field)
{
    if (field == IN_DATA_FIELD)
        emit_add_data_field(c);
    else
        emit_add_field(c, field);
}

/* Leaves in X the address of an indirect reference's operand. */
static void follow_pointer(Pdp8Trace *t, unsigned pc, unsigned word, int field)
{
    Pdp8Code *c = &t->code;
    const Pdp8Operand pointer = (Pdp8Operand)isa_operand_address(pc, word);
    const bool counts = address_is_autoindex(pointer);
    emit_load_x(c, pointer);
    if (counts) {
        trace_depend(t, pointer, DEPENDENCY_STORE);
        known_note_store(t, pointer, false);
        emit_increment_x(c);
    }
    if (!isa_stores(word)) {
        if (counts)
            emit_store_x(c, pointer);
        add_field(c, field);
        return;
    }
    /* The pointer must not count until it is sure that the instruction will run. */
    add_field(c, field);
    trace_require_plain_store(t, pc);
    if (counts && field == IN_NO_FIELD)
        emit_store_x(c, pointer);
    else if (counts)
        emit_store_x_without_field(c, pointer);
}

/* What a pointer will give, which is known. */
static unsigned pointer_value(const Pdp8Trace *t, unsigned pointer)
{
    return (t->machine->state.core[pointer] + address_is_autoindex(pointer)) & WORD_MASK;
}

static void count_known_pointer(Pdp8Trace *t, unsigned pointer)
{
    if (address_is_autoindex(pointer))
        known_store(t, (Pdp8Operand)pointer, pointer_value(t, pointer));
}

static Pdp8Operand indirect_operand(Pdp8Trace *t, unsigned pc, unsigned word)
{
    const Pdp8 *m = t->machine;
    if (!known_data_field(t, pc)) {
        follow_pointer(t, pc, word, IN_DATA_FIELD);
        return EMIT_AT_X;
    }
    const unsigned pointer = isa_operand_address(pc, word);
    const unsigned field = address_in_field(m->state.cpu.dfield, 0);
    const unsigned address = field | pointer_value(t, pointer);
    /* A store into code may be only the first of a copy, which should not make the word volatile. */
    const bool needs_guard = isa_stores(word) && m->marks[address] & CORE_MARK_SLOW_STORE;
    if (needs_guard || !known_as_data(t, pointer)) {
        follow_pointer(t, pc, word, (int)field);
        return EMIT_AT_X;
    }
    count_known_pointer(t, pointer);
    return (Pdp8Operand)address;
}

static void combine(Pdp8Trace *t, unsigned word, Pdp8Operand operand)
{
    Pdp8Accumulator *a = &t->now.accumulator;
    const bool adds = opcode_of(word) == OP_TAD;
    if (word & INDIRECT_BIT || !known_as_data(t, operand))
        (adds ? accumulator_add : accumulator_and)(a, &t->code, operand);
    else
        (adds ? accumulator_add_constant : accumulator_and_constant)(a, &t->code,
                                                                     t->machine->state.core[operand]);
    trace_run(t);
}

static void deposit(Pdp8Trace *t, Pdp8Operand operand)
{
    known_note_store(t, operand, t->now.accumulator.known);
    accumulator_store(&t->now.accumulator, &t->code, operand);
    trace_run(t);
}

static void increment_and_skip(Pdp8Trace *t, unsigned pc, Pdp8Operand operand)
{
    if (known_as_stored(t, operand)) {
        trace_run(t);
        known_store(t, operand, t->machine->state.core[operand]);
        return;
    }
    known_note_store(t, operand, false);
    emit_increment(&t->code, operand);
    trace_run(t);
    trace_follow_skip(t, pc, EMIT_IF_ZERO);
}

void translate_data_reference(Pdp8Trace *t, unsigned pc, unsigned word)
{
    const Pdp8Operand operand =
        word & INDIRECT_BIT ? indirect_operand(t, pc, word) : (Pdp8Operand)isa_operand_address(pc, word);
    if (isa_stores(word) && operand != EMIT_AT_X)
        trace_depend(t, operand, DEPENDENCY_STORE);
    if (opcode_of(word) == OP_DCA)
        deposit(t, operand);
    else if (opcode_of(word) == OP_ISZ)
        increment_and_skip(t, pc, operand);
    else
        combine(t, word, operand);
}

static void run_jump(Pdp8Trace *t)
{
    trace_run(t);
    t->now.inhibit = false;
}

static void store_return_address(Pdp8Trace *t, unsigned pc, Pdp8Operand entry)
{
    known_store(t, entry, (pc + 1) & WORD_MASK);
}

/* Whether it is a JMP I through the entry of the subroutine that this trace last called. */
static bool is_return(const Pdp8Trace *t, unsigned pc, unsigned word)
{
    return opcode_of(word) == OP_JMP && t->call_depth > 0 &&
           t->calls[t->call_depth - 1] == isa_operand_address(pc, word);
}

/* It ends the trace, unless it is a return, which very likely comes back to the same address each time. */
static bool computed_jump(Pdp8Trace *t, unsigned pc, unsigned word)
{
    /* A JMP needs no field in X, since it uses no word at its target. */
    follow_pointer(t, pc, word, opcode_of(word) == OP_JMS ? t->now.jump_field : IN_NO_FIELD);
    if (opcode_of(word) == OP_JMS) {
        store_return_address(t, pc, EMIT_AT_X);
        emit_increment_x(&t->code);
    }
    run_jump(t);
    if (!is_return(t, pc, word)) {
        trace_leave(t, TRACE_EXIT_BY_POINTER, t->now.jump_field, t->now);
        return false;
    }
    t->call_depth--;
    emit_compare_x(&t->code, WORD_MASK, t->machine->state.cpu.pc);
    trace_side_exit(t, EMIT_IF_NONZERO, TRACE_EXIT_BY_POINTER, t->now.jump_field);
    return true;
}

/* The JMP I that ends an interrupt, whose field and mode are known only as it runs. */
static void restored_jump(Pdp8Trace *t, unsigned pc, unsigned word)
{
    follow_pointer(t, pc, word, IN_NO_FIELD);
    emit_enter_buffers(&t->code);
    run_jump(t);
    t->now.restored = false;
    trace_leave(t, TRACE_EXIT_BY_POINTER, 0, t->now);
}

/* A guard on the mode leaves to a trace that begins at the jump, so a first jump must take either mode. */
static void latch_in_either_mode(Pdp8Trace *t, unsigned pc, unsigned word)
{
    emit_test_flag(&t->code, EMIT_FLAG(state.cpu.user));
    const Pdp8Branch executive = emit_branch(&t->code, EMIT_IF_ZERO);
    trace_require_flag(t, pc, EMIT_FLAG(state.devices.tsc8.enabled), false);
    emit_store_constant(&t->code, EMIT_WORD(devices.tsc8.latch), word);
    emit_branch_target(&t->code, executive);
}

/* If a later guard leaves the jump to engine_step, that latches the same word again. */
static void latch_for_tsc8(Pdp8Trace *t, unsigned pc, unsigned word)
{
    if (t->length == 1) {
        latch_in_either_mode(t, pc, word);
        return;
    }
    if (!t->machine->state.cpu.user) {
        trace_require_executive(t, pc);
        return;
    }
    if (!t->user_known) {
        trace_require_flag(t, pc, EMIT_FLAG(state.cpu.user), true);
        trace_require_flag(t, pc, EMIT_FLAG(state.devices.tsc8.enabled), false);
    }
    t->user_known = true;
    emit_store_constant(&t->code, EMIT_WORD(devices.tsc8.latch), word);
}

bool translate_jump(Pdp8Trace *t, unsigned pc, unsigned word)
{
    if (t->machine->code_latches_jumps)
        latch_for_tsc8(t, pc, word);
    if (t->now.restored) {
        restored_jump(t, pc, word);
        return false;
    }
    const unsigned operand = isa_operand_address(pc, word);
    unsigned target = t->now.jump_field | (operand & WORD_MASK);
    if (word & INDIRECT_BIT) {
        if (!known_as_jump_pointer(t, operand))
            return computed_jump(t, pc, word);
        target = t->now.jump_field | pointer_value(t, operand);
        count_known_pointer(t, operand);
        if (is_return(t, pc, word))
            t->call_depth--;
    }
    if (opcode_of(word) == OP_JMS) {
        trace_depend(t, target, DEPENDENCY_STORE);
        store_return_address(t, pc, (Pdp8Operand)target);
        if (t->call_depth < TRACE_MAX_CALLS)
            t->calls[t->call_depth++] = target;
    }
    run_jump(t);
    return true;
}

#endif
