/* The IOTs that stay within a trace: the processor's own, of which a time-sharing system runs a dozen for
 * each CDF of its users, and the tests of the console that programs make as they work. */
#include "emu/engines/translate.h"

#if EMIT_SUPPORTED

#define CONSOLE devices.terminals[PDP8_CONSOLE]

/* Whether the interrupt will follow a trapped IOT at once, with no stop or event between. */
static bool interrupts_at_once(const Pdp8Trace *t, unsigned pc)
{
    const Pdp8 *m = t->machine;
    if (!m->state.cpu.ion || t->now.inhibit)
        return false;
    if (m->break_on_interrupt || m->marks[address_after(pc, 1)] & PDP8_BREAK)
        return false;
    return m->state.time + PDP8_FAST_CYCLE < event_deadline(m);
}

/* A test of the console that may be the start of a wait is left to the device, which skips the wait. */
bool translate_knows_iot(const Pdp8Trace *t, unsigned pc, unsigned word)
{
    const Pdp8 *m = t->machine;
    const unsigned next = address_after(pc, 1);
    if (m->state.cpu.user)
        return isa_changes_field(word) && interrupts_at_once(t, pc);
    switch (word) {
    case ISA_KSF:
        return !spin_jumps_back(m, next) && !(m->marks[next] & CORE_MARK_VOLATILE);
    case ISA_TSF:
        return m->state.CONSOLE.printer_flag;
    case ISA_IOF:
        return !m->signals.click;
    case TSC8_ECDF:
    case TSC8_ESME:
        return m->code_latches_jumps && !(m->state.devices.tsc8.latch & PDP8_TSC8_TESTED);
    case ISA_SKON:
    case ISA_ION:
    case ISA_SRQ:
    case ISA_GTF:
    case ISA_RTF:
    case ISA_SGT:
    case ISA_CINT:
    case ISA_SINT:
    case ISA_RDF:
    case ISA_RIF:
    case ISA_RIB:
    case ISA_RMF:
    case ISA_KRS:
        return true;
    default:
        return isa_changes_field(word);
    }
}

void translate_interrupt(Pdp8Trace *t)
{
    Pdp8 *m = t->machine;
    Pdp8Code *c = &t->code;
    const Pdp8Cpu *cpu = &m->state.cpu;
    trace_depend(t, pdp8_pc(m), DEPENDENCY_NO_BREAKPOINT);
    trace_depend(t, 0, DEPENDENCY_STORE);
    emit_save_fields(c, cpu->user << KM8E_USER_SHIFT | cpu->ifield << KM8E_IFIELD_SHIFT);
    emit_set_data_field(c, 0);
    if (cpu->user) {
        emit_set_flag(c, EMIT_FLAG(state.cpu.user), false);
        emit_set_flag(c, EMIT_FLAG(state.cpu.user_buffer), false);
    }
    emit_set_flag(c, EMIT_FLAG(state.cpu.ion), false);
    known_store(t, 0, cpu->pc);

    cpu_interrupt(m);
    if (m->stop)
        t->invalid = true;
    t->now.fuel += PDP8_SLOW_CYCLE << FUEL_TIME_SHIFT;
    t->now.jump_field = 0;
    t->call_depth = 0;
    t->executive_known = true;
    t->data_field_known = true;
}

/* The trace goes on through the interrupt into the time-sharing monitor. */
static void user_trap(Pdp8Trace *t, unsigned pc)
{
    Pdp8Code *c = &t->code;
    trace_require_flag(t, pc, EMIT_FLAG(state.cpu.user), true);
    trace_require_flag(t, pc, EMIT_FLAG(state.cpu.ion), true);
    trace_require_flag(t, pc, EMIT_FLAG(break_on_interrupt), false);
    emit_load_x(c, (Pdp8Operand)pc);
    emit_store_x(c, EMIT_WORD(devices.tsc8.latch));
    emit_set_bits(c, EMIT_WORD(devices.requests), PDP8_USER_TRAP_REQUEST);
    trace_run(t);
    translate_interrupt(t);
}

