/* The portable engine: each word is decoded once into an op, and each op's handler jumps straight to the
 * next. */
#include "emu/engine.h"

enum { DIRECT, DEFERRED, AUTOINDEXED, MODES };
typedef enum {
    /* The memory reference instructions come first, as opcode * MODES + mode. */
    DO_STEP = OP_IOT * MODES,
    DO_CLEAR,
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
    return op->a && word & IAC ? DO_COUNT : op->b ? DO_SET : DO_CLEAR;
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
    return word & (SCA | EAE_CODE) ? DO_STEP : DO_MQ;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are labels. */
#define AT(label) (int32_t)((const char *)&&label - (const char *)&&undecoded)
#define MODES_OF(name) AT(name##_direct), AT(name##_deferred), AT(name##_autoindexed)
#define DISPATCH(handler) goto *((const char *)&&undecoded + (handler))
#define GO(next, time)                                                                                       \
    op = (next);                                                                                             \
    if (__builtin_expect((fuel -= FUEL(time)) < 0, 0))                                                       \
        goto leave;                                                                                          \
    DISPATCH(op->handler)
#define NEXT(time) GO(op + 1, time)
#define SKIP_IF(condition, time)                                                                             \
    if (condition) {                                                                                         \
        GO(op + 2, time);                                                                                    \
    }                                                                                                        \
    NEXT(time)
#define UNLESS_MARKED(address, bits)                                                                         \
    if (__builtin_expect(m->marks[address] & (bits), 0))                                                     \
    goto step

/* The three ways to an operand in `field`. Nothing changes until it is sure that the instruction will run. */
#define REFERENCE(name, direct_field, field, trouble, time, action)                                          \
    name##_direct : address = (direct_field) | op->a;                                                        \
    UNLESS_MARKED(address, (trouble) & ~PDP8_WATCH_READ);                                                    \
    action(time);                                                                                            \
    name##_deferred : address = (field) | core[op->a];                                                       \
    UNLESS_MARKED(address, trouble);                                                                         \
    action((time) + FAST_CYCLE);                                                                             \
    name##_autoindexed : address = (field) | ((core[op->a] + 1) & WORD);                                     \
    UNLESS_MARKED(address, trouble);                                                                         \
    UNLESS_MARKED(op->a, MARK_SLOW_STORE);                                                                   \
    core[op->a] = address & WORD;                                                                            \
    action((time) + SLOW_CYCLE)

#define DO_AND(time)                                                                                         \
    lac &= core[address] | LINK;                                                                             \
    NEXT(time)
#define DO_TAD(time)                                                                                         \
    lac += core[address];                                                                                    \
    NEXT(time)
#define DO_ISZ(time) SKIP_IF(!(core[address] = (core[address] + 1) & WORD), time)
#define DO_DCA(time)                                                                                         \
    core[address] = lac & WORD;                                                                              \
    lac &= LINK;                                                                                             \
    NEXT(time)
#define DO_JMS(time)                                                                                         \
    core[address] = (op + 1 - ops) & WORD;                                                                   \
    DO_JUMP(buffer | ((address + 1) & WORD), time)
#define DO_JMP(time) DO_JUMP(address, time)
#define DO_JUMP(target, time)                                                                                \
    cpu->inhibit = false;                                                                                    \
    GO(ops + (target), time)
#define ROTATION(name, bits)                                                                                 \
    name:                                                                                                    \
    lac = operate_rotate((((lac & op->a) ^ op->b) + (op->b >> 15)) & LAC, bits, 0);                          \
    NEXT(FAST_CYCLE)
/* NOLINTEND(bugprone-macro-parentheses) */

enum { EXECUTED = FAST_CYCLE + SLOW_CYCLE };

/* `lac` may have rubbish above the link. */
EngineEnd interpreter_run(Pdp8 *m, uint64_t most_time, const bool *heads)
{
    /* clang-format off */
    static const int32_t handlers[KINDS] = {
        MODES_OF(and), MODES_OF(tad), MODES_OF(isz), MODES_OF(dca), MODES_OF(jms), MODES_OF(jmp),
        AT(step), AT(clear), AT(set), AT(count),
        AT(step), AT(bsw), AT(ral), AT(rtl), AT(rar), AT(rtr), AT(step), AT(step),
        AT(skip_any), AT(skip_none), AT(skip_either), AT(mq), AT(cdf), AT(cif), AT(cdf_cif), AT(rdf)};
    /* clang-format on */
    Pdp8Cpu *const cpu = &m->state.cpu;
    uint16_t *const core = m->state.core;
    Op *const ops = m->ops, *op = ops + pdp8_pc(m);
    const Fuel full = fuel_take(m, most_time);
    Fuel fuel = full;
    size_t address, data_field = cpu->dfield << 12, buffer = cpu->ibuffer << 12;
    unsigned lac = cpu->link << 12 | cpu->ac;
    EngineEnd end = ENGINE_RESTED;
    DISPATCH(op->handler);

undecoded : {
    address = op - ops;
    bool is_head = heads && heads[address];
    if (is_head && fuel != full) {
        end = ENGINE_LEFT;
        goto leave;
    }
    int32_t handler = handlers[decode(m, op, address)];
    if (!is_head && !(m->marks[address] & MARK_VOLATILE)) {
        core_rely(m, address, MARK_DECODED);
        op->handler = handler;
    }
    DISPATCH(handler);
}
    REFERENCE(and, 0, data_field, PDP8_WATCH_READ, EXECUTED, DO_AND);
    REFERENCE(tad, 0, data_field, PDP8_WATCH_READ, EXECUTED, DO_TAD);
    REFERENCE(isz, 0, data_field, PDP8_WATCH_READ | MARK_SLOW_STORE, EXECUTED, DO_ISZ);
    REFERENCE(dca, 0, data_field, MARK_SLOW_STORE, EXECUTED, DO_DCA);
    REFERENCE(jms, buffer, buffer, MARK_SLOW_STORE, EXECUTED, DO_JMS);
    REFERENCE(jmp, buffer, buffer, 0, FAST_CYCLE, DO_JMP);
    ROTATION(bsw, BSW);
    ROTATION(ral, RAL);
    ROTATION(rtl, RTL);
    ROTATION(rar, RAR);
    ROTATION(rtr, RTR);
clear:
    lac &= op->a;
    NEXT(FAST_CYCLE);
set:
    lac = (lac & op->a) ^ op->b;
    NEXT(FAST_CYCLE);
count:
    lac = ((lac & op->a) ^ op->b) + 1;
    NEXT(FAST_CYCLE);
skip_any:
    address = lac & op->a;
    lac &= op->b;
    SKIP_IF(address, FAST_CYCLE);
skip_none:
    address = lac & op->a;
    lac &= op->b;
    SKIP_IF(!address, FAST_CYCLE);
skip_either:
    address = operate_skips(lac, op->a);
    lac &= op->b;
    SKIP_IF(address, FAST_CYCLE);
mq:
    lac = (lac & LINK) | operate_mq(cpu, lac & WORD, op->a);
    NEXT(FAST_CYCLE);
cdf:
    if (cpu->user)
        goto step;
    data_field = op->a;
    NEXT(FAST_CYCLE);
cdf_cif:
    data_field = cpu->user ? data_field : op->a;
cif:
    if (cpu->user)
        goto step;
    buffer = op->a;
    cpu->inhibit = true;
    NEXT(FAST_CYCLE);
rdf:
    if (cpu->user)
        goto step;
    lac |= data_field >> 9;
    NEXT(FAST_CYCLE);

step:
    end = ENGINE_STEP;
leave:
    cpu->pc = (op - ops) & WORD;
    cpu->ifield = (op - ops) >> 12;
    cpu->ibuffer = buffer >> 12;
    cpu->dfield = data_field >> 12;
    cpu->ac = lac & WORD;
    cpu->link = lac >> 12 & 1;
    fuel_account(m, full - fuel);
    return end;
}
