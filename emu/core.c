/* Core memory, and who must hear when a word is used. */
#include "emu/idle.h"

static void note_access(Pdp8 *m, Pdp8Access access, unsigned address)
{
    m->state.cycle.md = m->state.core[address];
    if (m->marks[address] & (access == PDP8_READ ? PDP8_WATCH_READ : PDP8_WATCH_WRITE)) {
        m->watch_address = address;
        m->watch_was_write = access == PDP8_WRITTEN;
        m->stop = PDP8_WATCHPOINT;
    }
    if (m->observer.access)
        m->observer.access(m->observer.context, access, address);
}

uint16_t core_load(Pdp8 *m, unsigned address)
{
    note_access(m, PDP8_READ, address);
    return m->state.core[address];
}

void core_store(Pdp8 *m, unsigned address, unsigned word)
{
    if (m->state.probe.active)
        idle_note_store(m, address);
    m->state.core[address] = word & WORD;
    note_access(m, PDP8_WRITTEN, address);
}

void pdp8_write(Pdp8 *m, unsigned address, unsigned word)
{
    idle_disturb(m);
    m->state.core[address % PDP8_CORE_WORDS] = word & WORD;
}

void pdp8_watch(Pdp8 *m, unsigned address, unsigned watch)
{
    idle_disturb(m);
    m->marks[address % PDP8_CORE_WORDS] = watch;
}

void pdp8_restore(Pdp8 *m, const Pdp8State *snapshot)
{
    m->state = *snapshot;
    m->beat.next = 0;
}
