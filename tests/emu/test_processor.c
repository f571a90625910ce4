// What DEC's diagnostics do not notice, the instruction times, and what a panel and a debugger need.
#include "tests/emu/rig.h"

enum { HLT = 07402 };

static Pdp8Stop run_for(Pdp8 *m, uint64_t instructions)
{
    return pdp8_run(m, (Pdp8Limit){m->state.instructions + instructions, PDP8_NEVER, .through_waits = true});
}

TEST(rmf_cuf_and_suf_hold_interrupts_off)
{
    static const uint16_t holders[] = {06244, 06264, 06274, 06202};
    for (size_t i = 0; i < G_N_ELEMENTS(holders); i++) {
        LOAD(0001, HLT);
        LOAD(0200, 06040, 06001, holders[i], 07000, 07000, 05210);
        CPU.save_field = 0;
        pdp8_start_at(rig->m, 0200);
        RUNS_TO(PDP8_HALTED);
        EQUAL(pdp8_read(rig->m, 0), 0210);
    }
}

TEST(rotating_both_ways)
{
    LOAD(01200, 07014, HLT, 07016, HLT);
    pdp8_start_at(rig->m, 01200);
    CPU.ac = 05555;
    CPU.link = 1;
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.ac, 05555 & 07014);
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.ac, 01216);
    EQUAL(CPU.link, 1);
}

TEST(rtf_keeps_the_ac)
{
    LOAD(0200, 06005, HLT);
    CPU.ac = 06012;
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.ac, 06012);
    EQUAL(CPU.link << 9 | CPU.gt << 6 | CPU.ibuffer << 3 | CPU.dfield, 01112);
}

TEST(multiply_adds_the_ac_and_divide_counts_its_steps)
{
    LOAD(0200, 07405, 00100, HLT, 07407, 00010, HLT);
    CPU.ac = 5;
    CPU.mq = 01234;
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.ac << 12 | CPU.mq, 0123405);
    EQUAL(CPU.step_counter, 014);
    CPU.ac = 1;
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.ac << 12 | CPU.mq, 051340);
    EQUAL(CPU.step_counter, 015);
}

TEST(divide_overflow)
{
    LOAD(0200, 07407, 00003, HLT);
    CPU.ac = 5;
    CPU.mq = 01234;
    CPU.step_counter = 7;
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.link << 24 | CPU.ac << 12 | CPU.mq, 0100052471);
    EQUAL(CPU.step_counter, 0);
}

TEST(double_load_and_add)
{
    LOAD(0020, 2, 1);
    LOAD(0200, 07663, 00020, HLT, 07763, 00020, HLT);
    CPU.mode_b = true;
    CPU.mq = 5;
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.ac << 12 | CPU.mq, 010002);
    CPU.mq = 5;
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.ac << 12 | CPU.mq, 060002);
}

TEST(clear_and_start)
{
    CPU.ac = 07777;
    CPU.link = CPU.ion = CPU.mode_b = true;
    pdp8_clear(rig->m);
    pdp8_start_at(rig->m, 024200);
    EQUAL(CPU.ac | CPU.link | CPU.ion | CPU.mode_b, 0);
    EQUAL(CPU.ifield << 6 | CPU.ibuffer << 3 | CPU.dfield, 0222);
}

TEST(instruction_times)
{
    static const struct {
        uint16_t word, time;
    } times[] = {{07000, 12}, {06002, 12}, {05020, 12}, {05420, 24}, {05410, 26}, {01020, 26},
                 {01420, 38}, {03410, 40}, {04020, 26}, {07405, 74}, {07421, 12}};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        uint64_t before = rig->m->state.time;
        LOAD(0200, times[i].word);
        pdp8_start_at(rig->m, 0200);
        run_for(rig->m, 1);
        EQUAL(rig->m->state.time - before, times[i].time);
    }
}

TEST(an_indirect_tad_takes_three_cycles)
{
    LOAD(0020, 0021, 01234);
    LOAD(0200, 01420);
    static const Pdp8Major next[] = {PDP8_DEFER, PDP8_EXECUTE, PDP8_FETCH};
    for (size_t i = 0; i < G_N_ELEMENTS(next); i++) {
        EQUAL(CPU.ac, 0);
        EQUAL(pdp8_cycle(rig->m), PDP8_RUNNING);
        EQUAL(rig->m->state.cycle.major, next[i]);
    }
    EQUAL(CPU.ac, 01234);
}

TEST(watches_set_on_hot_code_fire)
{
    LOAD(0020, 0, 0030);
    LOAD(0200, 01421, 03022, 02020, 05200, 02023, 05200, 05200);
    static const struct {
        unsigned address, watch, pc;
        Pdp8Stop stop;
    } cases[] = {{0201, PDP8_BREAK, 0201, PDP8_BREAKPOINT},
                 {0022, PDP8_WATCH_WRITE, 0202, PDP8_WATCHPOINT},
                 {0030, PDP8_WATCH_READ, 0201, PDP8_WATCHPOINT},
                 {0021, PDP8_WATCH_READ, 0201, PDP8_WATCHPOINT}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        EQUAL(run_for(rig->m, 300000), PDP8_LIMIT);
        pdp8_watch(rig->m, cases[i].address, cases[i].watch);
        EQUAL(run_for(rig->m, 7), cases[i].stop);
        EQUAL(CPU.pc, cases[i].pc);
        pdp8_watch(rig->m, cases[i].address, 0);
    }
}

TEST(a_restored_machine_forgets_the_later_code)
{
    LOAD(0200, 07001, 02020, 05200, 02021, 05200, 05200);
    g_autofree Pdp8State *snapshot = g_memdup2(&rig->m->state, sizeof *snapshot);
    run_for(rig->m, 500000);
    unsigned ac = CPU.ac;
    LOAD(0200, 07200);
    run_for(rig->m, 500000);
    pdp8_restore(rig->m, snapshot);
    run_for(rig->m, 500000);
    EQUAL(CPU.ac, ac);
    g_assert_cmpuint(ac, !=, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD(rmf_cuf_and_suf_hold_interrupts_off);
    ADD(rotating_both_ways);
    ADD(rtf_keeps_the_ac);
    ADD(multiply_adds_the_ac_and_divide_counts_its_steps);
    ADD(divide_overflow);
    ADD(double_load_and_add);
    ADD(clear_and_start);
    ADD(instruction_times);
    ADD(an_indirect_tad_takes_three_cycles);
    ADD(watches_set_on_hot_code_fire);
    ADD(a_restored_machine_forgets_the_later_code);
    return g_test_run();
}
