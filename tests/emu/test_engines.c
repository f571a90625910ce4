/* Random programs that rewrite themselves, with interrupts and data breaks, must run alike on every engine.
 * It needs only libc, so that it can be built for other processors too.   test_engines [INSTRUCTIONS [SEED]]
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emu/machine.h"

enum { ENGINES = 3, ROUNDS = 60 };

static unsigned below(uint64_t *seed, unsigned limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 33) % limit;
}

static void read_medium(void *context, Pdp8Drive drive, size_t offset, void *bytes, size_t size)
{
    (void)context, (void)drive;
    uint64_t seed = offset;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = below(&seed, 256);
}

static unsigned random_iot(uint64_t *seed)
{
    static const uint16_t iots[] = {06001, 06001, 06002, 06003, 06006, 06000, 06004, 06005, 06214, 06224,
                                    06234, 06244, 06204, 06254, 06264, 06274, 06046, 06046, 06042, 06042,
                                    06041, 06031, 06131, 06133, 06743, 06742, 06744, 06741};
    return below(seed, 2) ? 06200 | below(seed, 3) << 3 | (below(seed, 4) ? 1 : 2 + below(seed, 2))
                          : iots[below(seed, sizeof iots / sizeof *iots)];
}

/* A page has code, then from 0150 its data. `wildness` is how often a reference ignores that. */
static unsigned random_instruction(uint64_t *seed, unsigned wildness)
{
    unsigned kind = below(seed, 100), opcode = below(seed, 4);
    if (below(seed, 1000) < wildness)
        return below(seed, 010000);
    if (kind < 32)
        return opcode << 9 | (0350 + below(seed, 020));
    if (kind < 42)
        return opcode << 9 | 0400 | (below(seed, 2) ? 010 + below(seed, 020) : 0350 + below(seed, 030));
    if (kind < 62)
        return 07000 | below(seed, 0400);
    if (kind < 64)
        return kind % 2 ? 07431 : 07404 | below(seed, 2) << 7;
    if (kind < 76)
        return 07400 | below(seed, 040) << 3;
    if (kind < 81)
        return 07401 | (below(seed, 0400) & (below(seed, 3) ? 0377 : 0320));
    if (kind < 86)
        return random_iot(seed);
    if (kind < 92)
        return 05200 | below(seed, 0150);
    if (kind < 98)
        return (kind < 95 ? 04200 : 05600) | below(seed, 010) * 015;
    return (04 + below(seed, 2)) << 9 | (0770 + below(seed, 010));
}

static void write_all(Pdp8 **machines, unsigned address, unsigned word)
{
    for (int i = 0; i < ENGINES; i++)
        pdp8_write(machines[i], address, word);
}

static void load_program(Pdp8 **machines, uint64_t *seed)
{
    static const uint16_t handler[] = {0, 06042, 06133, 07000, 06204, 06742, 06244, 06001, 05400};
    unsigned wildness = below(seed, 4) * 10;
    for (unsigned address = 0; address < PDP8_CORE_WORDS; address++) {
        unsigned at = address & 0177;
        bool is_code = at < 0150 || (at < 0170 && below(seed, 2));
        write_all(machines, address,
                  is_code      ? random_instruction(seed, wildness)
                  : at >= 0170 ? (1 + below(seed, 4)) << 7 | below(seed, 010) * 015
                               : below(seed, 010000));
    }
    for (int i = 0; i < 6; i++) {
        unsigned address = below(seed, 3) << 12 | (1 + below(seed, 4)) << 7 | below(seed, 0140);
        write_all(machines, address, i % 3 ? 02350 + below(seed, 020) : 06133);
        write_all(machines, address + 1, 05200 | (address & 0177));
    }
    for (unsigned address = 0; address < sizeof handler / sizeof *handler; address++)
        write_all(machines, address, handler[address]);
}

static bool agree(const Pdp8 *a, const Pdp8 *b)
{
    const Pdp8State *s = &a->state, *t = &b->state;
    /* NOLINTBEGIN(bugprone-suspicious-memory-comparison): the padding of both is zero. */
    return s->instructions == t->instructions && s->time == t->time &&
           !memcmp(&s->cpu, &t->cpu, sizeof s->cpu) && !memcmp(s->core, t->core, sizeof s->core) &&
           !memcmp(&s->events, &t->events, sizeof s->events) && s->devices.requests == t->devices.requests;
    /* NOLINTEND(bugprone-suspicious-memory-comparison) */
}

