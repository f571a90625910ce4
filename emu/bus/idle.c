/* A program is idle when the whole machine comes back to a state that it was in. Nothing but an event or a
 * key can then change its course, so whole turns of the loop are skipped with every count exact. A program
 * that works, and only glances at the keyboard, never repeats a state.
 *
 * A probe notes the registers and devices, then steps, keeping the old value of each word stored. One starts
 * at once for "skip; JMP .-1", and once in each wait for a device. Others start on a timer, ever rarer and
 * longer while they fail, and go on while they look like finding a loop that counts as it waits for a key.
 *
 * FORTRAN IV and Adventure make patterns in the lamps while they await a keyboard interrupt, and take hours
 * to repeat a state. So a program that only the keyboard can interrupt counts as waiting when it has been in
 * delay loops for longer than two words can count. It counts so at once the next time it is in that loop.
 *
 * The null job of ETOS, and of some editions of TSS/8, makes such patterns too. On a machine that shares
 * time, a short loop of the monitor with interrupts on counts as waiting, if no user is found running
 * meanwhile. */
#include "emu/bus/idle.h"

#include <assert.h>
#include <string.h>

#include "emu/bus/spin.h"

#define AFTER_IDLING (PDP8_MILLISECOND / 2)
#define AFTER_ACTIVITY (300 * PDP8_MILLISECOND)
#define LONGEST_INTERVAL (86400 * PDP8_SECOND)
#define LONGEST_PROBE (2 * PDP8_SECOND)
#define LONG_TURN PDP8_MILLISECOND
#define LONGEST_DELAY (70 * PDP8_SECOND)
/* A clock tick may be about to start something, so a program with a clock must have been quiet a while. */
#define SETTLING_TIME (2 * PDP8_SECOND)
enum { OSR_MASK = ISA_OSR | 1 }; /* the last bit tells the EAE's instructions from group 2 */
enum { INTERVALS_PER_PROBE = 1024, NEARBY_WORDS = 16 };

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A null job may run in user mode too, but in the monitor's own field. */
static bool is_in_user_job(const Pdp8Cpu *cpu)
{
    return cpu->user && cpu->ifield != 0;
}

static void begin_probe(Pdp8 *m, uint64_t length)
{
    Pdp8State *s = &m->state;
    Pdp8Probe *probe = &s->probe;
    probe->active = true;
    probe->stopped = false;
    probe->drifting = PDP8_NO_BOARD;
    probe->polled = 0;
    probe->codes = 0;
    probe->reads_switches = false;
    probe->changes = 0;
    probe->in_delay_loop = false;
    probe->delay_is_wait = false;
    if (is_in_user_job(&s->cpu))
        probe->null_job_since = 0;
    memcpy(&probe->cpu, &s->cpu, sizeof s->cpu);
    memcpy(&probe->devices, &s->devices, m->device_bytes);
    probe->instructions = s->instructions;
    probe->time = s->time;
    event_after(m, PDP8_PROBE_EVENT, length);
}

/* Ends any probe, and sets the time of the next. */
static void probe_again_after(Pdp8 *m, uint64_t interval)
{
    Pdp8Probe *probe = &m->state.probe;
    probe->active = false;
    probe->proven = false;
    probe->interval = least(interval, LONGEST_INTERVAL);
    event_after(m, PDP8_PROBE_EVENT, probe->interval);
}

void idle_abandon_probe(Pdp8 *m)
{
    Pdp8Probe *probe = &m->state.probe;
    if (!probe->in_delay_loop)
        probe->delayed_since = m->state.time;
    if (probe->time < probe->polled_until)
        probe_again_after(m, AFTER_ACTIVITY);
    else if (probe->proven)
        probe_again_after(m, AFTER_IDLING);
    else
        probe_again_after(m, 2 * probe->interval);
}

/* A program that takes interrupts may idle between one activity and the next, so it keeps its early probe.
 * Any other polls for its devices, and each of those waits has a probe of its own. */
void idle_note_activity(Pdp8 *m)
{
    Pdp8Probe *probe = &m->state.probe;
    probe->last_activity = m->state.time;
    probe->delayed_since = m->state.time;
    if (!idle_loop_allows_interrupts(&m->state) || probe->active || probe->interval > 2 * AFTER_ACTIVITY)
        probe_again_after(m, AFTER_ACTIVITY);
}

