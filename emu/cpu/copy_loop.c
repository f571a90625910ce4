#include "emu/cpu/copy_loop.h"

#include <assert.h>
#include <string.h>

#include "emu/bus/absent.h"
#include "emu/cpu/operate.h"
#include "emu/cpu/turn.h"

enum { MOST_STEPS = 16 };

/* A walk through one turn, which changes nothing in the machine. */
typedef struct {
    const Pdp8 *m;
    Pdp8CopyLoop *loop;
    unsigned pc;
    bool is_cleared; /* the AC has been, so until it is loaded it is zero */
    bool has_waited;
    unsigned poll_time; /* in the turn, at which the first poll begins */
    unsigned source_pointer, sink_pointer;
    unsigned fixed_count;
    unsigned fixed[MOST_STEPS + 1]; /* the loop's instructions, which must not change */
} Walk;

static bool is_counter(const Pdp8CopyLoop *loop, unsigned address)
{
    for (unsigned i = 0; i < loop->counter_count; i++)
        if (loop->counters[i] == address)
            return true;
    return false;
}

/* This and the other steps return false if the loop is not of the kind. */
static bool count(Pdp8CopyLoop *loop, unsigned address)
{
    if (loop->counter_count == COPY_MOST_COUNTERS || is_counter(loop, address))
        return false;
    loop->counters[loop->counter_count++] = address;
    return true;
}

static bool follow_pointer(Walk *walk, unsigned pointer, unsigned *address)
{
    const Pdp8State *s = &walk->m->state;
    const bool is_autoindex = address_is_autoindex(pointer);
    if (is_autoindex && !count(walk->loop, pointer))
        return false;
    const unsigned word = s->core[pointer] + is_counter(walk->loop, pointer);
    *address = address_in_field(s->cpu.dfield, word & WORD_MASK);
    walk->loop->time += is_autoindex ? PDP8_SLOW_CYCLE : PDP8_FAST_CYCLE;
    return true;
}

static bool step_reference(Walk *walk, unsigned pc, unsigned word)
{
    Pdp8CopyLoop *loop = walk->loop;
    const unsigned operand = isa_operand_address(pc, word);
    const bool is_indirect = word & INDIRECT_BIT;
    const bool ac_is_zero = walk->is_cleared && !loop->loads;
    if (opcode_of(word) != OP_JMP)
        loop->time += PDP8_SLOW_CYCLE;
    switch (opcode_of(word)) {
    case OP_AND: /* a constant, put where an ISZ may skip it */
        return !is_indirect && ac_is_zero;
    case OP_TAD:
        loop->loads = true;
        walk->source_pointer = operand;
        return is_indirect && ac_is_zero && follow_pointer(walk, operand, &loop->source);
    case OP_ISZ:
        return !is_indirect && count(loop, operand);
    case OP_DCA:
        if (!is_indirect || walk->is_cleared)
            return false;
        walk->is_cleared = true;
        loop->stores = true;
        walk->sink_pointer = operand;
        return follow_pointer(walk, operand, &loop->sink);
    case OP_JMP:
        walk->pc = operand;
        return !is_indirect;
    default:
        return false;
    }
}

/* Nothing in the loop changes the link, so a skip on that goes the same way in every turn. */
static bool step_operate(Walk *walk, unsigned word)
{
    const bool is_group_2 = word & OPR_GROUP_2;
    const unsigned allowed = OPR_CLEAR_AC | (is_group_2 ? OPR_GROUP_2 | OPR_IF_LINK | OPR_REVERSE : 0);
    if (word & ~(ISA_OPR | allowed) || (word & OPR_CLEAR_AC && walk->loop->loads))
        return false;
    if (word & OPR_CLEAR_AC)
        walk->is_cleared = true;
    if (is_group_2 && operate_skips(cpu_lac(&walk->m->state.cpu), word))
        walk->pc = address_after(walk->pc, 1);
    return true;
}

/* The poll skips when it begins at or after `word_time`. Its own cycle has been counted. */
static bool step_wait(Walk *walk, unsigned word_time)
{
    enum { POLL_TURN = 2 * PDP8_FAST_CYCLE };
    Pdp8CopyLoop *loop = walk->loop;
    if (walk->has_waited || !spin_jumps_back(walk->m, walk->pc))
        return false;
    const unsigned start = loop->time - PDP8_FAST_CYCLE;
    walk->poll_time = start;
    const unsigned failures = start < word_time ? (word_time - start + POLL_TURN - 1) / POLL_TURN : 0;
    loop->waiting_time = failures * POLL_TURN;
    loop->time += loop->waiting_time;
    loop->instructions += 2 * failures;
    walk->has_waited = true;
    walk->fixed[walk->fixed_count++] = walk->pc;
    walk->pc = address_after(walk->pc, 1);
    return true;
}

static bool step(Walk *walk, unsigned pc, const Pdp8CopyTerms *terms)
{
    const unsigned word = walk->m->state.core[pc];
    if (word == terms->poll)
        return step_wait(walk, terms->word_time);
    if (isa_refers_to_memory(word))
        return word != 0 && step_reference(walk, pc, word); /* a zero may be an empty word */
    return opcode_of(word) == OP_OPR && step_operate(walk, word);
}

