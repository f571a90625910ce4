/* Making a machine, and what an operator does to it. */
#include <stdlib.h>

#include "emu/engine.h"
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
    if (!m)
        return;
    translator_free(m->translator);
    free(m->ops);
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

void pdp8_set_switches(Pdp8 *m, unsigned switches)
{
    m->state.cpu.switches = switches & WORD;
    idle_disturb(m);
    if (m->host.input)
        m->host.input(m->host.context);
}
