// What the real software on hand does not reach: the RX28, a TC08 that reads over its own word count, the
// exact timing of a TD8E, the faults of the fixed-head disks, and the TSC8-75's latch.
#include "tests/emu/rig.h"

enum { HLT = 07402, LCD = 06751, XDR = 06752, STR = 06753, SER = 06754, SDN = 06755 };

static uint8_t medium[77 * 26 * 256];

static void read_medium(void *context, Pdp8Drive drive, size_t offset, void *bytes, size_t size)
{
    (void)context;
    (void)drive;
    memcpy(bytes, medium + offset, size);
}

static bool write_medium(void *context, Pdp8Drive drive, size_t offset, const void *bytes, size_t size)
{
    (void)context;
    (void)drive;
    memcpy(medium + offset, bytes, size);
    return true;
}

static void mount(Rig *rig, Pdp8Drive drive, MediumKind kind, bool locked)
{
    memset(medium, 0, sizeof medium);
    rig->m->host.read_medium = read_medium;
    rig->m->host.write_medium = write_medium;
    pdp8_mount(rig->m, drive, kind, locked);
}

// Runs one IOT, after waiting for `flag` if that is not 0, and gives the AC.
static unsigned iot(Rig *rig, unsigned flag, unsigned instruction, unsigned ac)
{
    LOAD(0200, flag ? flag : 07410, 05200, instruction, HLT, HLT);
    pdp8_start_at(rig->m, 0200);
    CPU.ac = ac;
    RUNS_TO(PDP8_HALTED);
    return CPU.ac;
}

// Gives the status, with 4000 for the error flag.
static unsigned floppy_transfer(Rig *rig, unsigned command, unsigned track, unsigned sector)
{
    iot(rig, 0, LCD, command);
    iot(rig, STR, XDR, sector);
    iot(rig, STR, XDR, track);
    unsigned status = iot(rig, SDN, XDR, 0);
    iot(rig, 0, SER, 0);
    return status | (CPU.pc == 0205 ? 04000 : 0);
}

TEST(an_rx28_moves_double_sectors)
{
    mount(rig, pdp8_drive_named("RX0"), MEDIUM_RX02, false);
    iot(rig, 0, LCD, 0400);
    for (unsigned i = 0; i < 128; i++)
        iot(rig, STR, XDR, 05000 + i);
    iot(rig, SDN, 07000, 0);
    EQUAL(floppy_transfer(rig, 0404, 2, 3), 0250);
    const uint8_t *sector = medium + (size_t)(2 * 26 + 2) * 256;
    EQUAL(sector[0] << 16 | sector[1] << 8 | sector[2], 050005001);
    EQUAL(sector[191], 0177);

    EQUAL(floppy_transfer(rig, 0006, 2, 3), 04270); // the wrong density
    EQUAL(floppy_transfer(rig, 0406, 2, 3), 0250);
    iot(rig, 0, LCD, 0402);
    for (unsigned i = 0; i < 128; i++)
        EQUAL(iot(rig, STR, XDR, 0), 05000 + i);
}

// DEC's handler tries one density, and takes the other if that is an error.
TEST(read_status_reports_the_wrong_density)
{
    mount(rig, pdp8_drive_named("RX1"), MEDIUM_RX02, false);
    mount(rig, pdp8_drive_named("RX0"), MEDIUM_RX01, false);
    static const unsigned statuses[][2] = {{0412, 0230}, {0012, 0210}, {0032, 0270}, {0432, 0250}};
    for (unsigned i = 0; i < G_N_ELEMENTS(statuses); i++) {
        iot(rig, 0, LCD, statuses[i][0]);
        EQUAL(iot(rig, SDN, XDR, 0), statuses[i][1]);
        iot(rig, 0, SER, 0);
        EQUAL(CPU.pc, statuses[i][1] & 020 ? 0205 : 0204);
    }
}

