/* A program is idle when the whole machine comes back to a state that it was in: nothing but an event or a
 * key can then change its course, so whole turns of the loop are skipped with every count exact. A program
 * that works, and glances at the keyboard, never repeats a state.
 *
 * A probe notes the registers and devices, then steps, keeping the old value of each word stored. One starts
 * at once for "skip; JMP .-1". Others start on a timer, ever rarer and longer while they fail, which finds
 * loops that count as they wait, or chase the lamps as FORTRAN IV's does. Such a loop takes too long to prove
 * for every key, so the last is remembered, and known again by its instructions. */
#include "emu/idle.h"

#include <string.h>

#include "emu/cpu.h"

#define AFTER_IDLING (PDP8_MILLISECOND / 2)
#define AFTER_ACTIVITY (100 * PDP8_MILLISECOND)
#define LONGEST_INTERVAL (86400 * PDP8_SECOND)
#define SHORTEST_PROBE (100 * PDP8_MICROSECOND)
#define LONGEST_PROBE (32 * PDP8_SECOND)
#define LONG_PERIOD (5 * PDP8_MILLISECOND)
/* A clock tick may be about to start something, so a program with a clock must have been quiet a while. */
#define SETTLING_TIME (2 * PDP8_SECOND)
enum {
    INTERVALS_PER_PROBE = 256,
    INTERVALS_PER_EAGER_PROBE = 2,

    TURN = 2 * FAST_CYCLE
};

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void rest(Pdp8 *m, uint64_t interval)
{
    Pdp8Probe *probe = &m->state.probe;
    probe->active = probe->proven = false;
    probe->interval = interval < LONGEST_INTERVAL ? interval : LONGEST_INTERVAL;
    event_after(m, PDP8_SOURCE_PROBE, probe->interval);
}

static void give_up(Pdp8 *m)
{
    rest(m, m->state.probe.proven ? AFTER_IDLING : 2 * m->state.probe.interval);
}

static void begin(Pdp8 *m, uint64_t length)
{
    Pdp8State *s = &m->state;
    Pdp8Probe *probe = &s->probe;
    probe->active = true;
    probe->polled = probe->changes = 0;
    probe->loop.count = 0;
    memcpy(&probe->cpu, &s->cpu, sizeof s->cpu);
    memcpy(&probe->devices, &s->devices, sizeof s->devices);
    probe->instructions = s->instructions;
    probe->time = s->time;
    event_after(m, PDP8_SOURCE_PROBE, length);
}

static bool hears_keyboard(const Pdp8State *s)
{
    const Pdp8Terminal *terminals = s->devices.terminals;
    bool interrupts = s->cpu.ion || s->ion_instruction > s->probe.instructions;
    for (unsigned n = 0; n < PDP8_TERMINALS; n++)
        if (s->probe.polled >> n & 1 || (interrupts && terminals[n].code && terminals[n].interrupts))
            return true;
    return false;
}

static Pdp8Stop verdict(const Pdp8State *s, bool watched)
{
    uint32_t pending = s->events.pending & ~(1U << PDP8_SOURCE_PROBE);
    if (!pending)
        return hears_keyboard(s) ? PDP8_WAITING : PDP8_STUCK;
    bool settled = s->events.due[PDP8_SOURCE_CLOCK] - s->probe.last_activity > SETTLING_TIME;
    bool only_clock = pending == 1U << PDP8_SOURCE_CLOCK;
    return only_clock && (watched || (settled && hears_keyboard(s))) ? PDP8_WAITING : PDP8_RUNNING;
}

static bool loop_has(const Pdp8Loop *loop, uint32_t word)
{
    for (unsigned i = 0; i < loop->count; i++)
        if (loop->words[i] == word)
            return true;
    return false;
}

static void loop_add(Pdp8Loop *loop, uint32_t word)
{
    if (loop->count > PDP8_LOOP_WORDS || loop_has(loop, word))
        return;
    if (loop->count < PDP8_LOOP_WORDS)
        loop->words[loop->count] = word;
    loop->count++;
}

static bool is_in_long_loop(const Pdp8State *s)
{
    const Pdp8Probe *probe = &s->probe;
    bool inside = probe->loop.count <= probe->long_loop.count && s->time - probe->time >= SHORTEST_PROBE / 2;
    for (unsigned i = 0; inside && i < probe->loop.count; i++)
        inside = loop_has(&probe->long_loop, probe->loop.words[i]);
    return inside;
}

/* With interrupts on and nothing to come, a small loop is more likely a wait than work. */
void idle_event(Pdp8 *m)
{
    Pdp8State *s = &m->state;
    uint64_t share = s->cpu.ion && !s->events.pending ? INTERVALS_PER_EAGER_PROBE : INTERVALS_PER_PROBE;
    if (s->probe.active)
        give_up(m);
    else
        begin(m, SHORTEST_PROBE + least(s->probe.interval / share, LONGEST_PROBE));
}

