/* The processor's own IOTs in a trace. A time-sharing system runs a dozen for each CDF of its users. */
#include "emu/trace.h"

#if EMIT_SUPPORTED

enum { CDF_FIELD = 070, CDF_0 = 06201 };
enum { KSF = 06031, TSF = 06041 };
#define CONSOLE(member) offsetof(Pdp8, state.devices.terminals[PDP8_CONSOLE].member)
enum { USER_TRAP = 1 << PDP8_SOURCE_USER_TRAP };

/* A glance at the keyboard, or a test of the printer's flag that succeeds, cannot be the start of a wait. */
bool trace_knows_iot(const Pdp8 *m, unsigned pc, unsigned word)
{
    if (word == KSF)
        return !spin_jumps_back(m, cpu_after(pc, 1)) && !(m->marks[cpu_after(pc, 1)] & MARK_VOLATILE);
    if (word == TSF)
        return m->state.devices.terminals[PDP8_CONSOLE].printer_flag;
    unsigned function = word - 06000;
    return cpu_changes_field(word) || (function > SKON && function < CAF) || word == CINT || word == SINT ||
           word == RDF || word == RIB || word == RMF;
}

bool trace_is_cdf(unsigned word)
{
    return (word & ~CDF_FIELD) == CDF_0;
}

void trace_require_executive(Trace *t, unsigned pc)
{
    if (t->executive)
        return;
    emit_test_flag(&t->code, EMIT_CPU(user));
    trace_exit(t, false, EXIT_STEP, pc);
    t->executive = true;
}

/* A CDF that the program computes is the commonest volatile word, and needs no variants. */
void trace_computed_cdf(Trace *t, unsigned pc)
{
    trace_require_executive(t, pc);
    emit_load_x(&t->code, pc, false);
    emit_compare_x(&t->code, WORD & ~CDF_FIELD, CDF_0);
    trace_exit(t, false, EXIT_BY_WORD, pc);
    emit_data_field_from_x(&t->code, 3);
    trace_run(t);
}

static void change_fields(Trace *t, unsigned word)
{
    if (word & CDF)
        emit_set_data_field(&t->code, (word & CDF_FIELD) << 9);
    if (word & CIF) {
        t->now.buffer = (word & CDF_FIELD) << 9;
        t->now.inhibit = true;
    }
}

/* From X. */
static void restore_fields(Trace *t)
{
    emit_byte_from_x(&t->code, EMIT_CPU(user_buffer), 6, 1);
    emit_byte_from_x(&t->code, EMIT_CPU(ibuffer), 3, 7);
    emit_data_field_from_x(&t->code, 0);
    t->now.inhibit = t->now.restored = true;
}

static void restore_flags(Trace *t)
{
    accumulator_hold(&t->now.accumulator, &t->code);
    t->now.accumulator.link_known = false;
    emit_link_from_sign(&t->code);
    emit_x_from_ac(&t->code);
    emit_byte_from_x(&t->code, EMIT_CPU(gt), 10, 1);
    restore_fields(t);
}

static void get_flags(Trace *t)
{
    Code *c = &t->code;
    accumulator_clear(&t->now.accumulator, c);
    accumulator_flush(&t->now.accumulator, c);
    emit_test_link(c);
    emit_or_nonzero(c, 11);
    emit_test_requests(c, UINT32_MAX);
    emit_or_nonzero(c, 9);
    accumulator_or_byte(&t->now.accumulator, c, EMIT_CPU(gt), 10);
    accumulator_or_byte(&t->now.accumulator, c, EMIT_CPU(ion), 7);
    accumulator_or_byte(&t->now.accumulator, c, EMIT_CPU(save_field), 0);
}

static void enable_interrupts(Trace *t, unsigned pc, unsigned word)
{
    emit_test_requests(&t->code, UINT32_MAX);
    trace_exit(t, false, EXIT_STEP, pc);
    if (word == 06000 + RTF)
        restore_flags(t);
    emit_set_byte(&t->code, EMIT_CPU(ion), true);
}

void trace_iot(Trace *t, unsigned pc, unsigned word)
{
    Code *c = &t->code;
    bool enables = false;
    trace_require_executive(t, pc);
    switch (word) {
    case 06000 + ION:
    case 06000 + RTF:
        enable_interrupts(t, pc, word);
        enables = true;
        break;
    case 06000 + IOF:
        emit_set_byte(c, EMIT_CPU(ion), false);
        break;
    case 06000 + GTF:
        get_flags(t);
        break;
    case 06000 + SGT:
        emit_test_flag(c, EMIT_CPU(gt));
        trace_run_skip(t, pc, false);
        return;
    case 06000 + SRQ:
    case SINT:
        emit_test_requests(c, word == SINT ? USER_TRAP : UINT32_MAX);
        trace_run_skip(t, pc, false);
        return;
    case KSF:
        trace_rely_on(t, cpu_after(pc, 1));
        emit_test_flag(c, CONSOLE(key_flag));
        trace_run_skip(t, pc, false);
        return;
    case TSF:
        emit_test_flag(c, CONSOLE(printer_flag));
        trace_exit(t, true, EXIT_STEP, pc);
        break;
    case CINT:
        emit_drop_requests(c, USER_TRAP);
        break;
    case RDF:
        accumulator_hold(&t->now.accumulator, c);
        emit_or_data_field(c);
        break;
    case RIB:
        accumulator_or_byte(&t->now.accumulator, c, EMIT_CPU(save_field), 0);
        break;
    case RMF:
        emit_x_from_byte(c, EMIT_CPU(save_field));
        restore_fields(t);
        break;
    default:
        change_fields(t, word);
    }
    trace_run(t);
    t->now.after_ion = enables;
}

#endif
