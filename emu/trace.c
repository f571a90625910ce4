/* Turns each instruction into the steps of emit.h, just before cpu_step runs it and shows which way it goes.
 */
#include "emu/trace.h"

#if EMIT_SUPPORTED

#define CPU(member) offsetof(Pdp8, state.cpu.member)

enum { CDF_FIELD = 070, CDF_0 = 06201, IOF = 06002 };
/* A trace that is this long ends at its next jump. */
enum { LONG_ENOUGH = 48 };

static unsigned after(unsigned address, unsigned words)
{
    return (address & FIELD) | ((address + words) & WORD);
}

static void use(Trace *t, unsigned address)
{
    t->uses[t->use_count++] = address;
}

static void rely_on(Trace *t, unsigned address)
{
    core_rely(t->m, address, MARK_TRANSLATED);
    use(t, address);
}

/* A store to a fixed address tests nothing, so whatever is there can no longer be taken for constant. */
static void claim(Trace *t, unsigned address)
{
    uint8_t *marks = &t->m->marks[address];
    if (*marks & MARK_CODE) {
        core_forget(t->m, address);
        *marks |= MARK_VOLATILE;
    }
    *marks |= MARK_STORED | MARK_VARIABLE;
    use(t, address);
}

static void side_exit(Trace *t, bool if_zero, ExitKind kind, unsigned pc)
{
    t->exits[t->exit_count++] = (Exit){emit_branch(&t->code, if_zero), kind, pc, t->now};
}

static void leave(Trace *t, ExitKind kind, unsigned pc, Progress progress)
{
    Code *c = &t->code;
    accumulator_flush(&progress.accumulator, c);
    emit_refund(c, t->now.fuel - progress.fuel);
    if (progress.inhibit) {
        emit_return(c, pc | RESULT_STEP | RESULT_INHIBIT | progress.buffer >> 12 << RESULT_BUFFER_SHIFT);
    } else if (kind == EXIT_STEP) {
        emit_return(c, pc | RESULT_STEP);
    } else if (kind == EXIT_BY_POINTER) {
        emit_jump_to_x(c, pc & FIELD);
    } else if (kind == EXIT_BY_WORD) {
        emit_load_x(c, pc, false);
        emit_jump_by_x(c, pc, trace_first_variant(pc));
    } else {
        emit_jump(c, pc);
    }
}

/* Runs the instruction, and charges the trace for it. */
static void run(Trace *t)
{
    uint64_t before = t->m->state.time;
    cpu_step(t->m);
    t->now.fuel += FUEL((int32_t)(t->m->state.time - before));
}

/* Leaves the operand's address in X. Nothing is stored until it is sure that the instruction will run. */
static void follow(Trace *t, unsigned pc, unsigned pointer, bool jumps, bool stores)
{
    Code *c = &t->code;
    bool counts = cpu_is_autoindex(pointer);
    if (counts)
        claim(t, pointer);
    for (int pass = stores && counts ? 0 : 1; pass < 2; pass++) {
        emit_load_x(c, pointer, counts);
        if (counts && pass)
            emit_store_x(c, pointer);
        if (!jumps)
            emit_add_data_field(c);
        else if (stores)
            emit_add_field(c, t->now.buffer);
        if (stores && !(counts && pass)) {
            emit_test_marks(c, MARK_SLOW_STORE);
            side_exit(t, false, EXIT_STEP, pc);
        }
    }
}

static void data_reference(Trace *t, unsigned pc, unsigned word)
{
    Accumulator *a = &t->now.accumulator;
    unsigned opcode = word >> 9, operand = cpu_operand(pc, word);
    if (word & INDIRECT) {
        follow(t, pc, operand, false, opcode >= OP_ISZ);
        operand = AT_X;
    } else if (opcode >= OP_ISZ) {
        claim(t, operand);
    }
    if (opcode == OP_AND)
        accumulator_and(a, &t->code, operand);
    else if (opcode == OP_TAD)
        accumulator_add(a, &t->code, operand);
    else if (opcode == OP_DCA)
        accumulator_store(a, &t->code, operand);
    else
        emit_increment(&t->code, operand);
    run(t);
    bool skipped = pdp8_pc(t->m) != after(pc, 1);
    if (opcode == OP_ISZ)
        side_exit(t, !skipped, EXIT_JUMP, after(pc, skipped ? 1 : 2));
}

static void complete_jump(Trace *t)
{
    run(t);
    t->now.inhibit = false;
}

/* A JMP I through the entry of a subroutine that this trace has called very likely comes back to the trace.
 */
