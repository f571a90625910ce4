/* Core memory, and who must hear when a word is used: watchpoints, the observer, a probe and the engines. */
#pragma once

#include "emu/pdp8.h"

/* What is known of a word of core, in Pdp8.marks beside the Pdp8Watch bits. */
enum {
    CORE_MARK_DECODED = 0010,    /* the interpreter has an op for it */
    CORE_MARK_TRANSLATED = 0020, /* a trace counts on its value */
    CORE_MARK_STORED = 0040,     /* a trace stores into it without looking at these marks */
    CORE_MARK_VARIABLE = 0100,   /* the program is known to store into it */
    CORE_MARK_VOLATILE = 0200,   /* and runs it too, so it is fetched every time */
    CORE_MARK_CODE = CORE_MARK_DECODED | CORE_MARK_TRANSLATED,
    CORE_MARK_SLOW_STORE = CORE_MARK_CODE | PDP8_WATCH_WRITE,
    /* An empty word passes for code, so that the first store into it is noticed at no cost to the rest. */
    CORE_MARK_WHILE_EMPTY = CORE_MARK_DECODED,
};

/* The slow paths of the loads and stores below. */
void core_note_access(Pdp8 *m, Pdp8Access access, unsigned address);
void core_store_slowly(Pdp8 *m, unsigned address, unsigned word);
void core_break_store_slowly(Pdp8 *m, unsigned address, unsigned word);

/* Core as the processor uses it. */

static inline Pdp8Word core_load(Pdp8 *m, unsigned address)
{
    if (m->marks[address] & PDP8_WATCH_READ || m->observer.access)
        core_note_access(m, PDP8_READ, address);
    m->state.cycle.md = m->state.core[address];
    return m->state.cycle.md;
}

static inline void core_store(Pdp8 *m, unsigned address, unsigned word)
{
    if (m->marks[address] & CORE_MARK_SLOW_STORE || m->observer.access || m->state.probe.active) {
        core_store_slowly(m, address, word);
        return;
    }
    m->state.core[address] = word & WORD_MASK;
    m->state.cycle.md = word & WORD_MASK;
}

void core_store_words(Pdp8 *m, unsigned address, const uint16_t *words, unsigned count);

/* Core as a device uses it, by data breaks. */

static inline Pdp8Word core_break_load(Pdp8 *m, unsigned address)
{
    if (m->marks[address] & PDP8_WATCH_READ || m->observer.access)
        core_note_access(m, PDP8_BREAK_READ, address);
    return m->state.core[address];
}

static inline void core_break_store(Pdp8 *m, unsigned address, unsigned word)
{
    if (m->marks[address] || m->observer.access)
        core_break_store_slowly(m, address, word);
    else
        m->state.core[address] = word & WORD_MASK;
}

/* A run of data breaks wraps round within the field. */
void core_break_load_words(Pdp8 *m, unsigned address, uint16_t *words, unsigned count);
void core_break_store_words(Pdp8 *m, unsigned address, const uint16_t *words, unsigned count);

/* Core as the operator changes it, which no watchpoint sees. */
void core_deposit(Pdp8 *m, unsigned address, unsigned word);
void core_deposit_words(Pdp8 *m, unsigned address, const uint16_t *words, unsigned count);

/* Core as the engines count on it. */

/* Drops all that either engine has made of a word. */
void core_invalidate(Pdp8 *m, unsigned address);

/* Takes the volatile words of a page for ordinary ones again, unless that is wanted too often to pay. */
void core_reset_volatile_page(Pdp8 *m, unsigned address, uint64_t instruction);

/* An engine is about to count on the value of a word that is not volatile, as `mark` says. */
static inline void core_mark_code(Pdp8 *m, unsigned address, unsigned mark)
{
    if (m->marks[address] & CORE_MARK_STORED)
        core_invalidate(m, address);
    m->marks[address] |= mark;
}
