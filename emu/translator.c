/* The fast engine: the interpreter runs what is seldom run, and a place where it is often entered gets a
 * trace. Traces reach each other only through a table of slots, so to drop one is to empty its slot, and code
 * is never patched. When the code or the lists are full, all is dropped. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "emu/trace.h"

#if EMIT_SUPPORTED

enum { AREA_BYTES = 4 << 20, HOST_PAGE = 4096, ALIGNMENT = 32, MOST_TRACES = 1 << 14, MOST_USES = 1 << 18 };
enum { WARM_UP = 100000, HOT = 40, BURST_HEAT = 10, BURST_TIME = 200 * SLOW_CYCLE, MOST_DEATHS = 6 };

/* A link in the list of the traces that use a word. */
typedef struct {
    uint32_t next;
    uint16_t trace;
} Use;

struct Translator {
    uint8_t *area;
    size_t runtime_size, size;
    bool recording;
    uint32_t trace_count, use_count; /* both begin at 1, so that 0 means none */
    Fuel full;                       /* what the running trace began with */
    uint64_t rested;                 /* the time at which the last stretch ran out */
    Helper *helper;                  /* the code finds these three just before the slots */
    const void *call;
    const void *leave; /* what an empty slot holds */
    const void *slots[SLOTS];
    uint16_t owners[SLOTS];
    uint16_t heat[SLOTS];
    uint8_t deaths[SLOTS];
    bool heads[PDP8_CORE_WORDS];
    struct {
        uint16_t slot;
        uint32_t head;
    } traces[MOST_TRACES];
    uint32_t users[PDP8_CORE_WORDS];
    Use uses[MOST_USES];
    Trace trace;
};