static bool computed_jump(Trace *t, unsigned pc, unsigned word)
{
    unsigned pointer = cpu_operand(pc, word), field = t->now.buffer;
    bool calls = word >> 9 == OP_JMS, returns = !calls && t->depth && t->calls[t->depth - 1] == pointer;
    follow(t, pc, pointer, true, calls);
    if (calls) {
        emit_store_constant(&t->code, AT_X, after(pc, 1) & WORD);
        emit_increment_x(&t->code);
    }
    complete_jump(t);
    if (!returns) {
        leave(t, EXIT_BY_POINTER, field, t->now);
        return false;
    }
    t->depth--;
    emit_compare_x(&t->code, WORD, t->m->state.cpu.pc);
    side_exit(t, false, EXIT_BY_POINTER, field);
    return true;
}

static bool is_constant(const Pdp8 *m, unsigned pointer)
{
    return !cpu_is_autoindex(pointer) && !(m->marks[pointer] & (MARK_VARIABLE | MARK_VOLATILE));
}

/* False if the trace has ended with it. */
static bool jump(Trace *t, unsigned pc, unsigned word)
{
    unsigned operand = cpu_operand(pc, word), target = t->now.buffer | (operand & WORD);
    if (word & INDIRECT) {
        target = t->now.buffer | t->m->state.core[operand];
        if (!is_constant(t->m, operand))
            return computed_jump(t, pc, word);
        rely_on(t, operand);
    }
    if (word >> 9 == OP_JMS) {
        claim(t, target);
        emit_store_constant(&t->code, target, after(pc, 1) & WORD);
        if (t->depth < TRACE_CALLS)
            t->calls[t->depth++] = target;
    }
    complete_jump(t);
    return true;
}

/* Of the conditions that are not known, the trace counts on one that held, or on none holding. */
static void skip(Trace *t, unsigned pc, unsigned word)
{
    Accumulator *a = &t->now.accumulator;
    const Pdp8Cpu *cpu = &t->m->state.cpu;
    unsigned lac = cpu->link << 12 | cpu->ac, asked = word & (SMA | SZA | SNL);
    if (asked)
        accumulator_settle(a, &t->code);
    unsigned known = (a->known ? SMA | SZA : 0) | (a->link_known ? SNL : 0);
    unsigned tests = operate_skips(lac, asked & known) ? 0 : asked & ~known;
    bool met = operate_skips(lac, asked);
    if (word & CLA)
        accumulator_clear(a, &t->code);
    run(t);
    unsigned other_way = after(pc, pdp8_pc(t->m) == after(pc, 1) ? 2 : 1);
    size_t joins[2], join_count = 0;
    for (unsigned test = SMA; test >= SNL; test /= 2) {
        if (!(tests & test))
            continue;
        if (test == SNL)
            emit_test_link(&t->code);
        else
            emit_test_ac(&t->code, test == SMA ? SIGN : WORD);
        tests &= ~test;
        if (met && tests)
            joins[join_count++] = emit_branch(&t->code, test == SZA);
        else
            side_exit(t, (test == SZA) != met, EXIT_JUMP, other_way);
    }
    while (join_count)
        emit_land(&t->code, joins[--join_count]);
}

static void require_executive(Trace *t, unsigned pc)
{
    if (t->executive)
        return;
    emit_test_flag(&t->code, CPU(user));
    side_exit(t, false, EXIT_STEP, pc);
    t->executive = true;
}

static void iot(Trace *t, unsigned pc, unsigned word)
{
    require_executive(t, pc);
    if (word == IOF) {
        emit_set_flag(&t->code, CPU(ion), false);
    } else if (word == RDF) {
        accumulator_hold(&t->now.accumulator, &t->code);
        emit_or_data_field(&t->code);
    } else {
        if (word & CDF)
            emit_set_data_field(&t->code, (word & CDF_FIELD) << 9);
        if (word & CIF) {
            t->now.buffer = (word & CDF_FIELD) << 9;
            t->now.inhibit = true;
        }
    }
    run(t);
}

/* A CDF that the program computes is the commonest volatile word, and needs no variants. */
static void computed_cdf(Trace *t, unsigned pc)
{
    require_executive(t, pc);
    emit_load_x(&t->code, pc, false);
    emit_compare_x(&t->code, WORD & ~CDF_FIELD, CDF_0);
    side_exit(t, false, EXIT_BY_WORD, pc);
    emit_data_field_from_x(&t->code);
    run(t);
}

static void operate(Trace *t, unsigned pc, unsigned word)
{
    Accumulator *a = &t->now.accumulator;
    if (!(word & GROUP2)) {
        accumulator_group1(a, &t->code, word);
    } else if (word & GROUP3) {
        accumulator_group3(a, &t->code, word);
        emit_and_flag(&t->code, CPU(gt), CPU(mode_b));
    } else {
        skip(t, pc, word);
        return;
    }
    run(t);
}

static bool stores_in_watched_word(const Pdp8 *m, unsigned address, unsigned word)
{
    unsigned opcode = word >> 9, operand = cpu_operand(address, word), pointer = m->state.core[operand];
    if (word & INDIRECT && cpu_is_autoindex(operand) && m->marks[operand] & PDP8_WATCH_WRITE)
        return true;
    if (word & INDIRECT)
        operand = m->state.cpu.dfield << 12 | ((pointer + cpu_is_autoindex(operand)) & WORD);
    if (opcode == OP_JMS)
        operand = m->state.cpu.ibuffer << 12 | (operand & WORD);
    return opcode >= OP_ISZ && opcode <= OP_JMS && m->marks[operand] & PDP8_WATCH_WRITE;
}

