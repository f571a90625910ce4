/* Making a machine, and running it from one event to the next. */
#include <stdlib.h>

#include "emu/cpu.h"
#include "emu/idle.h"

enum { CONSOLE_CODE = 03 };

Pdp8 *pdp8_new(const Pdp8Host *host)
{
    Pdp8 *m = calloc(1, sizeof *m);
    if (!m)
        return NULL;
    if (host)
        m->host = *host;
    m->state.events.next = PDP8_NEVER;
    m->state.character_time = 100 * PDP8_MICROSECOND;
    pdp8_add_terminal(m, PDP8_CONSOLE, CONSOLE_CODE);
    pdp8_clear(m);
    idle_note_activity(m);
    return m;
}

void pdp8_free(Pdp8 *m)
{
    free(m);
}

void pdp8_set_engine(Pdp8 *m, Pdp8Engine engine)
{
    m->engine = engine;
}

void pdp8_jump(Pdp8 *m, unsigned address)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    cpu->pc = address & WORD;
    cpu->ifield = cpu->ibuffer = address >> 12 & 7;
    cpu->inhibit = false;
    m->state.cycle.major = PDP8_FETCH;
    idle_disturb(m);
}

void pdp8_start_at(Pdp8 *m, unsigned address)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    pdp8_jump(m, address);
    cpu->dfield = cpu->ifield;
    cpu->user = cpu->user_buffer = false;
}

void pdp8_clear(Pdp8 *m)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    cpu->ac = cpu->link = 0;
    cpu->ion = cpu->mode_b = cpu->gt = false;
    bus_clear(m);
}

void pdp8_cancel(Pdp8 *m)
{
    m->cancelled = true;
}

Pdp8Stop pdp8_cycle(Pdp8 *m)
{
    bool between_instructions = m->state.cycle.major == PDP8_FETCH;
    m->stop = PDP8_RUNNING;
    if (between_instructions)
        event_run_due(m);
    idle_disturb(m);
    if (between_instructions && cpu_interrupt_due(&m->state))
        cpu_interrupt(m);
    else
        cpu_cycle(m);
    return m->stop;
}

void pdp8_set_switches(Pdp8 *m, unsigned switches)
{
    m->state.cpu.switches = switches & WORD;
    idle_disturb(m);
    if (m->host.input)
        m->host.input(m->host.context);
}

void pdp8_set_beat(Pdp8 *m, uint64_t interval, void (*call)(void *context), void *context)
{
    m->beat.call = call;
    m->beat.context = context;
    m->beat.interval = interval;
    m->beat.next = 0;
}

static void beat(Pdp8 *m)
{
    m->beat.call(m->beat.context);
    m->beat.next = m->state.time + m->beat.interval;
}

/* Does one thing that moves the PC, with no event due before `limit`. */
static void advance(Pdp8 *m, const Pdp8Limit *limit)
{
    if (cpu_interrupt_due(&m->state))
        cpu_interrupt(m);
    else
        cpu_step(m);
    if (!m->stop && m->marks[pdp8_pc(m)] & PDP8_BREAK)
        m->stop = PDP8_BREAKPOINT;
    if (m->stop)
        idle_disturb(m);
    else if (m->state.probe.active)
        idle_check(m, limit);
}

Pdp8Stop pdp8_run(Pdp8 *m, Pdp8Limit limit)
{
    Pdp8State *s = &m->state;
    m->stop = PDP8_RUNNING;
    if (s->cycle.major != PDP8_FETCH)
        cpu_step(m);
    while (!m->stop) {
        if (m->beat.call && s->time >= m->beat.next)
            beat(m);
        if (m->cancelled) {
            m->cancelled = false;
            return PDP8_CANCELLED;
        }
        if (s->instructions >= limit.instructions || s->time >= limit.time)
            return PDP8_LIMIT;
        if (s->time >= s->events.next)
            event_run_due(m);
        Pdp8Limit stretch = limit;
        if (m->beat.call && m->beat.next < limit.time)
            stretch.time = m->beat.next;
        if (!m->stop)
            advance(m, &stretch);
    }
    return m->stop;
}