/* No page is ever writable and executable at once. */
static const void *install(Translator *t, const Code *code)
{
    uint8_t *place = t->area + t->size, *pages = t->area + t->size / HOST_PAGE * HOST_PAGE;
    size_t span = place + code->size - pages;
    if (mprotect(pages, span, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    memcpy(place, code->bytes, code->size);
    t->size += (code->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return mprotect(pages, span, PROT_READ | PROT_EXEC) == 0 ? place : NULL;
}

static void empty_slots(Translator *t)
{
    for (unsigned slot = 0; slot < SLOTS; slot++)
        t->slots[slot] = t->leave;
    t->size = t->runtime_size;
    t->trace_count = t->use_count = 1;
}

static void drop_all(Pdp8 *m, Translator *t)
{
    empty_slots(t);
    memset(t->owners, 0, sizeof t->owners);
    memset(t->heads, 0, sizeof t->heads);
    memset(t->users, 0, sizeof t->users);
    for (unsigned address = 0; address < PDP8_CORE_WORDS; address++)
        m->marks[address] &= ~(MARK_TRANSLATED | MARK_STORED);
}

void translator_free(Translator *t)
{
    if (t && t->area != MAP_FAILED)
        munmap(t->area, AREA_BYTES);
    free(t);
}

static unsigned take_result(Pdp8 *m, Translator *t, uint32_t result, Fuel fuel)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    fuel_account(m, t->full - fuel);
    cpu->pc = result & WORD;
    cpu->ifield = result >> 12 & 7;
    cpu->inhibit = result & (RESULT_INHIBIT | RESULT_RESTORED);
    if (!(result & RESULT_RESTORED))
        cpu->ibuffer = result & RESULT_INHIBIT ? result >> RESULT_BUFFER_SHIFT : result >> 12 & 7;
    if (result & RESULT_AFTER_ION)
        m->state.ion_instruction = m->state.instructions;
    return result % PDP8_CORE_WORDS;
}

static Resumption step_for_trace(Pdp8 *m, Fuel fuel, uint32_t place)
{
    Translator *t = m->translator;
    unsigned pc = take_result(m, t, place, fuel);
    if (m->marks[pc] & PDP8_BREAK || !engine_step(m, pc) || m->read_watches)
        return (Resumption){0, RESULT_STOPPED};
    t->full = fuel_take(m, LONGEST_STRETCH);
    return (Resumption){t->full, pdp8_pc(m)};
}

static Translator *translator_new(void)
{
    Translator *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->area = mmap(NULL, AREA_BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    size_t leave = emit_runtime(&t->trace.code), call = t->trace.code.size;
    emit_call_runtime(&t->trace.code);
    if (t->area == MAP_FAILED || !install(t, &t->trace.code)) {
        translator_free(t);
        return NULL;
    }
    t->leave = t->area + leave;
    t->call = t->area + call;
    t->helper = step_for_trace;
    t->runtime_size = t->size;
    empty_slots(t);
    return t;
}

static void drop(Translator *t, unsigned trace)
{
    unsigned slot = t->traces[trace].slot;
    if (t->owners[slot] != trace)
        return;
    t->owners[slot] = 0;
    t->slots[slot] = t->leave;
    t->deaths[slot] += t->deaths[slot] < MOST_DEATHS;
    if (slot < PDP8_CORE_WORDS)
        t->heads[slot] = false;
}

void translator_forget(Pdp8 *m, unsigned address)
{
    Translator *t = m->translator;
    for (uint32_t use = t->users[address]; use; use = t->uses[use].next)
        drop(t, t->uses[use].trace);
    t->users[address] = 0;
    for (unsigned i = 0; t->recording && i < t->trace.use_count; i++)
        t->trace.spoiled |= t->trace.uses[i] == address;
}

static void keep(Pdp8 *m, Translator *t, unsigned slot, unsigned head)
{
    const void *code = install(t, &t->trace.code);
    if (!code) {
        m->engine = PDP8_INTERPRETER;
        return;
    }
    unsigned trace = t->trace_count++;
    drop(t, t->owners[slot]);
    t->traces[trace].slot = slot;
    t->traces[trace].head = head;
    t->owners[slot] = trace;
    t->slots[slot] = code;
    if (head < PDP8_CORE_WORDS) {
        t->heads[head] = true;
        interpreter_forget(m, head);
    }
    for (unsigned i = 0; i < t->trace.use_count; i++) {
        t->uses[t->use_count] = (Use){t->users[t->trace.uses[i]], trace};
        t->users[t->trace.uses[i]] = t->use_count++;
    }
}

static void translate(Pdp8 *m, Translator *t, unsigned slot)
{
    uint32_t head = trace_place_of(m);
    if (t->size + 2 * (size_t)CODE_BYTES > AREA_BYTES || t->trace_count + 2 > MOST_TRACES ||
        t->use_count + sizeof t->trace.uses > MOST_USES)
        drop_all(m, t);
    t->heat[slot] = 0;
    t->recording = true;
    bool recorded = trace_record(&t->trace, m, t->heads);
    t->recording = false;
    if (recorded)
        keep(m, t, slot, head);
    if (recorded && slot != head && head < PDP8_CORE_WORDS && !t->owners[head]) {
        trace_dispatch(&t->trace, head);
        keep(m, t, head, head);
    }
}

static unsigned slot_here(const Pdp8 *m)
{
    unsigned pc = pdp8_pc(m);
    if (m->state.cpu.inhibit)
        return trace_slot_after_cif(trace_place_of(m));
    return m->marks[pc] & MARK_VOLATILE ? trace_first_variant(pc) + m->state.core[pc] : pc;
}

static EngineEnd interpret(Pdp8 *m, Translator *t, bool yields)
{
    EngineEnd end = interpreter_run(m, BURST_TIME, t->heads, yields);
    if (end == ENGINE_RESTED)
        t->rested = m->state.time;
    return end;
}

static EngineEnd run_traces(Pdp8 *m, Translator *t, const void *entry)
{
    Fuel fuel = t->full = fuel_take(m, LONGEST_STRETCH);
    uint32_t result = ((Enter *)t->area)(m, t->slots, trace_place_of(m), &fuel, entry);
    if (result == (uint32_t)RESULT_STOPPED)
        return ENGINE_LEFT;
    take_result(m, t, result, fuel);
    /* If the time runs out within this trace, the interpreter finds where. */
    bool last = result & RESULT_NO_FUEL && t->full < ((Fuel)LONGEST_STRETCH << FUEL_SHIFT) - 1;
    return last ? interpret(m, t, false) : ENGINE_LEFT;
}

/* What is dropped again and again must be ever hotter to be worth it. */
static bool warm(Translator *t, unsigned slot, unsigned heat)
{
    t->heat[slot] += t->heat[slot] < UINT16_MAX / 2 ? heat : 0;
    return t->heat[slot] >= HOT << t->deaths[slot];
}

EngineEnd translator_run(Pdp8 *m)
{
    Translator *t = m->translator;
    if (!t && m->state.instructions < WARM_UP)
        return interpreter_run(m, LONGEST_STRETCH / 8, NULL, false);
    if (!t && !(t = m->translator = translator_new())) {
        m->engine = PDP8_INTERPRETER;
        return ENGINE_LEFT;
    }
    if (m->state.cpu.inhibit && m->marks[pdp8_pc(m)] & MARK_VOLATILE)
        return ENGINE_STEP;
    unsigned slot = slot_here(m);
    if (t->owners[slot] && t->traces[t->owners[slot]].head == trace_place_of(m))
        return run_traces(m, t, t->slots[slot]);
    /* Where an event happened to find the program is no place to begin a trace. */
    if (warm(t, slot, m->state.time != t->rested)) {
        translate(m, t, slot);
        return ENGINE_LEFT;
    }
    EngineEnd end = interpret(m, t, true);
    if (end == ENGINE_RESTED && m->state.time < engine_deadline(m))
        warm(t, slot_here(m), BURST_HEAT);
    return end;
}

#else

EngineEnd translator_run(Pdp8 *m)
{
    m->engine = PDP8_INTERPRETER;
    return ENGINE_LEFT;
}

void translator_forget(Pdp8 *m, unsigned address)
{
    (void)m, (void)address;
}

void translator_free(Translator *t)
{
    (void)t;
}

#endif