TEST(a_change_of_floppy_leaves_the_controller_alone)
{
    mount(rig, pdp8_drive_named("RX0"), MEDIUM_RX01, false);
    iot(rig, 0, LCD, 0012);
    mount(rig, pdp8_drive_named("RX1"), MEDIUM_RX01, false);
    EQUAL(iot(rig, SDN, XDR, 0) & 0377, 0200);
}

TEST(an_rx02_boots)
{
    static const uint8_t halts[] = {0xF0, 0x2F, 0x02};
    mount(rig, pdp8_drive_named("RX0"), MEDIUM_RX02, false);
    for (size_t i = 0; i < 192; i++)
        medium[(size_t)26 * 256 + i] = halts[i % 3];
    pdp8_boot(rig->m, pdp8_drive_named("RX0"));
    RUNS_TO(PDP8_HALTED);
    EQUAL(pdp8_read(rig->m, 2), HLT);
}

TEST(a_locked_floppy_is_not_written)
{
    mount(rig, pdp8_drive_named("RX0"), MEDIUM_RX01, true);
    medium[0] = 1;
    g_assert_true(floppy_transfer(rig, 0004, 0, 1) & 04000);
    EQUAL(medium[0], 1);
}

TEST(a_floppys_error_flag_outlasts_the_next_command)
{
    mount(rig, pdp8_drive_named("RX0"), MEDIUM_RX01, true);
    iot(rig, 0, LCD, 0004);
    iot(rig, STR, XDR, 1);
    iot(rig, STR, XDR, 0);
    iot(rig, SDN, LCD, 0012);
    iot(rig, 0, SER, 0);
    EQUAL(CPU.pc, 0205);
    iot(rig, 0, SER, 0);
    EQUAL(CPU.pc, 0204);
}

TEST(a_tc08_overflows_by_counting_alone)
{
    static const uint8_t block[] = {0, 0, 0377, 1, 0234, 2};
    mount(rig, pdp8_drive_named("DT0"), MEDIUM_TU56, false);
    memcpy(medium, block, sizeof block);
    iot(rig, 0, 06766, 0600);
    LOAD(07754, 07600, 07753);
    iot(rig, 06771, 06766, 0220);
    iot(rig, 06771, 07000, 0);
    EQUAL(pdp8_read(rig->m, 01000), 01234);
}

static void observe(void *context, Pdp8Access access, unsigned address)
{
    (void)context;
    (void)access;
    (void)address;
}

// The loop of DEC's handlers finds the marks of 40 blocks. With an observer, no turn of it is skipped.
TEST(skipping_a_td8e_search_changes_nothing)
{
    mount(rig, pdp8_drive_named("TD0"), MEDIUM_TU56, false);
    LOAD(0200, 01220, 06774, 06771, 05202, 06776, 00221, 01222, 07640, 05202, 02223, 05202, 06777, HLT);
    LOAD(0220, 01000, 077, 010000 - 026, 010000 - 40);
    g_autofree Pdp8State *start = g_memdup2(&rig->m->state, sizeof *start);
    RUNS_TO(PDP8_HALTED);
    const uint64_t instructions = rig->m->state.instructions, time = rig->m->state.time;
    const unsigned lac = CPU.link << 12 | CPU.ac;
    g_assert_cmpuint(rig->m->idle_time, >, time / 10 * 9);

    pdp8_restore(rig->m, start);
    rig->m->observer.access = observe;
    RUNS_TO(PDP8_HALTED);
    EQUAL(rig->m->state.instructions, instructions);
    EQUAL(rig->m->state.time, time);
    EQUAL(CPU.link << 12 | CPU.ac, lac);
}

enum { DMAR = 06603, DMAW = 06605, DIMA = 06616, DFSC = 06622, DXAL = 06643, DXAC = 06645 };

// Moves `count` words between 1000 and a fixed-head disk, and gives the status without the photocell.
static unsigned fixed_head_transfer(Rig *rig, unsigned instruction, unsigned address, unsigned count)
{
    LOAD(07750, -count & 07777, 00777);
    iot(rig, 0, instruction, address);
    return iot(rig, DFSC, DIMA, 0) & 03777;
}

