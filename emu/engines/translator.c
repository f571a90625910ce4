#include "emu/engines/translator.h"

#include <stdlib.h>

#include "emu/engines/cache.h"
#include "emu/engines/interpreter.h"
#include "emu/engines/record.h"

static Pdp8EngineExit fall_back_to_interpreter(Pdp8 *m)
{
    m->engine = PDP8_INTERPRETER;
    return ENGINE_YIELDED;
}

#if EMIT_SUPPORTED

/* A program that ends within so many instructions would not repay the making of a translator. */
enum { WARM_UP = 100000, WARM_UP_TIME = FUEL_LONGEST_TIME / 8 };

/* The interpreter runs in short bursts. A place gains hotness when one begins there, and more when a whole
 * burst has led there. */
enum { BURST_TIME = 200 * PDP8_SLOW_CYCLE };
enum { ENTRY_HOTNESS = 1, BURST_HOTNESS = 10, HOT = 20 };
/* A word may take thousands of values, of which most would not repay a variant. */
enum { HOT_VARIANT = 50 };

/* Where so many traces have been dropped, the next takes as little for granted as it can. */
enum { WRONG_GUESSES = 2 };

struct Pdp8Translator {
    bool recording;
    Pdp8Fuel first_fuel;     /* what the running traces began with */
    uint64_t last_burst_end; /* the time at which the interpreter last ran out of it */
    Pdp8Cache cache;
    Pdp8Trace trace;
};

void translator_free(Pdp8Translator *t)
{
    if (t)
        cache_close(&t->cache);
    free(t);
}

void translator_discard(Pdp8 *m)
{
    translator_free(m->translator);
    m->translator = NULL;
    for (unsigned address = 0; address < CORE_WORDS; address++)
        m->marks[address] &= ~(CORE_MARK_TRANSLATED | CORE_MARK_STORED);
}

/* Brings the machine up to date with where a trace has left off. */
static inline void arrive_at(Pdp8 *m, uint32_t place, Pdp8Fuel fuel)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    if (m->trace_ran_ion)
        m->state.ion_instruction = m->state.instructions + 1;
    m->trace_ran_ion = false;
    fuel_account(m, m->translator->first_fuel - fuel);
    cpu->pc = place & WORD_MASK;
    cpu->ifield = address_field(place & ADDRESS_MASK);
    cpu->inhibit = place & (PLACE_AFTER_CIF | PLACE_RESTORED);
    if (place & PLACE_AFTER_CIF)
        cpu->ibuffer = place >> PLACE_FIELD_SHIFT;
    else if (!(place & PLACE_RESTORED))
        cpu->ibuffer = cpu->ifield;
    if (place & PLACE_AFTER_ION)
        m->state.ion_instruction = m->state.instructions;
}

static Pdp8Resumption step_for_trace(Pdp8 *m, Pdp8Fuel fuel, uint32_t place)
{
    const Pdp8Resumption stopped = {.address = EMIT_STOPPED};
    const unsigned pc = place & ADDRESS_MASK;
    Pdp8Translator *t = m->translator;
    /* The first is the common case, which the compiler can then make short. */
    if (place < CORE_WORDS)
        arrive_at(m, pc, fuel);
    else
        arrive_at(m, place, fuel);
    if (m->marks[pc] & PDP8_BREAK)
        return stopped;
    const bool goes_on = engine_step(m, pc);
    if (!goes_on || engine_must_check_reads(m))
        return stopped;
    t->first_fuel = fuel_take(m, FUEL_LONGEST_TIME);
    return (Pdp8Resumption){.fuel = t->first_fuel, .address = pdp8_pc(m)};
}

static Pdp8Translator *translator_new(Pdp8 *m)
{
    Pdp8Translator *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->trace.machine = m;
    t->trace.heads = t->cache.heads;
    emit_runtime(&t->trace.code, step_for_trace);
    if (cache_open(&t->cache, m, &t->trace.code))
        return t;
    translator_free(t);
    return NULL;
}

void translator_invalidate(Pdp8Translator *t, unsigned address)
{
    cache_invalidate(&t->cache, address);
    if (!t->recording)
        return;
    for (unsigned i = 0; i < t->trace.dependency_count; i++)
        if (t->trace.dependencies[i].address == address)
            t->trace.invalid = true;
}

static void keep_trace(Pdp8 *m, Pdp8Translator *t, unsigned slot, uint32_t head)
{
    if (!cache_add(&t->cache, &t->trace, slot, head))
        fall_back_to_interpreter(m);
}

/* A volatile word's own slot leads to its variants. True if it has now got one that only steps it, as a
 * computed IOT does. */
static bool add_dispatcher(Pdp8 *m, Pdp8Translator *t, unsigned pc)
{
    if (t->cache.slot_info[pc].first != CACHE_NONE)
        return false;
    const unsigned word = m->state.core[pc];
    const bool stepped = opcode_of(word) == OP_IOT && !isa_changes_field(word);
    if (!cache_reactivate(&t->cache, m, pc, pc)) {
        record_dispatcher(&t->trace, pc, stepped);
        keep_trace(m, t, pc, pc);
    }
    return stepped;
}

