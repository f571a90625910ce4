/* The fast engine: the interpreter runs what is seldom run, and a place where it is often entered gets a
 * trace. Traces reach each other only through a table of slots, so to drop one is to empty its slot, and code
 * is never patched. When the code or the lists are full, all is dropped. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "emu/trace.h"

#if EMIT_SUPPORTED

enum { AREA_BYTES = 4 << 20, HOST_PAGE = 4096, ALIGNMENT = 32, MOST_TRACES = 1 << 14, MOST_USES = 1 << 18 };
enum { WARM_UP = 100000, HOT = 40, BURST_HEAT = 10, BURST_TIME = 200 * SLOW_CYCLE, MOST_DEATHS = 9 };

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
    const void *leave;               /* what an empty slot holds; the code finds it just before the slots */
    const void *slots[SLOTS];
    uint16_t owners[SLOTS];
    uint16_t heat[SLOTS];
    uint8_t deaths[SLOTS];
    bool heads[PDP8_CORE_WORDS];
    struct {
        uint16_t slot, head;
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

static Translator *translator_new(void)
{
    Translator *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->area = mmap(NULL, AREA_BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    size_t leave = emit_runtime(&t->trace.code);
    if (t->area == MAP_FAILED || !install(t, &t->trace.code)) {
        translator_free(t);
        return NULL;
    }
    t->leave = t->area + leave;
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
    t->heads[head] = true;
    m->ops[head].handler = 0;
    for (unsigned i = 0; i < t->trace.use_count; i++) {
        t->uses[t->use_count] = (Use){t->users[t->trace.uses[i]], trace};
        t->users[t->trace.uses[i]] = t->use_count++;
    }
}

static void translate(Pdp8 *m, Translator *t, unsigned slot)
{
    unsigned head = pdp8_pc(m);
    if (t->size + 2 * (size_t)CODE_BYTES > AREA_BYTES || t->trace_count + 2 > MOST_TRACES ||
        t->use_count + sizeof t->trace.uses > MOST_USES)
        drop_all(m, t);
    t->heat[slot] = 0;
    t->recording = true;
    bool recorded = trace_record(&t->trace, m, t->heads);
    t->recording = false;
    if (recorded)
        keep(m, t, slot, head);
    if (recorded && slot != head && !t->owners[head]) {
        trace_dispatch(&t->trace, head);
        keep(m, t, head, head);
    }
}

static unsigned slot_here(const Pdp8 *m)
{
    unsigned pc = pdp8_pc(m);
    return m->marks[pc] & MARK_VOLATILE ? trace_first_variant(pc) + m->state.core[pc] : pc;
}

static EngineEnd run_traces(Pdp8 *m, Translator *t, const void *entry)
{
    Pdp8Cpu *cpu = &m->state.cpu;
    Fuel full = fuel_take(m, LONGEST_STRETCH), fuel = full;
    uint32_t result = ((Enter *)t->area)(m, t->slots, entry, &fuel);
    fuel_account(m, full - fuel);
    cpu->pc = result & WORD;
    cpu->ifield = result >> 12 & 7;
    cpu->inhibit = result & RESULT_INHIBIT;
    cpu->ibuffer = cpu->inhibit ? result >> RESULT_BUFFER_SHIFT : cpu->ifield;
    if (!(result & RESULT_NO_FUEL))
        return result & RESULT_STEP ? ENGINE_STEP : ENGINE_LEFT;
    /* The time runs out within this trace, and the interpreter finds where. */
    return full == ((Fuel)LONGEST_STRETCH << FUEL_SHIFT) - 1 ? ENGINE_LEFT
                                                             : interpreter_run(m, BURST_TIME, NULL);
}

/* What is dropped again and again must be ever hotter to be worth it. */
static bool warm(Translator *t, unsigned slot, unsigned heat)
{
    t->heat[slot] += t->heat[slot] < UINT16_MAX / 2 ? heat : 0;
    return t->heat[slot] >= HOT << t->deaths[slot];
}

EngineEnd translator_run(Pdp8 *m, bool resumed)
{
    Translator *t = m->translator;
    if (!t && m->state.instructions < WARM_UP)
        return interpreter_run(m, LONGEST_STRETCH / 8, NULL);
    if (!t && !(t = m->translator = translator_new())) {
        m->engine = PDP8_INTERPRETER;
        return ENGINE_LEFT;
    }
    if (m->state.cpu.inhibit)
        return ENGINE_STEP;
    unsigned slot = slot_here(m);
    if (t->owners[slot] && t->traces[t->owners[slot]].head == pdp8_pc(m))
        return run_traces(m, t, t->slots[slot]);
    if (!trace_can_run(m, pdp8_pc(m)))
        return ENGINE_STEP;
    if (warm(t, slot, !resumed)) {
        translate(m, t, slot);
        return ENGINE_LEFT;
    }
    EngineEnd end = interpreter_run(m, BURST_TIME, t->heads);
    if (end == ENGINE_RESTED && m->state.time < engine_deadline(m))
        warm(t, slot_here(m), BURST_HEAT);
    return end;
}

#else

EngineEnd translator_run(Pdp8 *m, bool resumed)
{
    (void)resumed;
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