static bool walk_turn(Walk *walk, const Pdp8CopyTerms *terms)
{
    const unsigned end = address_after(walk->pc, -1);
    for (unsigned steps = 0; steps < MOST_STEPS; steps++) {
        const unsigned pc = walk->pc;
        walk->fixed[walk->fixed_count++] = pc;
        walk->pc = address_after(pc, 1);
        walk->loop->instructions++;
        walk->loop->time += PDP8_FAST_CYCLE;
        if (pc == end)
            return walk->has_waited && walk->is_cleared;
        if (!step(walk, pc, terms))
            return false;
    }
    return false;
}

static void limit_turns(Pdp8CopyLoop *loop, uint64_t most)
{
    if (most < loop->turns)
        loop->turns = most;
}

/* Ends a run of words from `first` before it reaches `address`. */
static void stop_short_of(Pdp8CopyLoop *loop, unsigned first, unsigned address)
{
    if (address >= first)
        limit_turns(loop, address - first);
}

/* A buffer must move on with every turn, and reach neither a counter nor the end of its field. */
static void limit_by_buffer(Pdp8CopyLoop *loop, unsigned pointer, unsigned first)
{
    limit_turns(loop, is_counter(loop, pointer) ? FIELD_WORDS - (first & WORD_MASK) : 0);
    for (unsigned i = 0; i < loop->counter_count; i++)
        stop_short_of(loop, first, loop->counters[i]);
}

/* A probe that falls due within a wait is put off, as by idle_put_off_probe. Any other ends the turns. */
static void limit_by_probe(const Walk *walk, unsigned word_time)
{
    const Pdp8State *s = &walk->m->state;
    Pdp8CopyLoop *loop = walk->loop;
    assert(event_is_pending(walk->m, PDP8_PROBE_EVENT));
    loop->probe_time = s->events.due[PDP8_PROBE_EVENT];
    for (;;) {
        const uint64_t turn = (loop->probe_time - s->time - 1) / loop->time;
        const uint64_t start = s->time + turn * loop->time;
        if (turn >= loop->turns)
            return;
        if (loop->probe_time <= start + walk->poll_time || loop->probe_time > start + word_time) {
            loop->turns = turn;
            return;
        }
        loop->probe_time = start + word_time + s->probe.interval;
    }
}

bool copy_loop_find(const Pdp8 *m, Pdp8CopyTerms terms, Pdp8CopyLoop *loop)
{
    const Pdp8State *s = &m->state;
    if (s->cpu.ion || s->probe.active || !turn_may_be_skipped(m) || absent_field(m, s->cpu.dfield))
        return false;
    *loop = (Pdp8CopyLoop){.turns = terms.most_words};
    Walk walk = {.m = m, .loop = loop, .pc = pdp8_pc(m)};
    if (!walk_turn(&walk, &terms))
        return false;

    const uint64_t deadline = event_deadline_without(m, event_bit(terms.event) | event_bit(PDP8_PROBE_EVENT));
    limit_turns(loop, (deadline - s->time - 1) / loop->time);
    for (unsigned i = 0; i < loop->counter_count; i++)
        limit_turns(loop, WORD_MASK - s->core[loop->counters[i]]);
    if (loop->loads)
        limit_by_buffer(loop, walk.source_pointer, loop->source);
    if (loop->stores)
        limit_by_buffer(loop, walk.sink_pointer, loop->sink);
    if (loop->loads && loop->stores) /* since all of the loads come first */
        stop_short_of(loop, loop->source, loop->sink);
    for (unsigned i = 0; i < walk.fixed_count; i++) {
        if (is_counter(loop, walk.fixed[i]))
            return false;
        if (loop->stores)
            stop_short_of(loop, loop->sink, walk.fixed[i]);
    }
    limit_by_probe(&walk, terms.word_time);
    return loop->turns > 0;
}

void copy_loop_begin(const Pdp8 *m, const Pdp8CopyLoop *loop, uint16_t *words)
{
    if (loop->loads)
        for (size_t turn = 0; turn < loop->turns; turn++)
            words[turn] = m->state.core[loop->source + turn];
    else
        memset(words, 0, loop->turns * sizeof *words);
}

void copy_loop_finish(Pdp8 *m, const Pdp8CopyLoop *loop, const uint16_t *words)
{
    Pdp8State *s = &m->state;
    if (loop->stores) { /* each turn stores what the last has left */
        core_store(m, loop->sink, s->cpu.ac);
        core_store_words(m, loop->sink + 1, words, loop->turns - 1);
    }
    s->cpu.ac = words[loop->turns - 1];
    for (unsigned i = 0; i < loop->counter_count; i++)
        core_store(m, loop->counters[i], s->core[loop->counters[i]] + loop->turns);
    s->instructions += (uint64_t)loop->turns * loop->instructions;
    s->time += (uint64_t)loop->turns * loop->time;
    m->idle_time += (uint64_t)loop->turns * loop->waiting_time;
    event_at(m, PDP8_PROBE_EVENT, loop->probe_time);
}
