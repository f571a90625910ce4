/* Running and stepping backwards: replay a stretch of the past, note the last place at which the journey
 * could end, and go there. If there is none, try further back. */
#include "debug/breakpoints.h"
#include "debug/calls.h"

/* A moment at which a step could end. */
typedef struct {
    uint64_t time;
    unsigned address;
    bool seen, sure; /* it is not sure if the stretch may have begun in the same line */
} Landing;

typedef struct {
    Stride stride;
    GArray *calls;
    GArray *callers; /* for each call, the Landing of the routine that made it */
    Landing landing;
} Search;

typedef enum { FOUND, NOT_FOUND, GIVEN_UP } Outcome;

static void consider(const Debugger *d, Search *s, const Move *move)
{
    bool by_line = s->stride == BY_LINE || s->stride == OVER_LINE;
    if (by_line && !d->code->at[move->address].stop)
        return;
    if (s->stride == OVER_LINE && s->landing.seen &&
        code_same_line(d->code, move->address, s->landing.address))
        return;
    s->landing = (Landing){move->time, move->address, true, s->stride != OVER_LINE || s->landing.seen};
}

static void visit(Debugger *d, const Move *move, void *context)
{
    Search *s = context;
    consider(d, s, move);
    if (s->stride == BY_INSTRUCTION || s->stride == BY_LINE)
        return;
    CallEvent event = calls_follow(d, s->calls, move);
    if (event == CALLED)
        g_array_append_val(s->callers, s->landing);
    else if (event == RETURNED)
        s->landing = g_array_index(s->callers, Landing, s->calls->len);
    else if (event == RETURNED_UNSEEN)
        s->landing = (Landing){0};
    g_array_set_size(s->callers, s->calls->len);
}

static Outcome search(Debugger *d, Stride stride, uint64_t from, uint64_t *time)
{
    g_autoptr(GArray) calls = calls_new();
    g_autoptr(GArray) callers = g_array_new(false, false, sizeof(Landing));
    Search s = {.stride = stride, .calls = calls, .callers = callers};
    if (!moves_review(d, from, visit, &s))
        return GIVEN_UP;
    if (stride == OUT_OF_ROUTINE) {
        if (calls->len <= d->selected_frame)
            return NOT_FOUND;
        *time = g_array_index(calls, Call, calls->len - d->selected_frame - 1).time;
        return FOUND;
    }
    *time = s.landing.time;
    return s.landing.sure || (s.landing.seen && from == history_start(d->history)) ? FOUND : NOT_FOUND;
}

static Outcome find_landing(Debugger *d, Stride stride, uint64_t *time)
{
    for (uint64_t span = TIME_OF_MOVES(256);; span *= 8) {
        uint64_t from = moves_ago(d, span);
        Outcome outcome = search(d, stride, from, time);
        if (outcome != NOT_FOUND || from == history_start(d->history))
            return outcome;
    }
}

/* The last time that a breakpoint fired. */
typedef struct {
    const Breakpoint *breakpoint;
    uint64_t time;
    uint16_t watch_address;
    bool watch_was_write;
} Hit;

/* The access that has just been made counts, since the stop comes before it; the breakpoint here does not. */
static bool scan(Debugger *d, uint64_t from, uint64_t to, uint64_t origin, Hit *hit)
{
    if (!history_seek(d->history, from))
        return false;
    while (moves_now(d) < to) {
        Pdp8Stop stop = history_run(d->history, to);
        if (stop == PDP8_CANCELLED)
            return false;
        const Breakpoint *fired = NULL;
        if (stop != PDP8_LIMIT && moves_now(d) < origin)
            fired = breakpoints_fired_other(d, stop);
        fired = fired ? fired : breakpoints_fired_watch(d, stop);
        if (fired)
            *hit = (Hit){fired, moves_now(d), d->machine->watch_address, d->machine->watch_was_write};
    }
    return true;
}

static Outcome find_hit(Debugger *d, uint64_t floor, Hit *hit)
{
    const uint64_t origin = moves_now(d);
    for (uint64_t to = origin, from; d->breakpoints->len && to > floor; to = from) {
        from = MAX(floor, history_stage_before(d->history, to));
        if (!scan(d, from, to, origin, hit))
            return GIVEN_UP;
        if (hit->breakpoint)
            return FOUND;
    }
    return NOT_FOUND;
}

static Stop go_to_hit(Debugger *d, const Hit *hit)
{
    history_seek(d->history, hit->time);
    d->machine->watch_address = hit->watch_address;
    d->machine->watch_was_write = hit->watch_was_write;
    return breakpoints_explain(d, hit->breakpoint, true);
}

/* Goes back to `time`, or to the start if that was not found, unless a breakpoint comes first. */
static Stop travel(Debugger *d, Outcome landing, uint64_t time)
{
    const uint64_t origin = moves_now(d);
    if (landing == NOT_FOUND)
        time = history_start(d->history);
    Hit hit = {0};
    Outcome breakpoint = landing == GIVEN_UP ? GIVEN_UP : find_hit(d, time, &hit);
    if (breakpoint == FOUND)
        return go_to_hit(d, &hit);
    history_seek(d->history, breakpoint == GIVEN_UP ? origin : time);
    if (breakpoint == GIVEN_UP)
        return (Stop){.kind = STOP_CANCELLED};
    const Breakpoint *here = time < origin ? breakpoints_fired_other(d, PDP8_BREAKPOINT) : NULL;
    if (here)
        return breakpoints_explain(d, here, true);
    return (Stop){.kind = landing == FOUND ? STOP_STEP : STOP_NO_HISTORY, .backwards = true};
}

/* Many at a time, since each search for one costs a replay from the last snapshot. */
void debugger_back_instructions(Debugger *d, unsigned count)
{
    enum { AT_A_TIME = 1 << 18 };
    do {
        const unsigned wanted = MIN(count, AT_A_TIME);
        g_autoptr(GArray) moves = moves_last(d, wanted);
        const bool found = moves->len == wanted;
        debugger_stop(d,
                      travel(d, found ? FOUND : NOT_FOUND, found ? g_array_index(moves, Move, 0).time : 0));
        count -= wanted;
    } while (count && d->stop.kind == STOP_STEP);
}

bool debugger_backward(Debugger *d, Stride stride, GError **error)
{
    if (stride == OUT_OF_ROUTINE && calls_frames(d)->len <= d->selected_frame + 1)
        return debug_fail(error, "no routine called this one");
    uint64_t time = 0;
    Outcome landing =
        stride == TO_BREAKPOINT ? NOT_FOUND : find_landing(d, debugger_possible_stride(d, stride), &time);
    debugger_stop(d, travel(d, landing, time));
    return true;
}