/* It polls a keyboard and has changed one word at most, as BASIC does for most of a second in each turn. */
static bool is_promising(const Pdp8State *s)
{
    unsigned different = 0;
    for (unsigned i = 0; i < s->probe.changes; i++)
        if (s->core[s->probe.changed[i].address] != s->probe.changed[i].word)
            different++;
    return s->probe.polled && different <= 1 && s->time - s->probe.time < LONGEST_PROBE;
}

/* Near the loop that was last proven, a probe is given time for a whole turn of that. */
static uint64_t timed_probe_length(const Pdp8 *m)
{
    const Pdp8Probe *probe = &m->state.probe;
    uint64_t length = probe->interval / INTERVALS_PER_PROBE;
    if (pdp8_pc(m) - probe->loop_address + NEARBY_WORDS < 2 * NEARBY_WORDS)
        length += probe->period;
    return IDLE_SHORTEST_PROBE + least(length, LONGEST_PROBE);
}

void idle_event(Pdp8 *m)
{
    if (!m->state.probe.active)
        begin_probe(m, timed_probe_length(m));
    else if (is_promising(&m->state))
        event_after(m, PDP8_PROBE_EVENT, IDLE_SHORTEST_PROBE);
    else
        idle_abandon_probe(m);
}

static uint64_t pending_device_events(const Pdp8 *m)
{
    return m->state.events.pending & ~event_bit(PDP8_PROBE_EVENT);
}

bool idle_device_is_working(const Pdp8 *m)
{
    return pending_device_events(m) & ~event_bit(m->clock_event);
}

uint64_t idle_probe_goes_on_until(const Pdp8 *m)
{
    const Pdp8State *s = &m->state;
    const uint64_t end = is_promising(s) ? s->probe.time + LONGEST_PROBE : s->events.due[PDP8_PROBE_EVENT];
    return least(end, event_deadline_without(m, event_bit(PDP8_PROBE_EVENT)));
}

unsigned idle_counts_to_repeat(const Pdp8State *s, unsigned address)
{
    for (unsigned i = 0; i < s->probe.changes; i++)
        if (s->probe.changed[i].address == address)
            return (s->probe.changed[i].word - s->core[address]) & WORD_MASK;
    return 0;
}

void idle_note_poll(Pdp8 *m, bool for_device)
{
    Pdp8State *s = &m->state;
    if (s->probe.active)
        return;
    const bool device_is_working = idle_device_is_working(m);
    if (spin_jumps_back(m, pdp8_pc(m))) {
        if (device_is_working) {
            idle_put_off_probe(m);
            spin_on_flag(m, PDP8_NEVER);
        } else {
            begin_probe(m, IDLE_SHORTEST_PROBE);
        }
        return;
    }
    if (!for_device || !device_is_working)
        return;
    /* Each wait for a device gets one probe, if it is long enough to repay it. */
    if (s->time >= s->probe.polled_until && s->events.next > s->time + 2 * IDLE_SHORTEST_PROBE) {
        s->probe.polled_until = s->events.next;
        begin_probe(m, IDLE_SHORTEST_PROBE);
    }
}

void idle_note_steady(Pdp8 *m, uint64_t until, uint64_t turn)
{
    enum { FEWEST_TURNS = 4 }; /* that repay a probe */
    Pdp8State *s = &m->state;
    if (s->probe.active || s->time < s->probe.polled_until || s->time + FEWEST_TURNS * turn > until)
        return;
    s->probe.polled_until = until;
    begin_probe(m, turn);
}

void idle_note_store(Pdp8 *m, unsigned address)
{
    Pdp8Probe *probe = &m->state.probe;
    for (unsigned i = 0; i < probe->changes; i++)
        if (probe->changed[i].address == address)
            return;
    if (probe->changes == PDP8_PROBE_WORDS) {
        idle_abandon_probe(m);
        return;
    }
    probe->last_store = address_after(pdp8_pc(m), -1);
    probe->changed[probe->changes].address = address;
    probe->changed[probe->changes].word = m->state.core[address];
    probe->changes++;
}

/* The board whose registers move on as the loop watches it, or NULL. */
static const Pdp8Board *drifting_board(const Pdp8 *m)
{
    return m->state.probe.drifting == PDP8_NO_BOARD ? NULL : &m->boards[m->state.probe.drifting];
}

static uint64_t steady_until(const Pdp8Board *board)
{
    return board->device->drift.steady_until(board->registers);
}