/* A CDF that the program computes is the commonest volatile word, and needs no variants. */
void translate_computed_cdf(Pdp8Trace *t, unsigned pc)
{
    emit_load_x(&t->code, (Pdp8Operand)pc);
    emit_compare_x(&t->code, WORD_MASK & ~IOT_NEW_FIELD, ISA_CDF);
    trace_side_exit(t, EMIT_IF_NONZERO, TRACE_EXIT_BY_WORD, pc);
    if (t->machine->state.cpu.user) {
        user_trap(t, pc);
        return;
    }
    trace_require_executive(t, pc);
    emit_data_field_from_cdf(&t->code);
    t->data_field_known = false;
    trace_run(t);
}

static void change_fields(Pdp8Trace *t, unsigned word)
{
    const unsigned field = address_in_field(isa_new_field(word), 0);
    if (word & IOT_SETS_DATA_FIELD) {
        if (!t->data_field_known || t->machine->state.cpu.dfield != isa_new_field(word))
            emit_set_data_field(&t->code, field);
        t->data_field_known = true;
    }
    if (word & IOT_SETS_INSTRUCTION_FIELD) {
        t->now.jump_field = field;
        t->now.inhibit = true;
    }
}

static void get_flags(Pdp8Trace *t)
{
    Pdp8Code *c = &t->code;
    accumulator_from_link(&t->now.accumulator, c);
    accumulator_or(&t->now.accumulator, c, EMIT_WORD(cpu.save_field));
    emit_or_flag(c, EMIT_FLAG(state.cpu.gt), __builtin_ctz(KM8E_FLAG_GT));
    emit_or_flag(c, EMIT_FLAG(state.cpu.ion), __builtin_ctz(KM8E_FLAG_ION));
    emit_test(c, EMIT_WORD(devices.requests), UINT32_MAX);
    const Pdp8Branch no_request = emit_branch(c, EMIT_IF_ZERO);
    emit_or_constant(c, KM8E_FLAG_REQUEST);
    emit_branch_target(c, no_request);
}

/* From X. */
static void restore_fields(Pdp8Trace *t)
{
    emit_restore_fields(&t->code);
    t->data_field_known = false;
    t->now.inhibit = true;
    t->now.restored = true;
}

static void restore_flags(Pdp8Trace *t)
{
    Pdp8Code *c = &t->code;
    accumulator_sign_to_link(&t->now.accumulator, c);
    emit_copy_ac_to_x(c);
    if (!t->machine->absent.eae)
        emit_set_flag_from_x(c, EMIT_FLAG(state.cpu.gt), __builtin_ctz(KM8E_FLAG_GT));
    t->gt_cleared = false;
    emit_set_flag(c, EMIT_FLAG(state.cpu.ion), true);
    restore_fields(t);
}

/* An IOT that neither skips nor is a call. */
static void emit_plain_iot(Pdp8Trace *t, unsigned pc, unsigned word)
{
    Pdp8Accumulator *a = &t->now.accumulator;
    Pdp8Code *c = &t->code;
    switch (word) {
    case ISA_ION:
    case ISA_IOF:
        emit_set_flag(c, EMIT_FLAG(state.cpu.ion), word == ISA_ION);
        break;
    case ISA_SKON:
        trace_require_flag(t, pc, EMIT_FLAG(state.cpu.ion), t->machine->state.cpu.ion);
        emit_set_flag(c, EMIT_FLAG(state.cpu.ion), false);
        break;
    case ISA_TSF: /* it stays in the trace only when it skips */
        trace_require_flag(t, pc, EMIT_FLAG(state.CONSOLE.printer_flag), true);
        emit_set_flag(c, EMIT_FLAG(state.CONSOLE.printer_flag_seen), true);
        break;
    case ISA_GTF:
        get_flags(t);
        break;
    case ISA_RTF:
        restore_flags(t);
        break;
    case ISA_RMF:
        emit_load_x(c, EMIT_WORD(cpu.save_field));
        restore_fields(t);
        break;
    case ISA_CINT:
        emit_clear_bits(c, EMIT_WORD(devices.requests), PDP8_USER_TRAP_REQUEST);
        break;
    case ISA_RIB:
        accumulator_or(a, c, EMIT_WORD(cpu.save_field));
        break;
    case ISA_KRS:
        accumulator_or(a, c, EMIT_WORD(CONSOLE.key));
        break;
    case ISA_RDF:
        accumulator_load(a, c);
        emit_or_data_field(c);
        break;
    case ISA_RIF:
        accumulator_load(a, c);
        emit_or_constant(c, address_field(pc) << KM8E_READ_FIELD_SHIFT);
        break;
    default:
        change_fields(t, word);
    }
}

