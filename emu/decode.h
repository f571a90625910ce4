/* Which of the interpreter's handlers a word needs, and with what operands. */
#pragma once

#include "emu/engine.h"

enum { DIRECT, DEFERRED, AUTOINDEXED, MODES };
typedef enum {
    /* The memory reference instructions come first, as opcode * MODES + mode. */
    DO_STEP = OP_IOT * MODES,
    DO_SET,
    DO_COUNT,
    DO_ROTATE, /* and one more for each value of the three rotate bits */
    DO_SKIP_ANY = DO_ROTATE + 8,
    DO_SKIP_NONE,
    DO_SKIP_EITHER,
    DO_MQ,
    DO_CDF,
    DO_CIF,
    DO_CDF_CIF,
    DO_RDF,
    DO_EAE,
    KINDS
} Kind;

static inline Kind decode_reference(Pdp8 *m, Op *op, unsigned address, unsigned word)
{
    unsigned operand = op->a = cpu_operand(address, word), opcode = word >> 9;
    unsigned mode = !(word & INDIRECT) ? DIRECT : cpu_is_autoindex(operand) ? AUTOINDEXED : DEFERRED;
    if (opcode == OP_JMS && mode == DEFERRED)
        m->marks[(address & FIELD) | m->state.core[operand]] |=
            m->marks[operand] & MARK_VARIABLE ? 0 : MARK_VARIABLE;
    if (mode == DIRECT && opcode >= OP_ISZ && opcode <= OP_JMS)
        m->marks[operand] |= MARK_VARIABLE;
    if (mode == DIRECT && opcode >= OP_JMS)
        op->a &= WORD;
    return m->marks[operand] & PDP8_WATCH_READ ? DO_STEP : opcode * MODES + mode;
}

static inline Kind decode_group1(Op *op, unsigned word)
{
    op->a = operate_kept(word);
    op->b = operate_flipped(word);
    if (!op->a)
        op->b = operate_group1(0, word, 0);
    if ((word & (RAL | RAR)) == (RAL | RAR))
        return DO_STEP;
    if (op->a && word & ROTATES) {
        op->b |= (word & IAC) << 15;
        return DO_ROTATE + (word & ROTATES) / 2;
    }
    return op->a && word & IAC ? DO_COUNT : DO_SET;
}

/* Most skips ask only whether any of some bits is set. */
static inline Kind decode_group2(Op *op, unsigned word)
{
    if (word & (OSR | HLT))
        return DO_STEP;
    op->b = word & CLA ? LINK : LAC;
    if (word & SZA && word & (SMA | SNL)) {
        op->a = word;
        return DO_SKIP_EITHER;
    }
    op->a = (word & SZA ? WORD : 0) | (word & SMA ? SIGN : 0) | (word & SNL ? LINK : 0);
    return !(word & SZA) == !(word & REVERSE) ? DO_SKIP_ANY : DO_SKIP_NONE;
}

static inline Kind decode(Pdp8 *m, Op *op, unsigned address)
{
    unsigned word = m->state.core[address];
    /* Leaving the last two words of a field to cpu_step spares every other from wrapping the PC. */
    if (m->marks[address] & PDP8_BREAK || (address & WORD) >= WORD - 1 || spin_is_delay(m, address))
        return DO_STEP;
    if (word >> 9 < OP_IOT)
        return decode_reference(m, op, address, word);
    if (word >> 9 == OP_IOT) {
        op->a = (word & 070) << 9;
        return word == RDF ? DO_RDF : cpu_changes_field(word) ? DO_CDF + (word & 3) - 1 : DO_STEP;
    }
    if (!(word & GROUP2))
        return decode_group1(op, word);
    if (!(word & GROUP3))
        return decode_group2(op, word);
    op->a = word;
    return word & (SCA | EAE_CODE) ? DO_EAE : DO_MQ;
}