/* NOLINTBEGIN(bugprone-suspicious-memory-comparison): these were copied with their padding. */
static bool devices_are_as_before(const Pdp8 *m)
{
    const Pdp8State *s = &m->state;
    const Pdp8Board *board = drifting_board(m);
    if (!board)
        return memcmp(&s->devices, &s->probe.devices, m->device_bytes) == 0;

    Pdp8Devices expected;
    memcpy(&expected, &s->probe.devices, m->device_bytes);
    void *registers = expected.registers + ((const unsigned char *)board->registers - s->devices.registers);
    if (s->time >= board->device->drift.steady_until(registers))
        return false;
    if (!board->device->drift.advance(registers, s->time - s->probe.time))
        return false;
    return memcmp(&s->devices, &expected, m->device_bytes) == 0;
}

static bool cpu_is_as_before(const Pdp8State *s)
{
    return memcmp(&s->cpu, &s->probe.cpu, sizeof s->cpu) == 0;
}
/* NOLINTEND(bugprone-suspicious-memory-comparison) */

static bool has_only_counted(const Pdp8State *s)
{
    const Pdp8Probe *probe = &s->probe;
    return probe->changes == 1 && s->core[probe->changed[0].address] == probe->changed[0].word + 1U &&
           cpu_is_as_before(s);
}

static bool state_is_as_before(const Pdp8 *m)
{
    const Pdp8State *s = &m->state;
    for (unsigned i = 0; i < s->probe.changes; i++)
        if (s->core[s->probe.changed[i].address] != s->probe.changed[i].word)
            return false;
    return cpu_is_as_before(s) && devices_are_as_before(m);
}

/* Whether the host can end the loop, with a key or by letting a printer go on. */
static bool key_can_end_loop(const Pdp8State *s)
{
    if (s->probe.polled)
        return true;
    for (unsigned n = 0; n < PDP8_TERMINALS; n++) {
        const Pdp8Terminal *terminal = &s->devices.terminals[n];
        if (terminal->printer_flag_due)
            return true;
        if (terminal->code && terminal->interrupts && idle_loop_allows_interrupts(s))
            return true;
    }
    return false;
}

/* Whether the clock ticks on, but the loop can never learn of it. */
static bool ignores_clock(const Pdp8 *m)
{
    const Pdp8Device *clock = m->boards[m->event_boards[m->clock_event]].device;
    return !idle_loop_allows_interrupts(&m->state) && !(m->state.probe.codes & clock->codes);
}

/* Why a run should end in an idle loop. It is PDP8_RUNNING if a device may yet end the loop. */
static Pdp8Stop stop_reason(const Pdp8 *m, bool watched)
{
    const Pdp8State *s = &m->state;
    const uint64_t pending = pending_device_events(m);
    if (!pending)
        return key_can_end_loop(s) ? PDP8_WAITING : PDP8_STUCK;
    if (pending != event_bit(m->clock_event))
        return PDP8_RUNNING;
    if (ignores_clock(m) && !key_can_end_loop(s))
        return PDP8_STUCK;
    if (watched)
        return PDP8_WAITING;
    const uint64_t quiet_time = s->events.due[m->clock_event] - s->probe.last_activity;
    const bool settled = s->probe.stopped || quiet_time > SETTLING_TIME;
    return settled && key_can_end_loop(s) ? PDP8_WAITING : PDP8_RUNNING;
}

static void skip_turns(Pdp8 *m, const Pdp8Limit *limit)
{
    Pdp8State *s = &m->state;
    if (s->probe.stopped || m->observer.access)
        return;
    const Pdp8Board *drifting = drifting_board(m);
    uint64_t until = least(least(limit->time, s->events.next), s->time + LONGEST_INTERVAL);
    if (drifting)
        until = least(until, steady_until(drifting));
    if (until <= s->time || limit->instructions <= s->instructions)
        return;

    const uint64_t turn_instructions = s->instructions - s->probe.instructions;
    const uint64_t turn_time = s->time - s->probe.time;
    assert(turn_instructions > 0 && turn_time > 0);
    /* A turn may end with an interrupt, which must not follow the last instruction that is allowed. */
    const uint64_t allowed = limit->instructions - s->instructions - 1;
    const uint64_t turns = least((until - s->time) / turn_time, allowed / turn_instructions);
    if (s->ion_instruction > s->probe.instructions)
        s->ion_instruction += turns * turn_instructions;
    s->instructions += turns * turn_instructions;
    s->time += turns * turn_time;
    m->idle_time += turns * turn_time;
    if (drifting)
        drifting->device->drift.advance(drifting->registers, turns * turn_time);
}

