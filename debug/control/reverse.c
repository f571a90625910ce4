/* Running and stepping backwards: replay a stretch of the past, note the last moment in it at which the run
 * could end, and go there. If there is none, try further back. */
#include "debug/control/run.h"
#include "debug/debuggee/calls.h"
#include "debug/debuggee/frames.h"
#include "debug/error.h"

enum {
    FIRST_SPAN = 256, /* steps */
    SPAN_GROWTH = 8,
    STEPS_BEFORE_FULL_SPEED = 100000, /* beyond which the start of a call is looked for with breakpoints */
};

typedef enum { FOUND, NOT_FOUND, CANCELLED } Outcome;

/* Finding the last visit to an address, at full speed. */

/* Replays from `from` to `to`, and notes in `last` each moment at which the PC is at a momentary breakpoint.
 * False if that was cancelled. */
static bool scan_for_visits(Debugger *d, uint64_t from, uint64_t to, uint64_t *last)
{
    History *history = d->debuggee.history;
    history_seek(history, from);
    while (history_now(history) < to) {
        if (d->breakpoints.momentary[pdp8_pc(d->debuggee.machine)])
            *last = history_now(history);
        if (history_run(history, to) == PDP8_CANCELLED)
            return false;
    }
    return true;
}

static Outcome seek_momentary(Debugger *d)
{
    History *history = d->debuggee.history;
    uint64_t to = history_now(history);
    while (to > history_start(history)) {
        const uint64_t from = history_checkpoint_before(history, to);
        uint64_t last = PDP8_NEVER;
        if (!scan_for_visits(d, from, to, &last))
            return CANCELLED;
        if (last != PDP8_NEVER) {
            history_seek(history, last);
            return FOUND;
        }
        to = from;
    }
    return NOT_FOUND;
}

/* Goes back to the last time that the PC was at either address. */
static Outcome seek_visit(Debugger *d, unsigned one, unsigned other)
{
    breakpoints_set_momentary(&d->breakpoints, one);
    breakpoints_set_momentary(&d->breakpoints, other);
    const Outcome outcome = seek_momentary(d);
    breakpoints_clear_momentary(&d->breakpoints);
    return outcome;
}

/* When the selected frame was called. */
static Outcome find_call(Debugger *d, uint64_t *time)
{
    History *history = d->debuggee.history;
    const DebugFrame *callee = frames_get(&d->debuggee, d->selected_frame);
    const DebugFrame *caller = frames_get(&d->debuggee, d->selected_frame + 1);
    if (caller->time) {
        *time = caller->time;
        return FOUND;
    }
    HistorySnapshot *present = history_save(history);
    if (callee->time)
        history_seek(history, callee->time);
    const Outcome outcome = seek_visit(d, caller->address, caller->address);
    *time = history_now(history);
    history_restore(history, present);
    return outcome;
}

/* Finding where a step back ends, in a trace. */

/* A moment at which the step could end. */
typedef struct {
    uint64_t time;
    unsigned address;
    bool exists;
    bool is_certain; /* it is not if the stretch may have begun in the middle of the same line */
} Candidate;

typedef struct {
    const Debuggee *debuggee;
    DebugRunMode mode;
    GArray *calls;
    GArray *callers; /* for each call, the Candidate of the routine that made it */
    Candidate latest;
    HistoryStep
        unseen_return; /* the last from a call that was made before the stretch, if its time is not 0 */
} Search;

static void consider_step(Search *s, const HistoryStep *step)
{
    const CodeMap *code = s->debuggee->code;
    if (s->mode == DEBUG_STEP && !code->at[step->address].starts_statement)
        return;
    if (s->mode == DEBUG_NEXT && !code->at[step->address].starts_line)
        return;
    if (s->mode == DEBUG_NEXT && s->latest.exists && code_same_line(code, step->address, s->latest.address))
        return;
    const bool is_certain = s->mode != DEBUG_NEXT || s->latest.exists;
    s->latest =
        (Candidate){.time = step->time, .address = step->address, .exists = true, .is_certain = is_certain};
}

/* All of the stretch so far was inside a call. The candidate is the line of that call, at a time not known.
 */
static void note_unseen_return(Search *s, const HistoryStep *step)
{
    const int site = calls_site_before(s->debuggee, step->target);
    if (site < 0 || calls_is_interrupt_return(step)) {
        s->latest = (Candidate){0};
        s->unseen_return = (HistoryStep){0};
    } else {
        s->latest = (Candidate){.address = site, .exists = true};
        s->unseen_return = *step;
    }
}

