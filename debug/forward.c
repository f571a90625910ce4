/* Running and stepping forwards. */
#include "debug/breakpoints.h"
#include "debug/calls.h"
#include "debug/report.h"

typedef struct {
    Debugger *debugger;
    Stride stride;
    unsigned origin;
    bool began_in_data; /* the user has been told, and goes on all the same */
    GArray *calls;
    unsigned depth; /* of the deepest calls in which the journey may end */
} Journey;

/* Data amid code may be an instruction: one that is computed, or that PAGE8 has no name for. Empty core may
 * since have been loaded. */
static bool is_in_data(Debugger *d)
{
    unsigned pc = pdp8_pc(d->machine), word = pdp8_read(d->machine, pc);
    const CodeWord *known = &d->code->at[pc];
    if (!d->suspect[pc])
        return false;
    bool meant = word != known->source.value || opcode_of(word) >= OP_IOT;
    if (known->known ? !(known->amid_code && meant) : word == 0)
        return true;
    d->suspect[pc] = false;
    breakpoints_arm(d);
    return false;
}

static Stop hit(Debugger *d, const Breakpoint *breakpoint)
{
    Stop stop = breakpoints_explain(d, breakpoint, false);
    breakpoints_find(d, breakpoint->number)->hits++;
    if (breakpoint->temporary)
        breakpoints_delete(d, breakpoint->number);
    return stop;
}

static Stop judge(const Journey *j, Pdp8Stop stop)
{
    static const StopKind kinds[PDP8_AT_INTERRUPT + 1] = {[PDP8_HALTED] = STOP_HALT,
                                                          [PDP8_WAITING] = STOP_WAITING,
                                                          [PDP8_STUCK] = STOP_STUCK,
                                                          [PDP8_CANCELLED] = STOP_CANCELLED};
    Debugger *d = j->debugger;
    if (history_has_ended(d->history))
        return (Stop){.kind = STOP_EXIT};
    if (stop == PDP8_LIMIT || kinds[stop])
        return (Stop){.kind = kinds[stop]};
    const Breakpoint *fired = breakpoints_fired_watch(d, stop);
    fired = fired ? fired : breakpoints_fired_other(d, stop);
    if (fired)
        return hit(d, fired);
    return (Stop){.kind = is_in_data(d) && !j->began_in_data ? STOP_IN_DATA : STOP_NONE};
}

static bool has_arrived(const Journey *j, unsigned address)
{
    const CodeMap *code = j->debugger->code;
    switch (j->stride) {
    case BY_INSTRUCTION:
        return true;
    case BY_LINE:
        return code->at[address].stop;
    case OVER_LINE:
        return j->calls->len <= j->depth && code->at[address].stop &&
               !code_same_line(code, address, j->origin);
    case TO_BREAKPOINT:
        return false;
    default:
        return j->calls->len <= j->depth;
    }
}

static Stop step(Journey *j)
{
    Debugger *d = j->debugger;
    const Move move = moves_make(d);
    if (d->tracing && !move.empty)
        report_move(d, &move, NULL);
    calls_follow(d, j->calls, &move);
    Stop stop = judge(j, move.stop);
    if (!stop.kind && !move.empty && has_arrived(j, move.target))
        stop.kind = j->stride == OUT_OF_ROUTINE ? STOP_RETURN : STOP_STEP;
    return stop;
}

static Stop travel(Journey *j)
{
    Debugger *d = j->debugger;
    Stop stop = {0};
    /* Nothing has yet stopped at the program's first instruction. */
    if (j->stride == TO_BREAKPOINT && !d->has_run && d->stop.kind != STOP_BREAKPOINT)
        stop = judge(j, PDP8_BREAKPOINT);
    while (!stop.kind) {
        d->has_run = true;
        stop = j->stride == TO_BREAKPOINT && !d->tracing ? judge(j, history_run(d->history, PDP8_NEVER))
                                                         : step(j);
    }
    return stop;
}

bool debugger_forward(Debugger *d, Stride stride, GError **error)
{
    if (history_has_ended(d->history))
        return debug_fail(error,
                          "the program has ended: 'run' starts it again, and 'reverse-step' goes back");
    g_autoptr(GArray) calls = stride == OUT_OF_ROUTINE ? calls_in_progress(d) : calls_new();
    if (stride == OUT_OF_ROUTINE && calls->len <= d->selected_frame)
        return debug_fail(error, "no routine called this one");
    Journey j = {.debugger = d,
                 .stride = debugger_possible_stride(d, stride),
                 .origin = pdp8_pc(d->machine),
                 .began_in_data = is_in_data(d),
                 .calls = calls,
                 .depth = stride == OUT_OF_ROUTINE ? calls->len - d->selected_frame - 1 : 0};
    debugger_stop(d, travel(&j));
    return true;
}