/* The test for an IOT that skips if the outcome is not zero. */
static void emit_skip_test(Pdp8Trace *t, unsigned pc, unsigned word)
{
    Pdp8Code *c = &t->code;
    if (word == ISA_SRQ) {
        emit_test(c, EMIT_WORD(devices.requests), UINT32_MAX);
    } else if (word == ISA_SINT) {
        emit_test(c, EMIT_WORD(devices.requests), PDP8_USER_TRAP_REQUEST);
    } else if (word == ISA_SGT) {
        emit_test_flag(c, EMIT_FLAG(state.cpu.gt));
    } else {
        trace_depend(t, address_after(pc, 1), DEPENDENCY_CONSTANT); /* which must not become JMP .-1 */
        emit_test_flag(c, EMIT_FLAG(state.CONSOLE.key_flag));
    }
}

static Pdp8Result run_ecdf(Pdp8 *m, unsigned lac, CPU_UNUSED unsigned operand)
{
    tsc8_test_cdf(&m->state);
    return (Pdp8Result){.lac = lac | isa_new_field(m->state.devices.tsc8.latch)};
}

static Pdp8Result run_esme(Pdp8 *m, unsigned lac, CPU_UNUSED unsigned operand)
{
    tsc8_test_same_field(&m->state);
    return (Pdp8Result){.lac = lac};
}

/* Each of those two skips just when it marks the latch as tested. */
static void test_latch(Pdp8Trace *t, unsigned pc, Pdp8Operation *operation)
{
    emit_test(&t->code, EMIT_WORD(devices.tsc8.latch), PDP8_TSC8_TESTED);
    trace_side_exit(t, EMIT_IF_NONZERO, TRACE_EXIT_STEP, pc);
    trace_call(t, operation, 0);
    emit_test(&t->code, EMIT_WORD(devices.tsc8.latch), PDP8_TSC8_TESTED);
    trace_follow_skip(t, pc, EMIT_IF_NONZERO);
}

/* The engines stop for a request, but a trace can see a plain ION through to the interrupt. */
static void guard_requests(Pdp8Trace *t, unsigned pc, unsigned word)
{
    const Pdp8 *m = t->machine;
    t->request_known =
        word == ISA_ION && m->state.devices.requests && !t->now.inhibit && !m->break_on_interrupt;
    emit_test(&t->code, EMIT_WORD(devices.requests), UINT32_MAX);
    trace_guard(t, pc, t->request_known ? EMIT_IF_ZERO : EMIT_IF_NONZERO);
    if (t->request_known)
        trace_require_flag(t, pc, EMIT_FLAG(break_on_interrupt), false);
}

void translate_iot(Pdp8Trace *t, unsigned pc, unsigned word)
{
    if (t->machine->state.cpu.user) {
        user_trap(t, pc);
        return;
    }
    trace_require_executive(t, pc);
    const bool enables_interrupts = word == ISA_ION || word == ISA_RTF;
    if (enables_interrupts)
        guard_requests(t, pc, word);
    switch (word) {
    case TSC8_ECDF:
        test_latch(t, pc, run_ecdf);
        break;
    case TSC8_ESME:
        test_latch(t, pc, run_esme);
        break;
    case ISA_SRQ:
    case ISA_SINT:
    case ISA_SGT:
    case ISA_KSF:
        emit_skip_test(t, pc, word);
        trace_run(t);
        trace_follow_skip(t, pc, EMIT_IF_NONZERO);
        break;
    default:
        emit_plain_iot(t, pc, word);
        trace_run(t);
    }
    if (enables_interrupts)
        emit_set_flag(&t->code, EMIT_FLAG(trace_ran_ion), true);
    t->now.after_ion = enables_interrupts;
}

#endif