/* When a call is stepped over, the candidates inside it are forgotten as it returns. */
static void visit_step(void *context, const HistoryStep *step)
{
    Search *s = context;
    consider_step(s, step);
    if (s->mode == DEBUG_STEPI || s->mode == DEBUG_STEP)
        return;
    const DebugCallEvent event = calls_track(s->debuggee, s->calls, step);
    if (event == CALLS_ENTERED)
        g_array_append_val(s->callers, s->latest);
    else if (event == CALLS_RETURNED)
        s->latest = g_array_index(s->callers, Candidate, s->calls->len);
    else if (event == CALLS_RETURNED_UNSEEN)
        note_unseen_return(s, step);
    g_array_set_size(s->callers, s->calls->len);
}

static Outcome search_since(Debugger *d, DebugRunMode mode, uint64_t from, uint64_t *time,
                            HistoryStep *unseen_return)
{
    g_autoptr(GArray) calls = calls_new();
    g_autoptr(GArray) callers = g_array_new(false, false, sizeof(Candidate));
    Search s = {.debuggee = &d->debuggee, .mode = mode, .calls = calls, .callers = callers};
    if (!history_trace(d->debuggee.history, from, visit_step, &s))
        return CANCELLED;
    *time = s.latest.time;
    *unseen_return = s.unseen_return;
    if (s.latest.is_certain)
        return FOUND;
    const bool nothing_is_earlier = from == history_start(d->debuggee.history);
    return s.latest.exists && !s.unseen_return.time && nothing_is_earlier ? FOUND : NOT_FOUND;
}

/* Goes to just after the JMS that a step returned from. If the PC has since been at the place of return,
 * there was a recursion, and only a trace can tell which JMS it was. */
static Outcome seek_call_of(Debugger *d, const HistoryStep *return_step)
{
    History *history = d->debuggee.history;
    history_seek(history, return_step->time);
    const int found = calls_site_before(&d->debuggee, return_step->target);
    const unsigned site = MAX(found, 0);
    const Outcome outcome = seek_visit(d, site, return_step->target);
    if (outcome != FOUND)
        return outcome;
    if (pdp8_pc(d->debuggee.machine) != site)
        return NOT_FOUND;
    const HistoryStep call = history_step(history);
    if (call.stop == PDP8_CANCELLED)
        return CANCELLED;
    return call.interrupt ? NOT_FOUND : FOUND;
}

/* The moment to which a step back leads. The machine ends as it began. */
static Outcome find_step_start(Debugger *d, DebugRunMode mode, uint64_t *time)
{
    History *history = d->debuggee.history;
    bool has_tried_full_speed = false;
    for (uint64_t steps = FIRST_SPAN;; steps *= SPAN_GROWTH) {
        const uint64_t from = history_ago(history, history_duration_of(steps));
        HistoryStep unseen_return = {0};
        Outcome outcome = search_since(d, mode, from, time, &unseen_return);

        const bool in_long_call =
            outcome == NOT_FOUND && unseen_return.time && steps > STEPS_BEFORE_FULL_SPEED;
        if (in_long_call && !has_tried_full_speed) {
            has_tried_full_speed = true;
            HistorySnapshot *present = history_save(history);
            outcome = seek_call_of(d, &unseen_return);
            if (outcome == FOUND)
                outcome = find_step_start(d, mode, time);
            history_restore(history, present);
        }
        if (outcome != NOT_FOUND || from == history_start(history))
            return outcome;
    }
}

/* Finding the last time that a breakpoint fired. */

typedef struct {
    const DebugBreakpoint *breakpoint;
    uint64_t time;
    uint16_t watch_address;
    bool watch_was_write;
    bool by_device;
} Hit;

/* An access that was made just before `origin` counts, since the stop comes before it. A breakpoint at
 * `origin` does not. False if the replay was cancelled. */
static bool scan_for_hits(Debugger *d, uint64_t from, uint64_t to, uint64_t origin, Hit *hit)
{
    History *history = d->debuggee.history;
    const Pdp8 *machine = d->debuggee.machine;
    history_seek(history, from);
    while (history_now(history) < to) {
        const Pdp8Stop stop = breakpoints_scan(&d->breakpoints, to);
        if (stop == PDP8_CANCELLED)
            return false;
        const DebugBreakpoint *fired = NULL;
        if (stop != PDP8_LIMIT && history_now(history) < origin)
            fired = breakpoints_fired_break(&d->breakpoints, stop);
        if (!fired)
            fired = breakpoints_fired_watch(&d->breakpoints, stop);
        if (fired)
            *hit = (Hit){fired, history_now(history), machine->watch_address, machine->watch_was_write,
                         .by_device = stop == PDP8_WATCHPOINT && machine->watch_was_device};
    }
    return true;
}

