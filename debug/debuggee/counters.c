#include "debug/debuggee/counters.h"

#include "debug/error.h"

void counters_begin(DebugCounters *counters, const History *history)
{
    *counters = (DebugCounters){.loaded_at = history_machine(history)->state.instructions,
                                .began = history_now(history),
                                .counted_until = history_now(history)};
}

void counters_note_moment(DebugCounters *counters, uint64_t now)
{
    if (now >= counters->counted_until)
        return;
    counters->counted_until = counters->began;
    counters->cycles = 0;
}

bool counters_find(const char *name, DebugCounter *counter)
{
    static const char *const names[] = {[DEBUG_INSTRUCTIONS] = "$instructions",
                                        [DEBUG_CYCLES] = "$cycles",
                                        [DEBUG_SKIPS] = "$skips",
                                        [DEBUG_HAS_ENDED] = "$ended"};
    for (*counter = 0; *counter < DEBUG_COUNTER_COUNT; ++*counter)
        if (g_ascii_strcasecmp(name, names[*counter]) == 0)
            return true;
    return false;
}

/* An interrupt takes the one cycle that stores the PC. */
static void count_cycles(void *context, const Pdp8Step *steps, unsigned count, uint64_t times)
{
    uint64_t *cycles = context;
    for (unsigned i = 0; i < count; i++)
        *cycles += times * (steps[i].word == PDP8_INTERRUPT_STEP ? 1 : isa_cycles(steps[i].word));
}

static bool count_until_now(DebugCounters *counters, History *history, GError **error)
{
    if (counters->counted_until >= history_now(history))
        return true;
    if (history_is_recording(history))
        return debug_fail(error, "the cycles cannot be counted while the program runs");
    if (counters->counted_until < history_start(history))
        return debug_fail(error,
                          "the cycles cannot be counted, since the start of the run is no longer kept");
    uint64_t cycles = 0;
    if (!history_survey(history, counters->counted_until, count_cycles, &cycles))
        return debug_fail(error, "the counting of cycles was cancelled");
    counters->cycles += cycles;
    counters->counted_until = history_now(history);
    return true;
}

bool counters_read(DebugCounters *counters, History *history, DebugCounter counter, int64_t *value,
                   GError **error)
{
    if (counter == DEBUG_SKIPS || counter == DEBUG_HAS_ENDED) {
        *value = counter == DEBUG_SKIPS ? counters->skips : counters->ended;
        return true;
    }
    if (counter == DEBUG_CYCLES && !count_until_now(counters, history, error))
        return false;
    const uint64_t instructions = history_machine(history)->state.instructions - counters->loaded_at;
    const uint64_t count = counter == DEBUG_CYCLES ? counters->cycles : instructions;
    *value = (int64_t)(count + counters->offsets[counter]);
    return true;
}

bool counters_write(DebugCounters *counters, History *history, DebugCounter counter, int64_t value,
                    GError **error)
{
    if (counter == DEBUG_SKIPS)
        return debug_fail(error, "only a call sets $skips");
    if (counter == DEBUG_HAS_ENDED)
        return debug_fail(error, "only a run sets $ended");
    int64_t old;
    if (!counters_read(counters, history, counter, &old, error))
        return false;
    counters->offsets[counter] += (uint64_t)value - (uint64_t)old;
    return true;
}