static void note_delay_loop(Pdp8 *m)
{
    Pdp8State *s = &m->state;
    if (!s->cpu.ion || stop_reason(m, false) != PDP8_WAITING || event_is_pending(m, m->clock_event))
        return;
    const uint32_t delay = s->probe.last_store << WORD_BITS | s->core[s->probe.last_store];
    if (s->time - s->probe.delayed_since > LONGEST_DELAY)
        s->probe.known_delay = delay;
    s->probe.in_delay_loop = true;
    s->probe.delay_is_wait = delay == s->probe.known_delay;
}

static bool may_be_null_job(const Pdp8 *m)
{
    const Pdp8State *s = &m->state;
    if (!m->shares_time && !s->devices.tsc8.in_use)
        return false;
    if (is_in_user_job(&s->cpu) || !s->cpu.ion || s->probe.changes > 1)
        return false;
    return pending_device_events(m) == event_bit(m->clock_event);
}

/* The loop never repeats a state, so the probe ends, and the next follows the next tick. */
static void note_null_job(Pdp8 *m, const Pdp8Limit *limit)
{
    Pdp8State *s = &m->state;
    if (s->probe.null_job_since == 0)
        s->probe.null_job_since = s->time;
    const uint64_t needed = limit->watched ? PDP8_TICK / 2 : SETTLING_TIME;
    if (!limit->through_waits && s->time - s->probe.null_job_since > needed)
        m->stop = stop_reason(m, limit->watched);
    probe_again_after(m, IDLE_SHORTEST_PROBE);
    if (!m->stop)
        event_at(m, PDP8_PROBE_EVENT, s->events.due[m->clock_event] + AFTER_IDLING);
}

static void note_proof(Pdp8 *m, uint64_t period)
{
    Pdp8Probe *probe = &m->state.probe;
    probe->proven = true;
    probe->loop_address = pdp8_pc(m);
    probe->period = period;
}

void idle_note_turn(Pdp8 *m, uint64_t period)
{
    note_proof(m, period);
    m->state.probe.instructions = m->state.instructions;
    m->state.probe.time = m->state.time;
}

/* The machine has come back to the state that the probe noted. */
static void finish_turn(Pdp8 *m, const Pdp8Limit *limit)
{
    Pdp8State *s = &m->state;
    const Pdp8Board *drifting = drifting_board(m);
    note_proof(m, s->time - s->probe.time);
    event_cancel(m, PDP8_PROBE_EVENT);
    if (!limit->through_waits)
        m->stop = stop_reason(m, limit->watched);
    if (!m->stop)
        skip_turns(m, limit);

    s->probe.instructions = s->instructions;
    s->probe.time = s->time;
    if (drifting)
        memcpy(&s->probe.devices, &s->devices, m->device_bytes);

    /* What is left of a long turn, or of a block of tape, is quicker on an engine. */
    if (!m->stop && s->probe.period > LONG_TURN)
        probe_again_after(m, s->probe.interval + INTERVALS_PER_PROBE * s->probe.period);
    else if (drifting && s->time + s->probe.period > steady_until(drifting))
        idle_abandon_probe(m);
}

void idle_note_instruction(Pdp8Probe *probe, unsigned word)
{
    if (opcode_of(word) == OP_IOT && !isa_is_processor_iot(word))
        probe->codes |= PDP8_CODE(isa_iot_device(word));
    else if ((word & OSR_MASK) == ISA_OSR)
        probe->reads_switches = true;
}

void idle_check(Pdp8 *m, const Pdp8Limit *limit)
{
    Pdp8State *s = &m->state;
    if (s->instructions != s->probe.instructions) /* or an engine may have run it, which keeps no IR */
        idle_note_instruction(&s->probe, s->cycle.ir);
    const bool is_at_start = s->cpu.pc == s->probe.cpu.pc && s->instructions != s->probe.instructions;
    if (is_at_start && has_only_counted(s))
        note_delay_loop(m);
    if (s->probe.delay_is_wait && !limit->through_waits)
        m->stop = PDP8_WAITING;
    if (!m->stop && is_at_start && state_is_as_before(m))
        finish_turn(m, limit);
    else if (!m->stop && is_at_start && may_be_null_job(m))
        note_null_job(m, limit);
}