static void add_trace(Pdp8 *m, Pdp8Translator *t, unsigned slot, uint32_t head)
{
    t->cache.slot_info[slot].hotness = 0;
    t->trace.guesses = t->cache.slot_info[slot].invalidations < WRONG_GUESSES;
    t->recording = true;
    const bool recorded = record_trace(&t->trace, cache_slot_after(t->cache.trace_count));
    t->recording = false;
    if (recorded)
        keep_trace(m, t, slot, head);
}

static unsigned current_slot(const Pdp8 *m)
{
    const unsigned pc = pdp8_pc(m);
    if (m->state.cpu.inhibit)
        return place_slot_after_cif(place_of_machine(m));
    if (m->marks[pc] & CORE_MARK_VOLATILE)
        return place_first_variant_slot(pc) + m->state.core[pc];
    return pc;
}

static Pdp8EngineExit interpret_burst(Pdp8 *m, Pdp8Translator *t, bool yields)
{
    const Pdp8EngineExit reason = interpreter_run(m, BURST_TIME, t->cache.heads, yields);
    if (reason == ENGINE_OUT_OF_TIME)
        t->last_burst_end = m->state.time;
    return reason;
}

static Pdp8EngineExit run_traces(Pdp8 *m, Pdp8Translator *t, unsigned slot, uint32_t head)
{
    Pdp8Enter *enter = (Pdp8Enter *)t->cache.area.start;
    Pdp8Fuel fuel = fuel_take(m, FUEL_LONGEST_TIME);
    t->first_fuel = fuel;
    const uint32_t place = enter(m, t->cache.slots, head, &fuel, t->cache.slots[slot]);
    if (place == (uint32_t)EMIT_STOPPED)
        return ENGINE_YIELDED;
    arrive_at(m, place, fuel);
    /* If the deadline falls within the next trace, the interpreter finds where. */
    const bool fuel_reached_deadline = t->first_fuel < fuel_for_time(FUEL_LONGEST_TIME);
    if (place & PLACE_NO_FUEL && fuel_reached_deadline)
        return interpret_burst(m, t, false);
    return ENGINE_YIELDED;
}

static void add_hotness(Pdp8SlotInfo *info, unsigned hotness)
{
    if (info->hotness < UINT16_MAX / 2)
        info->hotness += hotness;
}

/* What is dropped again and again must be ever hotter to be worth a trace. */
static bool is_hot(const Pdp8SlotInfo *info, bool is_volatile)
{
    return info->hotness >= (is_volatile ? HOT_VARIANT : HOT) << info->invalidations;
}

/* Goes on from a place that has no active trace. */
static Pdp8EngineExit run_without_trace(Pdp8 *m, Pdp8Translator *t, unsigned slot, uint32_t head)
{
    const bool is_volatile = slot != head && !m->state.cpu.inhibit;
    if (cache_is_full(&t->cache)) {
        translator_discard(m);
        return ENGINE_YIELDED;
    }
    if (cache_reactivate(&t->cache, m, slot, head)) {
        if (is_volatile)
            add_dispatcher(m, t, head);
        return ENGINE_YIELDED;
    }

    /* Where an event happened to find the program is no place to begin a trace. */
    Pdp8SlotInfo *info = &t->cache.slot_info[slot];
    if (m->state.time != t->last_burst_end)
        add_hotness(info, ENTRY_HOTNESS);
    if (is_hot(info, is_volatile)) {
        if (is_volatile) {
            const bool stepped = add_dispatcher(m, t, head);
            if (stepped)
                return ENGINE_NEEDS_STEP;
        }
        add_trace(m, t, slot, head);
        return ENGINE_YIELDED;
    }

    const Pdp8EngineExit reason = interpret_burst(m, t, true);
    if (reason == ENGINE_OUT_OF_TIME && m->state.time < event_deadline(m))
        add_hotness(&t->cache.slot_info[current_slot(m)], BURST_HOTNESS);
    return reason;
}

Pdp8EngineExit translator_run(Pdp8 *m)
{
    if (!m->translator) {
        if (m->state.instructions < WARM_UP)
            return interpreter_run(m, WARM_UP_TIME, NULL, false);
        m->translator = translator_new(m);
        if (!m->translator)
            return fall_back_to_interpreter(m);
    }
    /* A slot stands for the value of a word, or for the field of a CIF, but not for both. */
    if (m->state.cpu.inhibit && m->marks[pdp8_pc(m)] & CORE_MARK_VOLATILE)
        return ENGINE_NEEDS_STEP;
    Pdp8Translator *t = m->translator;
    const unsigned slot = current_slot(m);
    const uint32_t head = place_of_machine(m);
    if (cache_has(&t->cache, slot, head))
        return run_traces(m, t, slot, head);
    return run_without_trace(m, t, slot, head);
}

#else

Pdp8EngineExit translator_run(Pdp8 *m)
{
    return fall_back_to_interpreter(m);
}

void translator_invalidate(CPU_UNUSED Pdp8Translator *t, CPU_UNUSED unsigned address)
{
}

void translator_discard(CPU_UNUSED Pdp8 *m)
{
}

void translator_free(CPU_UNUSED Pdp8Translator *t)
{
}

#endif