void idle_disturb(Pdp8 *m)
{
    if (m->state.probe.active)
        give_up(m);
}

void idle_note_activity(Pdp8 *m)
{
    Pdp8Probe *probe = &m->state.probe;
    probe->last_activity = m->state.time;
    if (probe->active || probe->interval > 2 * AFTER_ACTIVITY || !probe->interval)
        rest(m, AFTER_ACTIVITY);
}

/* Whether the IOT that has just failed to skip is followed by JMP .-1. */
static bool jumps_back(const Pdp8 *m)
{
    unsigned here = pdp8_pc(m), next = m->state.core[here];
    return next >> 8 == OP_JMP << 1 && cpu_operand(here, next) + 1 == here;
}

bool idle_spin(Pdp8 *m, uint64_t until)
{
    Pdp8State *s = &m->state;
    uint64_t deadline = least(m->horizon, s->events.next);
    if (!jumps_back(m) || deadline <= s->time || s->cpu.inhibit || (s->cpu.ion && s->devices.requests) ||
        m->stop || m->observer.access || (m->marks[pdp8_pc(m)] | m->marks[pdp8_pc(m) - 1]) & PDP8_BREAK)
        return false;
    uint64_t turns = (least(until - s->time + TURN - 1, deadline - s->time + FAST_CYCLE - 1)) / TURN;
    s->instructions += 2 * turns;
    s->time += TURN * turns;
    m->idle_time += TURN * turns;
    return s->time >= until;
}

void idle_note_poll(Pdp8 *m)
{
    if (m->state.probe.active)
        return;
    if (m->state.events.pending & ~(1U << PDP8_SOURCE_CLOCK | 1U << PDP8_SOURCE_PROBE))
        idle_spin(m, PDP8_NEVER - TURN);
    else if (jumps_back(m))
        begin(m, SHORTEST_PROBE);
}

void idle_note_store(Pdp8 *m, unsigned address)
{
    Pdp8Probe *probe = &m->state.probe;
    for (unsigned i = 0; i < probe->changes; i++)
        if (probe->changed[i].address == address)
            return;
    if (probe->changes == PDP8_PROBE_WORDS) {
        give_up(m);
        return;
    }
    probe->changed[probe->changes].address = address;
    probe->changed[probe->changes++].word = m->state.core[address];
}

static bool has_come_round(const Pdp8State *s)
{
    const Pdp8Probe *probe = &s->probe;
    if (s->cpu.pc != probe->cpu.pc || s->instructions == probe->instructions)
        return false;
    for (unsigned i = 0; i < probe->changes; i++)
        if (s->core[probe->changed[i].address] != probe->changed[i].word)
            return false;
    /* NOLINTBEGIN(bugprone-suspicious-memory-comparison): these were copied with their padding. */
    return !memcmp(&s->cpu, &probe->cpu, sizeof s->cpu) &&
           !memcmp(&s->devices, &probe->devices, sizeof s->devices);
    /* NOLINTEND(bugprone-suspicious-memory-comparison) */
}

static void skip_turns(Pdp8 *m, const Pdp8Limit *limit)
{
    Pdp8State *s = &m->state;
    uint64_t instructions = s->instructions - s->probe.instructions, time = s->time - s->probe.time;
    uint64_t until = least(least(limit->time, s->events.next), s->time + LONGEST_INTERVAL);
    if (until <= s->time || m->observer.access)
        return;
    uint64_t turns = least((until - s->time) / time, (limit->instructions - s->instructions) / instructions);
    if (s->ion_instruction > s->probe.instructions)
        s->ion_instruction += turns * instructions;
    s->instructions += turns * instructions;
    s->time += turns * time;
    m->idle_time += turns * time;
}

void idle_check(Pdp8 *m, const Pdp8Limit *limit)
{
    Pdp8State *s = &m->state;
    loop_add(&s->probe.loop, pdp8_pc(m) << 12 | s->core[pdp8_pc(m)]);
    if (!has_come_round(s)) {
        if (!limit->through_waits && is_in_long_loop(s) && verdict(s, limit->watched) == PDP8_WAITING)
            m->stop = PDP8_WAITING;
        return;
    }
    s->probe.proven = true;
    s->probe.period = s->time - s->probe.time;
    if (s->probe.period >= LONG_PERIOD && s->probe.loop.count <= PDP8_LOOP_WORDS)
        s->probe.long_loop = s->probe.loop;
    event_cancel(m, PDP8_SOURCE_PROBE);
    if (!limit->through_waits)
        m->stop = verdict(s, limit->watched);
    if (!m->stop)
        skip_turns(m, limit);
    s->probe.instructions = s->instructions;
    s->probe.time = s->time;
}