TEST(a_fixed_head_write_spares_its_neighbours)
{
    mount(rig, pdp8_drive_named("RF0"), MEDIUM_RF08, false);
    memset(medium, 1, sizeof medium);
    LOAD(01000, 01111, 02222, 03333);
    EQUAL(fixed_head_transfer(rig, DMAW, 07776, 3), 0);
    EQUAL(iot(rig, 0, DXAC, 0), 1);
    iot(rig, 0, DXAL, 0);
    EQUAL(fixed_head_transfer(rig, DMAR, 07775, 5), 0);
    const uint16_t expected[] = {00401, 01111, 02222, 03333, 00401};
    for (unsigned i = 0; i < G_N_ELEMENTS(expected); i++)
        EQUAL(pdp8_read(rig->m, 01000 + i), expected[i]);
}

TEST(a_locked_or_absent_platter_is_not_written)
{
    LOAD(01000, 07777);
    mount(rig, pdp8_drive_named("RF0"), MEDIUM_RF08, true);
    EQUAL(fixed_head_transfer(rig, DMAW, 0, 1), 01000);
    EQUAL(medium[0], 0);

    mount(rig, pdp8_drive_named("DF0"), MEDIUM_DF32, false);
    pdp8_set_platters(rig->m, pdp8_drive_named("DF0"), 1);
    iot(rig, 0, 06615, 01000);
    EQUAL(fixed_head_transfer(rig, DMAW, 0, 1), 01002);
    EQUAL(medium[65536], 0);
}

// A loop of a JMS and a JMP in user mode, which the clock interrupts. The monitor halts.
TEST(a_tsc8_latches_jumps_and_traps_them_when_enabled)
{
    enum { ETDS = 06360, ERTB = 06364, ERIOT = 06366, ETEN = 06367, CLEI = 06131 };
    pdp8_fit_for_system(rig->m);
    LOAD(00001, ERIOT, 07421, ERTB, HLT);
    LOAD(00400, 04202, 05200, 00000, 05602);
    LOAD(00200, ETDS, CLEI, 06001, 06274, 05605, 00400);
    RUNS_TO(PDP8_HALTED);
    static const uint16_t before[] = {05200, 05602, 0, 04202}; // the jump that leads to each word of the loop
    EQUAL(CPU.mq, before[pdp8_read(rig->m, 0) - 0400]);

    LOAD(00402, 01234);
    LOAD(00200, ETEN, 07000);
    pdp8_clear(rig->m);
    pdp8_start_at(rig->m, 0200);
    RUNS_TO(PDP8_HALTED);
    EQUAL(CPU.mq, 04202);
    EQUAL(CPU.ac, 00400);
    EQUAL(pdp8_read(rig->m, 0), 00403);
    EQUAL(pdp8_read(rig->m, 0402), 01234);
}

TEST(a_tsc8_sees_the_jump_of_a_delay_that_is_skipped)
{
    pdp8_fit_for_system(rig->m);
    LOAD(00400, 02203, 05200, 07000, 00000);
    LOAD(00200, 06360, 06274, 05603, 00400);
    pdp8_watch(rig->m, 0402, PDP8_BREAK);
    RUNS_TO(PDP8_BREAKPOINT);
    EQUAL(rig->m->state.devices.tsc8.latch, 05200);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD(an_rx28_moves_double_sectors);
    ADD(read_status_reports_the_wrong_density);
    ADD(a_change_of_floppy_leaves_the_controller_alone);
    ADD(an_rx02_boots);
    ADD(a_locked_floppy_is_not_written);
    ADD(a_floppys_error_flag_outlasts_the_next_command);
    ADD(skipping_a_td8e_search_changes_nothing);
    ADD(a_tc08_overflows_by_counting_alone);
    ADD(a_fixed_head_write_spares_its_neighbours);
    ADD(a_locked_or_absent_platter_is_not_written);
    ADD(a_tsc8_latches_jumps_and_traps_them_when_enabled);
    ADD(a_tsc8_sees_the_jump_of_a_delay_that_is_skipped);
    return g_test_run();
}
