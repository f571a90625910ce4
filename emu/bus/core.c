#include "emu/bus/core.h"

#include <string.h>

#include "emu/bus/absent.h"
#include "emu/bus/idle.h"

static __attribute__((noinline, cold)) void note_marked_access(Pdp8 *m, Pdp8Access access, unsigned address,
                                                               bool is_write)
{
    if (absent_word(m, address)) {
        m->state.core[address] = 0; /* what has just been stored is lost */
        absent_note_core(m, access, address);
        return;
    }
    m->watch_address = address;
    m->watch_was_write = is_write;
    m->watch_was_device = pdp8_is_data_break(access);
    m->stop = PDP8_WATCHPOINT;
}

void core_note_access(Pdp8 *m, Pdp8Access access, unsigned address)
{
    const bool is_write = access == PDP8_WRITTEN || access == PDP8_BREAK_WRITTEN;
    m->state.cycle.md = m->state.core[address];
    if (m->marks[address] & (is_write ? PDP8_WATCH_WRITE : PDP8_WATCH_READ))
        note_marked_access(m, access, address, is_write);
    if (m->observer.access)
        m->observer.access(m->observer.context, access, address);
}

void core_invalidate(Pdp8 *m, unsigned address)
{
    m->invalidate_code(m, address);
    m->marks[address] &= ~(CORE_MARK_CODE | CORE_MARK_STORED);
    if (m->empty[address])
        m->marks[address] |= CORE_MARK_WHILE_EMPTY;
}

static void fill_if_empty(Pdp8 *m, unsigned address)
{
    if (!m->empty[address])
        return;
    m->empty[address] = false;
    core_invalidate(m, address);
}

/* Forgets how the word has been used, since it may well belong to another program now. */
static void reset_marks(Pdp8 *m, unsigned address)
{
    if (m->marks[address] & (CORE_MARK_CODE | CORE_MARK_VOLATILE))
        core_invalidate(m, address);
    if (!(m->marks[address] & CORE_MARK_STORED))
        m->marks[address] &= ~(CORE_MARK_VARIABLE | CORE_MARK_VOLATILE);
}

void core_reset_volatile_page(Pdp8 *m, unsigned address, uint64_t instruction)
{
    /* A reset is paid for by running so many instructions, and a few may be had in advance. */
    enum { PRICE = 20000, CREDIT = 64 * PRICE };
    if (m->page_resets_paid > instruction + CREDIT)
        return;
    if (m->page_resets_paid < instruction)
        m->page_resets_paid = instruction;
    m->page_resets_paid += PRICE;

    const unsigned page = address & (FIELD_MASK | PAGE_MASK);
    for (unsigned word = page; word < page + PAGE_WORDS; word++)
        if ((m->marks[word] & (CORE_MARK_VOLATILE | CORE_MARK_STORED)) == CORE_MARK_VOLATILE)
            reset_marks(m, word);
}

/* For what a device or the operator brings in. An overlay that loads the same word again keeps its code. */
static void store_from_outside(Pdp8 *m, unsigned address, unsigned word)
{
    fill_if_empty(m, address);
    if (m->state.core[address] != (word & WORD_MASK))
        reset_marks(m, address);
    m->state.core[address] = word & WORD_MASK;
}

void core_store_slowly(Pdp8 *m, unsigned address, unsigned word)
{
    if (m->state.probe.active)
        idle_note_store(m, address);
    fill_if_empty(m, address);
    if (m->marks[address] & CORE_MARK_CODE) {
        /* Code that is changed once may only be getting set up. The second change makes it volatile. */
        core_invalidate(m, address);
        m->marks[address] |= m->marks[address] & CORE_MARK_VARIABLE ? CORE_MARK_VOLATILE : CORE_MARK_VARIABLE;
    }
    m->state.core[address] = word & WORD_MASK;
    core_note_access(m, PDP8_WRITTEN, address);
}

void core_break_store_slowly(Pdp8 *m, unsigned address, unsigned word)
{
    store_from_outside(m, address, word);
    core_note_access(m, PDP8_BREAK_WRITTEN, address);
}

/* The marks that any word of a run has. A run that is observed, or wraps round, has them all. */
static unsigned marks_of_run(const Pdp8 *m, unsigned address, unsigned count)
{
    if (m->observer.access || (address & WORD_MASK) + count > FIELD_WORDS)
        return UINT8_MAX;
    uint8_t marks = 0;
    for (size_t i = 0; i < count; i++)
        marks |= m->marks[address + i];
    return marks;
}

void core_store_words(Pdp8 *m, unsigned address, const uint16_t *words, unsigned count)
{
    if (marks_of_run(m, address, count) & CORE_MARK_SLOW_STORE || m->state.probe.active) {
        for (int i = 0; i < (int)count; i++)
            core_store(m, address_after(address, i), words[i]);
        return;
    }
    for (size_t i = 0; i < count; i++)
        m->state.core[address + i] = words[i] & WORD_MASK;
}

void core_break_load_words(Pdp8 *m, unsigned address, uint16_t *words, unsigned count)
{
    if (!(marks_of_run(m, address, count) & PDP8_WATCH_READ)) {
        for (size_t i = 0; i < count; i++)
            words[i] = m->state.core[address + i];
        return;
    }
    for (int i = 0; i < (int)count; i++)
        words[i] = core_break_load(m, address_after(address, i));
}

/* Even in an overlay most words have no marks, so it looks at several at once. */
static void store_marked_words(Pdp8 *m, unsigned address, const uint16_t *words, unsigned count)
{
    enum { GROUP = sizeof(uint64_t) };
    static const uint8_t unmarked[GROUP];
    for (unsigned first = 0; first < count; first += GROUP) {
        const unsigned end = first + GROUP < count ? first + GROUP : count;
        if (end == first + GROUP && memcmp(&m->marks[address + first], unmarked, GROUP) == 0)
            continue;
        for (unsigned i = first; i < end; i++)
            if (m->marks[address + i])
                store_from_outside(m, address + i, words[i]);
    }
}

void core_break_store_words(Pdp8 *m, unsigned address, const uint16_t *words, unsigned count)
{
    const unsigned marks = marks_of_run(m, address, count);
    if (marks & PDP8_WATCH_WRITE) {
        for (int i = 0; i < (int)count; i++)
            core_break_store(m, address_after(address, i), words[i]);
        return;
    }
    if (marks)
        store_marked_words(m, address, words, count);
    for (size_t i = 0; i < count; i++)
        m->state.core[address + i] = words[i] & WORD_MASK;
}

void core_deposit(Pdp8 *m, unsigned address, unsigned word)
{
    idle_disturb(m);
    if (!absent_word(m, address))
        store_from_outside(m, address, word);
}

void core_deposit_words(Pdp8 *m, unsigned address, const uint16_t *words, unsigned count)
{
    for (int i = 0; i < (int)count; i++)
        core_deposit(m, address_after(address, i), words[i]);
}
