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
    Move unseen; /* the last return from a call that was made before the stretch, if its time is not 0 */
} Search;

enum { PATIENCE = 100000 }; /* moves, beyond which the start of a call is looked for at full speed */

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

static void note_unseen_return(const Debugger *d, Search *s, const Move *move)
{
    const int site = calls_site_before(d, move->target, -1);
    const bool from_interrupt = cpu_operand(move->address, move->word) == ROUTINE_INTERRUPT;
    s->landing = (Landing){.address = MAX(site, 0), .seen = site >= 0 && !from_interrupt};
    s->unseen = s->landing.seen ? *move : (Move){0};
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
        note_unseen_return(d, s, move);
    g_array_set_size(s->callers, s->calls->len);
}

static Outcome search(Debugger *d, Stride stride, uint64_t from, uint64_t *time, Move *unseen)
{
    g_autoptr(GArray) calls = calls_new();
    g_autoptr(GArray) callers = g_array_new(false, false, sizeof(Landing));
    Search s = {.stride = stride, .calls = calls, .callers = callers};
    if (!moves_review(d, from, visit, &s))
        return GIVEN_UP;
    *time = s.landing.time;
    *unseen = s.unseen;
    return s.landing.sure || (s.landing.seen && !s.unseen.time && from == history_start(d->history))
               ? FOUND
               : NOT_FOUND;
}

static Outcome scan_for_awaited(Debugger *d)
{
    const uint64_t origin = moves_now(d);
    for (uint64_t to = origin, from, last = PDP8_NEVER; to > history_start(d->history); to = from) {
        from = history_stage_before(d->history, to);
        for (bool going = history_seek(d->history, from); moves_now(d) < to;
             going = history_run(d->history, to) != PDP8_CANCELLED) {
            if (!going)
                return GIVEN_UP;
            last = d->awaited[pdp8_pc(d->machine)] ? moves_now(d) : last;
        }
        if (last != PDP8_NEVER)
            return history_seek(d->history, last) ? FOUND : GIVEN_UP;
    }
    return NOT_FOUND;
}

/* Goes back to the last time that the PC was at either address. */
static Outcome seek_visit(Debugger *d, unsigned one, unsigned other)
{
    d->awaited[one] = d->awaited[other] = true;
    breakpoints_arm(d);
    const Outcome outcome = scan_for_awaited(d);
    d->awaited[one] = d->awaited[other] = false;
    breakpoints_arm(d);
    return outcome;
}

/* When the selected frame was called. */
static Outcome find_call(Debugger *d, uint64_t *time)
{
    const Frame *callee = &g_array_index(calls_frames(d), Frame, d->selected_frame), *caller = callee + 1;
    *time = caller->time;
    if (caller->time)
        return FOUND;
    Snapshot *present = history_leave(d->history);
    if (callee->time)
        history_seek(d->history, callee->time);
    const Outcome outcome = seek_visit(d, caller->address, caller->address);
    *time = moves_now(d);
    history_return(d->history, present);
    return outcome;
}

/* Goes to just after the JMS that `back` returned from. If the PC has since been at the place of return,
 * there was a recursion, and only the moves can tell which JMS it was. */
static Outcome seek_call(Debugger *d, const Move *back)
{
    history_seek(d->history, back->time);
    const unsigned site = MAX(calls_site_before(d, back->target, -1), 0);
    const Outcome outcome = seek_visit(d, site, back->target);
    if (outcome != FOUND)
        return outcome;
    return pdp8_pc(d->machine) == site && !moves_make(d).interrupt ? FOUND : NOT_FOUND;
}

static Outcome find_landing(Debugger *d, Stride stride, uint64_t *time);

static Outcome find_landing_before_call(Debugger *d, Stride stride, const Move *back, uint64_t *time)
{
    Snapshot *present = history_leave(d->history);
    Outcome outcome = seek_call(d, back);
    if (outcome == FOUND)
        outcome = find_landing(d, stride, time);
    history_return(d->history, present);
    return outcome;
}

static Outcome find_landing(Debugger *d, Stride stride, uint64_t *time)
{
    bool has_leapt = false;
    for (uint64_t span = TIME_OF_MOVES(256);; span *= 8) {
        const uint64_t from = moves_ago(d, span);
        Move unseen = {0};
        Outcome outcome = search(d, stride, from, time, &unseen);
        if (outcome == NOT_FOUND && unseen.time && span > TIME_OF_MOVES(PATIENCE) && !has_leapt) {
            has_leapt = true;
            outcome = find_landing_before_call(d, stride, &unseen, time);
        }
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
    Outcome landing = stride == TO_BREAKPOINT ? NOT_FOUND
                      : stride == OUT_OF_ROUTINE
                          ? find_call(d, &time)
                          : find_landing(d, debugger_possible_stride(d, stride), &time);
    debugger_stop(d, travel(d, landing, time));
    return true;
}