static void describe(const Pdp8 *m, const Pdp8 *other, Pdp8Stop stop)
{
    const Pdp8Cpu *cpu = &m->state.cpu;
    printf("# engine %d: stop %d after %" PRIu64 " at time %" PRIu64
           ", PC %05o L %o AC %04o MQ %04o DF %o IB %o",
           m->engine, stop, m->state.instructions, m->state.time, pdp8_pc(m), cpu->link, cpu->ac, cpu->mq,
           cpu->dfield, cpu->ibuffer);
    printf(" SF %03o UF %o UB %o ION %o inhibit %o B %o GT %o SC %02o requests %o next %" PRIu64,
           cpu->save_field, cpu->user, cpu->user_buffer, cpu->ion, cpu->inhibit, cpu->mode_b, cpu->gt,
           cpu->step_counter, m->state.devices.requests, m->state.events.next);
    for (unsigned address = 0, shown = 0; address < PDP8_CORE_WORDS && shown < 8; address++)
        if (pdp8_read(m, address) != pdp8_read(other, address))
            shown += printf(" %05o=%04o", address, pdp8_read(m, address)) > 0;
    printf("\n");
}

/* One start, many times over and with the same program, so that its paths grow hot. */
static bool run_round(Pdp8 **machines, uint64_t *seed)
{
    unsigned start = below(seed, 3) << 12 | (0200 + below(seed, 01000)), watched = below(seed, 01200),
             watch = below(seed, 16);
    for (int i = 0; i < ENGINES; i++)
        pdp8_watch(machines[i], watched, watch < 3 ? 1U << watch : 0);
    for (int again = 0; again < 100; again++) {
        uint64_t instructions = machines[0]->state.instructions + 1 + below(seed, 600);
        uint64_t time = machines[0]->state.time + 1 + below(seed, 20000);
        bool restart = below(seed, 3);
        Pdp8Stop stops[ENGINES];
        for (int i = 0; i < ENGINES; i++) {
            if (restart)
                pdp8_start_at(machines[i], start);
            stops[i] = pdp8_run(machines[i], (Pdp8Limit){instructions, time, .through_waits = true});
        }
        for (int i = 0; i < PDP8_STEPPER; i++)
            if (stops[i] != stops[PDP8_STEPPER] || !agree(machines[i], machines[PDP8_STEPPER])) {
                describe(machines[i], machines[PDP8_STEPPER], stops[i]);
                describe(machines[PDP8_STEPPER], machines[i], stops[PDP8_STEPPER]);
                return false;
            }
    }
    for (int i = 0; i < ENGINES; i++)
        pdp8_watch(machines[i], watched, 0);
    return true;
}

static bool run_program(uint64_t seed, uint64_t *instructions)
{
    Pdp8 *machines[ENGINES];
    for (int i = 0; i < ENGINES; i++) {
        machines[i] = pdp8_new(&(Pdp8Host){.read_medium = read_medium});
        pdp8_set_engine(machines[i], i);
        pdp8_set_switches(machines[i], 05252);
        pdp8_mount(machines[i], PDP8_RK0, PDP8_RK05, false);
    }
    load_program(machines, &seed);
    bool same = true;
    for (int round = 0; same && round < ROUNDS; round++)
        same = run_round(machines, &seed);
    /* Skipped waiting proves little, so it does not count. */
    *instructions += machines[0]->state.instructions - machines[0]->idle_time / 12;
    for (int i = 0; i < ENGINES; i++)
        pdp8_free(machines[i]);
    return same;
}

int main(int argc, char **argv)
{
    uint64_t wanted = argc > 1 ? strtoull(argv[1], NULL, 10) : 20000000, instructions = 0;
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    bool same = true;
    while (same && instructions < wanted)
        same = run_program(seed++, &instructions);
    printf("1..1\n%s 1 - %" PRIu64 " instructions, to seed %" PRIu64 "\n", same ? "ok" : "not ok",
           instructions, seed - 1);
    return !same;
}
