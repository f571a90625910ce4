/* Group 3 in a trace: the MQ, and the plain arithmetic of mode B, of which FORTRAN IV is made. */
#include "emu/trace.h"

#if EMIT_SUPPORTED

bool trace_knows_eae(const Pdp8 *m, unsigned pc, unsigned word)
{
    unsigned code = word & (SCA | EAE_CODE);
    if (!code || !m->state.cpu.mode_b || cpu_is_autoindex(pc + 1))
        return !code;
    return code == DAD || code == DST || code == MUY || code == DPSZ || code == DPIC || code == DCM ||
           code == SCA;
}

static void point_at_operand(Trace *t, unsigned pc, bool high)
{
    emit_load_x(&t->code, cpu_after(pc, 1), high);
    emit_add_data_field(&t->code);
}

/* Nothing changes until it is sure that the instruction will run. */
static void check(Trace *t, unsigned pc, unsigned code)
{
    if (!t->mode_b) {
        emit_test_flag(&t->code, EMIT_CPU(mode_b));
        trace_exit(t, true, EXIT_STEP, pc);
        t->mode_b = true;
    }
    for (int high = 0; code == DST && high < 2; high++) {
        point_at_operand(t, pc, high);
        emit_test_marks(&t->code, MARK_SLOW_STORE);
        trace_exit(t, false, EXIT_STEP, pc);
    }
}

/* These leave a sum of 25 bits in the host's AC. */
static void compute(Trace *t, unsigned pc, unsigned code)
{
    Code *c = &t->code;
    if (code == MUY) {
        point_at_operand(t, pc, false);
        emit_multiply_add(c);
        emit_set_byte(c, EMIT_CPU(step_counter), MULTIPLY_STEPS);
    } else if (code == DAD) {
        emit_join_mq(c);
        for (int high = 0; high < 2; high++) {
            point_at_operand(t, pc, high);
            emit_add_shifted(c, 12 * high);
        }
    } else {
        emit_swap_mq(c);
        emit_join_mq(c);
        emit_xor_constant(c, code == DCM ? DOUBLE_WORD : 0);
        emit_add_constant(c, 1);
    }
}

void trace_eae(Trace *t, unsigned pc, unsigned word)
{
    Accumulator *a = &t->now.accumulator;
    Code *c = &t->code;
    unsigned code = word & (SCA | EAE_CODE);
    if (code)
        check(t, pc, code);
    accumulator_group3(a, c, word);
    if (!t->mode_b)
        emit_and_flag(c, EMIT_CPU(gt), EMIT_CPU(mode_b));
    if (code)
        accumulator_hold(a, c);
    if (code == DPSZ) {
        emit_test_ac_and_mq(c);
        trace_run_skip(t, pc, true);
        return;
    }
    if (code == SCA) {
        accumulator_or_byte(a, c, EMIT_CPU(step_counter), 0);
    } else if (code == DST) {
        point_at_operand(t, pc, false);
        emit_store_double(c);
    } else if (code) {
        compute(t, pc, code);
        emit_split_mq(c);
        *a = (Accumulator){.link_known = true, .carries = true};
    }
    trace_run(t);
}

#endif