bool trace_can_run(const Pdp8 *m, unsigned address)
{
    unsigned word = m->state.core[address];
    if (m->marks[address] & PDP8_BREAK || spin_is_delay(m, address))
        return false;
    if (word >> 9 < OP_IOT)
        return !stores_in_watched_word(m, address, word);
    if (word >> 9 == OP_IOT)
        return !m->state.cpu.user && (cpu_changes_field(word) || word == RDF || word == IOF);
    if (!(word & GROUP2))
        return (word & (RAL | RAR)) != (RAL | RAR);
    return !(word & (word & GROUP3 ? SCA | EAE_CODE : OSR | HLT));
}

/* False if the trace has ended with it. */
static bool translate(Trace *t, unsigned pc)
{
    unsigned word = t->m->state.core[pc], opcode = word >> 9;
    if (opcode < OP_JMS)
        data_reference(t, pc, word);
    else if (opcode < OP_IOT)
        return jump(t, pc, word);
    else if (opcode == OP_IOT)
        iot(t, pc, word);
    else
        operate(t, pc, word);
    return true;
}

/* A jump to a loop, or to another trace, is a good place to stop, unless a return is still to come. */
static bool should_end(const Trace *t, unsigned pc)
{
    unsigned last = t->path[t->length - 1], opcode = t->m->state.core[last] >> 9;
    if (t->length == TRACE_LENGTH || t->m->state.time >= engine_deadline(t->m))
        return true;
    if (pc == t->path[0] && !t->now.inhibit && !t->depth)
        return true;
    if (opcode != OP_JMP)
        return false;
    for (unsigned i = t->length; !(t->m->state.core[last] & INDIRECT) && i-- && (t->path[i] ^ pc) < 0200;)
        if (t->path[i] == pc)
            return true;
    return t->length >= LONG_ENOUGH || (t->heads[pc] && !t->depth);
}

static void end_at(Trace *t, unsigned pc, bool loops)
{
    if (loops && pc == t->path[0] && !t->now.inhibit) {
        accumulator_flush(&t->now.accumulator, &t->code);
        emit_loop(&t->code, 0);
    } else {
        leave(t, EXIT_JUMP, pc, t->now);
    }
}

static void follow_path(Trace *t, bool variant)
{
    Pdp8 *m = t->m;
    for (;;) {
        unsigned pc = pdp8_pc(m);
        bool changes = t->length && m->marks[pc] & MARK_VOLATILE;
        if (t->length && should_end(t, pc)) {
            end_at(t, pc, !variant);
            return;
        }
        if (!trace_can_run(m, pc) || (changes && (m->state.core[pc] & ~CDF_FIELD) != CDF_0)) {
            use(t, pc);
            leave(t, changes ? EXIT_BY_WORD : EXIT_STEP, pc, t->now);
            return;
        }
        if (m->marks[pc] & MARK_VOLATILE)
            use(t, pc);
        else
            rely_on(t, pc);
        t->path[t->length++] = pc;
        if (changes)
            computed_cdf(t, pc);
        else if (!translate(t, pc))
            return;
    }
}

static void begin(Trace *t)
{
    t->code.size = t->length = t->exit_count = t->use_count = t->depth = 0;
    t->spoiled = t->executive = false;
}

bool trace_record(Trace *t, Pdp8 *m, const bool *heads)
{
    Code *c = &t->code;
    unsigned head = pdp8_pc(m);
    bool variant = m->marks[head] & MARK_VOLATILE;
    t->m = m;
    t->heads = heads;
    t->now = (Progress){.buffer = head & FIELD};
    begin(t);
    /* Variants of different words may want the same slot. */
    size_t stranger = variant ? (emit_compare_pc(c, head), emit_branch(c, false)) : 0;
    size_t fuel = emit_take_fuel(c);
    follow_path(t, variant);
    emit_fix_fuel(c, fuel, t->now.fuel);
    for (const Exit *exit = t->exits; exit < t->exits + t->exit_count; exit++) {
        emit_land(c, exit->branch);
        leave(t, exit->kind, exit->pc, exit->progress);
    }
    emit_land(c, fuel);
    emit_refund(c, t->now.fuel);
    emit_return(c, head | RESULT_NO_FUEL);
    if (variant) {
        emit_land(c, stranger);
        emit_return_pc(c);
    }
    return !t->spoiled;
}

void trace_dispatch(Trace *t, unsigned address)
{
    begin(t);
    use(t, address);
    t->now = (Progress){0};
    leave(t, EXIT_BY_WORD, address, t->now);
}

#endif