/* The last hit between `earliest` and now. This leaves the machine anywhere. */
static Outcome find_last_hit(Debugger *d, uint64_t earliest, Hit *hit)
{
    if (!d->breakpoints.list->len)
        return NOT_FOUND;
    const uint64_t origin = history_now(d->debuggee.history);
    uint64_t to = origin;
    while (to > earliest) {
        const uint64_t checkpoint = history_checkpoint_before(d->debuggee.history, to);
        const uint64_t from = MAX(earliest, checkpoint);
        if (!scan_for_hits(d, from, to, origin, hit))
            return CANCELLED;
        if (hit->breakpoint)
            return FOUND;
        to = from;
    }
    return NOT_FOUND;
}

/* Going there. */

static DebugStop go_to_hit(Debugger *d, const Hit *hit)
{
    history_seek(d->debuggee.history, hit->time);
    /* A seek ends before the events of its moment. To run them stops at the watchpoint at once. */
    if (hit->by_device && d->debuggee.machine->state.events.next <= hit->time)
        history_run_briefly(d->debuggee.history, hit->time + 1);
    d->debuggee.machine->watch_address = hit->watch_address;
    d->debuggee.machine->watch_was_write = hit->watch_was_write;
    return debug_stop_at_breakpoint(&d->debuggee, hit->breakpoint, true);
}

/* A device's access takes no time, so a scan that ends at the present moment does not come to it. */
static const DebugBreakpoint *device_hit_just_now(Debugger *d)
{
    const DebugStop *stop = &d->stop;
    const bool was_watch = stop->kind == DEBUG_STOP_BREAKPOINT && breakpoint_is_watch(stop->break_kind);
    if (!was_watch || stop->reverse || stop->cause >= 0)
        return NULL;
    d->debuggee.machine->watch_address = stop->watched;
    d->debuggee.machine->watch_was_write = stop->break_kind == DEBUG_BREAK_ON_WRITE;
    return breakpoints_fired_watch(&d->breakpoints, PDP8_WATCHPOINT);
}

/* Goes back to `time`, where it stops as `kind`, unless a breakpoint comes first. */
static DebugStop go_back_to(Debugger *d, uint64_t time, DebugStopKind kind)
{
    History *history = d->debuggee.history;
    const uint64_t origin = history_now(history);
    const DebugBreakpoint *just_now = device_hit_just_now(d);
    if (just_now)
        return debug_stop_at_breakpoint(&d->debuggee, just_now, true);
    Hit hit = {0};
    const Outcome outcome = find_last_hit(d, time, &hit);
    if (outcome == FOUND)
        return go_to_hit(d, &hit);
    if (outcome == CANCELLED) {
        history_seek(history, origin);
        return (DebugStop){.kind = DEBUG_STOP_CANCELLED};
    }
    history_seek(history, time);
    const DebugBreakpoint *here =
        time < origin ? breakpoints_fired_break(&d->breakpoints, PDP8_BREAKPOINT) : NULL;
    if (here)
        return debug_stop_at_breakpoint(&d->debuggee, here, true);
    return (DebugStop){.kind = kind, .reverse = true};
}

static DebugStop go_back_to_start(Debugger *d)
{
    return go_back_to(d, history_start(d->debuggee.history), DEBUG_STOP_NO_HISTORY);
}

/* Many at a time, since each search for one costs a replay from the last snapshot. */
void debugger_reverse_instructions(Debugger *d, unsigned count)
{
    enum { AT_A_TIME = 1 << 18 };
    g_assert(count > 0);
    do {
        if (history_poll_for_cancel(d->debuggee.history)) {
            debugger_set_stop(d, (DebugStop){.kind = DEBUG_STOP_CANCELLED});
            return;
        }
        const unsigned wanted = MIN(count, AT_A_TIME);
        g_autoptr(GArray) steps = history_last_steps(d->debuggee.history, wanted);
        if (steps->len == wanted)
            debugger_set_stop(d, go_back_to(d, g_array_index(steps, HistoryStep, 0).time, DEBUG_STOP_STEP));
        else
            debugger_set_stop(d, go_back_to_start(d));
        count -= wanted;
    } while (count > 0 && d->stop.kind == DEBUG_STOP_STEP);
}

bool debugger_reverse(Debugger *d, DebugRunMode mode, GError **error)
{
    uint64_t time = 0;
    Outcome outcome = NOT_FOUND;
    if (mode == DEBUG_FINISH) {
        if (frames_count(&d->debuggee) <= d->selected_frame + 1)
            return debug_fail(error, "no routine called this one");
        outcome = find_call(d, &time);
    } else if (mode != DEBUG_CONTINUE) {
        outcome = find_step_start(d, debugger_effective_mode(d, mode), &time);
    }

    if (outcome == FOUND)
        debugger_set_stop(d, go_back_to(d, time, DEBUG_STOP_STEP));
    else if (outcome == NOT_FOUND)
        debugger_set_stop(d, go_back_to_start(d));
    else
        debugger_set_stop(d, (DebugStop){.kind = DEBUG_STOP_CANCELLED});
    return true;
}
