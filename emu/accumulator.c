#include "emu/accumulator.h"

#if EMIT_SUPPORTED

static void hold_link(Accumulator *a, Code *c)
{
    if (a->link_known)
        emit_set_link(c, a->link);
    a->link_known = false;
}

static void hold_value(Accumulator *a, Code *c)
{
    if (a->known)
        emit_set_ac(c, a->value);
    a->known = false;
}

static void flip_link(Accumulator *a, Code *c)
{
    if (a->link_known)
        a->link = !a->link;
    else
        emit_flip_link(c);
}

static void take_carry(Accumulator *a, Code *c)
{
    if (!a->carries)
        return;
    hold_link(a, c);
    emit_carry_to_link(c);
    a->carries = false;
}

void accumulator_settle(Accumulator *a, Code *c)
{
    if (!a->carries)
        return;
    take_carry(a, c);
    emit_mask_ac(c);
}

void accumulator_hold(Accumulator *a, Code *c)
{
    accumulator_settle(a, c);
    hold_value(a, c);
}

void accumulator_flush(Accumulator *a, Code *c)
{
    accumulator_hold(a, c);
    hold_link(a, c);
}

void accumulator_clear(Accumulator *a, Code *c)
{
    take_carry(a, c);
    a->known = true;
    a->value = 0;
}

static bool is_zero(const Accumulator *a)
{
    return a->known && !a->value;
}

void accumulator_add(Accumulator *a, Code *c, unsigned operand)
{
    if (a->known)
        emit_load_ac(c, operand);
    else
        emit_add(c, operand);
    if (a->known && a->value)
        emit_add_constant(c, a->value);
    a->carries = !is_zero(a);
    a->known = false;
}

void accumulator_and(Accumulator *a, Code *c, unsigned operand)
{
    if (is_zero(a))
        return;
    accumulator_hold(a, c);
    emit_and(c, operand);
}

void accumulator_or(Accumulator *a, Code *c, unsigned operand)
{
    if (is_zero(a)) {
        accumulator_add(a, c, operand);
    } else {
        hold_value(a, c);
        emit_or(c, operand);
    }
}

void accumulator_or_byte(Accumulator *a, Code *c, size_t offset_in_machine, unsigned shift)
{
    hold_value(a, c);
    emit_x_from_byte(c, offset_in_machine);
    emit_or_x(c, shift);
}

void accumulator_store(Accumulator *a, Code *c, unsigned operand)
{
    accumulator_settle(a, c);
    if (a->known)
        emit_store_constant(c, operand, a->value);
    else
        emit_store_ac(c, operand);
    accumulator_clear(a, c);
}

static void clear_link(Accumulator *a, Code *c, bool clearing_ac)
{
    if (a->carries && !clearing_ac)
        emit_mask_ac(c);
    a->carries = a->link = false;
    a->link_known = true;
}

static void complement(Accumulator *a, Code *c)
{
    if (a->known)
        a->value ^= WORD;
    else
        emit_xor_constant(c, WORD);
}

static void increment(Accumulator *a, Code *c)
{
    if (!a->known) {
        emit_add_constant(c, 1);
        a->carries = true;
    } else if (!(a->value = (a->value + 1) & WORD)) {
        flip_link(a, c);
    }
}

static void rotate_once_left(Accumulator *a, Code *c)
{
    accumulator_flush(a, c);
    emit_shift_in_link(c);
    *a = (Accumulator){.link_known = true, .carries = true};
}

static void rotate_right(Accumulator *a, Code *c, unsigned places)
{
    accumulator_hold(a, c);
    if (!a->link_known)
        emit_merge_link(c);
    else if (a->link)
        emit_xor_constant(c, LINK);
    emit_rotate_right(c, 13, places);
    *a = (Accumulator){.link_known = true, .carries = true};
}

static void rotate(Accumulator *a, Code *c, unsigned bits)
{
    if (a->known && (a->link_known || bits == BSW)) {
        unsigned lac = operate_rotate(a->link << 12 | a->value, bits, 0);
        a->value = lac & WORD;
        a->link = lac >> 12;
    } else if (bits == BSW) {
        accumulator_hold(a, c);
        emit_rotate_right(c, 12, 6);
        emit_mask_ac(c);
    } else if (bits & RAR) {
        rotate_right(a, c, bits == RTR ? 2 : 1);
    } else {
        for (unsigned places = bits == RTL ? 2 : 1; places; places--)
            rotate_once_left(a, c);
    }
}

void accumulator_group1(Accumulator *a, Code *c, unsigned instruction)
{
    if (instruction & CLL)
        clear_link(a, c, instruction & CLA);
    if (instruction & CLA)
        accumulator_clear(a, c);
    if (instruction & CMA)
        complement(a, c);
    if (instruction & CML)
        flip_link(a, c);
    if (instruction & IAC)
        increment(a, c);
    if (instruction & ROTATES)
        rotate(a, c, instruction & ROTATES);
}

void accumulator_group3(Accumulator *a, Code *c, unsigned instruction)
{
    if (instruction & CLA)
        accumulator_clear(a, c);
    if (instruction & MQA && instruction & MQL) {
        accumulator_hold(a, c);
        emit_swap_mq(c);
    } else if (instruction & MQA) {
        accumulator_or(a, c, AT_MQ);
    } else if (instruction & MQL) {
        accumulator_store(a, c, AT_MQ);
    }
}

#endif
