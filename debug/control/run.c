/* Running and stepping forwards. */
#include "debug/control/run.h"

#include "debug/debuggee/calls.h"
#include "debug/error.h"

enum { STEPS_BEFORE_FULL_SPEED = 20000 }; /* within a call that is being stepped over */
#define LONGEST_START_UP (10 * PDP8_SECOND)
#define KEY_DELAY (20 * PDP8_MILLISECOND)

typedef struct {
    Debugger *debugger;
    Debuggee *debuggee;
    DebugBreakpoints *breakpoints;
    DebugRunMode mode;
    DebugGoal goal;
    unsigned origin;
    bool began_in_data; /* the user has been told, and goes on all the same */
    GArray *calls;
    unsigned depth;        /* the run may end only with at most this many calls on the stack */
    uint64_t steps_deeper; /* since it was last that shallow */
} Run;

static const DebugStop no_stop = {.kind = DEBUG_STOP_NONE};

DebugRunMode debugger_effective_mode(const Debugger *d, DebugRunMode mode)
{
    const CodeMap *code = d->debuggee.code;
    const unsigned pc = pdp8_pc(d->debuggee.machine);
    if (mode == DEBUG_NEXT && code->at[pc].routine == CODE_MAIN_ROUTINE && !code_has_line(code, pc))
        return DEBUG_STEP;
    if (mode == DEBUG_STEP && !code_has_symbols(code))
        return DEBUG_STEPI;
    if (mode == DEBUG_NEXT && !code_has_symbols(code))
        return DEBUG_NEXTI;
    return mode;
}

/* Reasons to stop. */

/* As for a device handler or an overlay. */
static bool is_in_reserved_page(const CodeMap *code, unsigned address)
{
    const ProgramWord *first = &code->at[address & ~OFFSET_MASK].source;
    const ProgramWord *last = &code->at[address | OFFSET_MASK].source;
    const bool is_blank = first->value == 0 && last->value == 0 && code->at[address].source.value == 0;
    return is_blank && last->kind == PROGRAM_DATA && first->file == last->file && first->line == last->line;
}

/* Data amid code may be an instruction: one that is computed, or that PAGE8 has no name for. Empty core may
 * since have been loaded. */
static bool is_meant_to_run(const CodeMap *code, unsigned address, unsigned word)
{
    const CodeWord *known = &code->at[address];
    if (!known->known || is_in_reserved_page(code, address))
        return word != 0;
    return known->inline_data && (word != known->source.value || !isa_refers_to_memory(word));
}

/* Whether the PC is at a word that should never run. One that turns out to be code is guarded no longer. */
static bool check_in_data(const Run *run)
{
    const Pdp8 *machine = run->debuggee->machine;
    const unsigned pc = pdp8_pc(machine);
    if (!run->breakpoints->not_code[pc])
        return false;
    if (call_has_entry_at(run->debugger, pc)) /* its return address would run as an operate instruction */
        return true;
    if (!is_meant_to_run(run->debuggee->code, pc, pdp8_read(machine, pc)))
        return true;
    run->breakpoints->not_code[pc] = false;
    breakpoints_install(run->breakpoints);
    return false;
}

static DebugStop hit_breakpoint(const Run *run, const DebugBreakpoint *breakpoint)
{
    const DebugStop stop = debug_stop_at_breakpoint(run->debuggee, breakpoint, false);
    breakpoints_delete_spent(run->breakpoints);
    return stop;
}

static uint64_t instructions_left(const Run *run)
{
    const uint64_t used = run->debuggee->machine->state.instructions - run->debuggee->counters.loaded_at;
    return run->debugger->limit - MIN(used, run->debugger->limit);
}

/* The first moment at which the run may have come to its goal or its limit. */
static uint64_t horizon(const Run *run)
{
    const uint64_t now = history_now(run->debuggee->history);
    uint64_t moment = run->goal.deadline;
    if (run->goal.text)
        moment = MIN(moment, run->debuggee->transcript.printed_at);
    if (moment > now && instructions_left(run) < (moment - now) / PDP8_FAST_CYCLE)
        return now + instructions_left(run) * PDP8_FAST_CYCLE;
    return moment;
}

static bool has_printed(const Run *run)
{
    return run->goal.text && history_now(run->debuggee->history) >= run->debuggee->transcript.printed_at;
}

static DebugStop check_goal(const Run *run)
{
    if (has_printed(run))
        return (DebugStop){.kind = DEBUG_STOP_PRINTED};
    if (history_now(run->debuggee->history) >= run->goal.deadline)
        return (DebugStop){.kind = DEBUG_STOP_DEADLINE};
    if (instructions_left(run) == 0)
        return (DebugStop){.kind = DEBUG_STOP_LIMIT};
    return no_stop;
}

/* Whether the machine's stop is one for the user, other than the end of a step. */
static DebugStop classify_stop(const Run *run, Pdp8Stop stop)
{
    if (history_has_ended(run->debuggee->history))
        return (DebugStop){.kind = DEBUG_STOP_EXIT};
    switch (stop) {
    case PDP8_LIMIT:
        return check_goal(run);
    case PDP8_HALTED:
        return (DebugStop){.kind = DEBUG_STOP_HALT};
    case PDP8_WAITING:
        return (DebugStop){.kind = DEBUG_STOP_WAITING};
    case PDP8_STUCK:
        return (DebugStop){.kind = DEBUG_STOP_STUCK};
    case PDP8_CANCELLED:
        return (DebugStop){.kind = has_printed(run) ? DEBUG_STOP_PRINTED : DEBUG_STOP_CANCELLED};
    default:
        break;
    }
    if (call_end_if_returned(run->debugger))
        return (DebugStop){.kind = DEBUG_STOP_CALLED};
    const DebugBreakpoint *fired = breakpoints_count_hits(run->breakpoints, stop);
    if (fired)
        return hit_breakpoint(run, fired);
    const bool in_data = check_in_data(run);
    if (in_data && !run->began_in_data)
        return (DebugStop){.kind = DEBUG_STOP_IN_DATA};
    return check_goal(run);
}

static bool has_arrived(const Run *run, unsigned address)
{
    const CodeMap *code = run->debuggee->code;
    const bool is_shallow = run->calls->len <= run->depth;
    switch (run->mode) {
    case DEBUG_STEPI:
        return true;
    case DEBUG_STEP:
        return code->at[address].starts_statement;
    case DEBUG_NEXT:
        return is_shallow && code->at[address].starts_line && !code_same_line(code, address, run->origin);
    case DEBUG_NEXTI:
    case DEBUG_FINISH:
        return is_shallow;
    case DEBUG_CONTINUE:
        return run->breakpoints->momentary[address];
    }
    g_assert_not_reached();
}

/* Step by step. */

static DebugStop single_step(Run *run)
{
    const Debugger *d = run->debugger;
    const HistoryStep step = history_step(run->debuggee->history);
    if (d->tracer.visit && !step.empty)
        d->tracer.visit(d->tracer.context, &step);
    calls_track(run->debuggee, run->calls, &step);
    if (run->calls->len > run->depth)
        run->steps_deeper++;
    else
        run->steps_deeper = 0;

    DebugStop stop = classify_stop(run, step.stop);
    if (stop.kind == DEBUG_STOP_NONE && !step.empty && has_arrived(run, step.target))
        stop.kind = run->mode == DEBUG_FINISH ? DEBUG_STOP_RETURN : DEBUG_STOP_STEP;
    return stop;
}

/* Over a long call, at full speed. */

/* The outermost call that must return before the run can end. */
static const DebugCall *pending_call(const Run *run)
{
    g_assert(run->depth < run->calls->len);
    return &g_array_index(run->calls, DebugCall, run->depth);
}

static unsigned pending_caller(const Run *run)
{
    return run->debuggee->code->at[pending_call(run)->site].routine;
}

static bool has_recursed(const Run *run)
{
    for (unsigned i = run->depth; i < run->calls->len; i++)
        if (g_array_index(run->calls, DebugCall, i).entry == pending_caller(run))
            return true;
    return false;
}

/* The caller's own start is among them: in a recursion, only stepping can tell one return from another. */
static void break_at_return_points(const Run *run)
{
    const CodeMap *code = run->debuggee->code;
    const DebugCall *call = pending_call(run);
    for (unsigned address = 0; address < CORE_WORDS; address++)
        run->breakpoints->momentary[address] = calls_may_end_at(code, call, address);
    const unsigned caller = pending_caller(run);
    if (caller != CODE_MAIN_ROUTINE && caller != CODE_UNKNOWN_ROUTINE)
        run->breakpoints->momentary[code_body(code, caller)] = true;
    breakpoints_install(run->breakpoints);
}

static bool ends_pending_call(const Run *run, const HistoryStep *step)
{
    g_autoptr(GArray) calls = calls_new();
    g_array_append_vals(calls, pending_call(run), 1);
    return calls_track(run->debuggee, calls, step) == CALLS_RETURNED;
}

/* Runs to where the call may be over. If it is, this leaves its last step to be taken singly; if not, all of
 * them. */
static DebugStop run_through_call(Run *run)
{
    History *history = run->debuggee->history;
    const uint64_t began = history_now(history);
    DebugStop stop = no_stop;
    break_at_return_points(run);
    while (stop.kind == DEBUG_STOP_NONE && !run->breakpoints->momentary[pdp8_pc(run->debuggee->machine)])
        stop = classify_stop(run, breakpoints_run(run->breakpoints, horizon(run)));
    breakpoints_clear_momentary(run->breakpoints);
    if (stop.kind != DEBUG_STOP_NONE || history_now(history) == began)
        return stop;

    HistoryStep last;
    const bool has_step = history_step_back(history, &last);
    if (has_step && ends_pending_call(run, &last))
        g_array_set_size(run->calls, run->depth + 1);
    else
        history_seek(history, began);
    return no_stop;
}

/* To a breakpoint, at full speed. */

static DebugStop run_freely(const Run *run)
{
    History *history = run->debuggee->history;
    const uint64_t began = history_now(history);
    DebugStop stop = classify_stop(run, breakpoints_run(run->breakpoints, horizon(run)));
    const bool has_moved = history_now(history) > began;
    if (stop.kind == DEBUG_STOP_NONE && has_moved && has_arrived(run, pdp8_pc(run->debuggee->machine)))
        stop.kind = DEBUG_STOP_STEP;
    return stop;
}

static DebugStop advance(Run *run)
{
    if (run->debugger->tracer.visit || run->mode == DEBUG_STEP)
        return single_step(run);
    if (run->mode == DEBUG_CONTINUE)
        return run_freely(run);
    if (run->steps_deeper == STEPS_BEFORE_FULL_SPEED && !has_recursed(run)) {
        run->steps_deeper++; /* so that full speed is tried only once in a call */
        return run_through_call(run);
    }
    return single_step(run);
}

static DebugStop run_until_stop(Run *run)
{
    Debugger *d = run->debugger;
    DebugStop stop = no_stop;
    /* The machine stops on arriving at a breakpoint, and has not arrived at the first instruction. */
    const bool begins = !d->has_run || (d->has_only_been_called && !call_is_under_way(d));
    if (begins && d->has_run)
        d->has_only_been_called = false;
    if (run->mode == DEBUG_CONTINUE && begins && d->stop.kind != DEBUG_STOP_BREAKPOINT)
        stop = classify_stop(run, PDP8_BREAKPOINT);
    while (stop.kind == DEBUG_STOP_NONE) {
        d->has_run = true;
        stop = advance(run);
    }
    return stop;
}

static bool run_as(Debugger *d, DebugRunMode mode, DebugGoal goal, GError **error)
{
    if (history_has_ended(d->debuggee.history))
        return debug_fail(error,
                          "the program has ended: 'run' starts it again, and 'reverse-step' goes back");
    g_autoptr(GArray) calls = mode == DEBUG_FINISH ? calls_in_progress(&d->debuggee) : calls_new();
    Run run = {.debugger = d,
               .debuggee = &d->debuggee,
               .breakpoints = &d->breakpoints,
               .mode = debugger_effective_mode(d, mode),
               .goal = goal,
               .origin = pdp8_pc(d->debuggee.machine),
               .calls = calls};
    if (mode == DEBUG_FINISH) {
        if (calls->len <= d->selected_frame)
            return debug_fail(error, "no routine called this one");
        run.depth = calls->len - d->selected_frame - 1;
    }
    run.began_in_data = check_in_data(&run);
    debugger_set_stop(d, run_until_stop(&run));
    return true;
}

bool debugger_run(Debugger *d, DebugRunMode mode, GError **error)
{
    return run_as(d, mode, DEBUG_NO_GOAL, error);
}

/* Keys that have been typed are meant for the time that is waited. The delay lets a program that has just
 * prompted clear its keyboard. */
bool debugger_run_for(Debugger *d, DebugGoal goal, GError **error)
{
    Debuggee *debuggee = &d->debuggee;
    if (goal.deadline != PDP8_NEVER && d->has_run && d->host.hurry_keys)
        d->host.hurry_keys(d->host.machine.context, KEY_DELAY);
    history_pass_waits(debuggee->history, goal.deadline != PDP8_NEVER);
    transcript_await(&debuggee->transcript, goal.text);
    if (goal.address)
        breakpoints_set_momentary(&d->breakpoints, *goal.address);
    const bool ran = run_as(d, DEBUG_CONTINUE, goal, error);
    if (goal.address)
        breakpoints_clear_momentary(&d->breakpoints);
    transcript_await(&debuggee->transcript, NULL);
    history_pass_waits(debuggee->history, false);
    debuggee->machine->cancelled = false; /* another stop may have come first */
    return ran;
}

static bool is_before_main(const Debugger *d)
{
    const CodeMap *code = d->debuggee.code;
    return !d->has_run && code_main(code) != code->start && pdp8_pc(d->debuggee.machine) == code->start;
}

static bool passes_until_main(void *context, Pdp8Stop stop G_GNUC_UNUSED)
{
    const Debuggee *debuggee = context;
    return pdp8_pc(debuggee->machine) != code_body(debuggee->code, code_main(debuggee->code));
}

void debugger_start_up(Debugger *d)
{
    if (!is_before_main(d))
        return;
    Debuggee *debuggee = &d->debuggee;
    breakpoints_set_momentary(&d->breakpoints, code_body(debuggee->code, code_main(debuggee->code)));
    const uint64_t deadline = history_now(debuggee->history) + LONGEST_START_UP;
    Pdp8Stop stop = PDP8_TRAPPED;
    while (stop == PDP8_TRAPPED)
        stop = history_run_past(debuggee->history, deadline, (Pdp8Filter){debuggee, passes_until_main});
    breakpoints_clear_momentary(&d->breakpoints);
    counters_begin(&debuggee->counters, debuggee->history);
    debugger_set_stop(d, (DebugStop){.kind = DEBUG_STOP_START});
}

bool debugger_run_to_first_line(Debugger *d, GError **error)
{
    if (!is_before_main(d))
        return true;
    if (!debugger_run(d, DEBUG_STEP, error))
        return false;
    if (d->stop.kind == DEBUG_STOP_STEP)
        d->stop.kind = DEBUG_STOP_START;
    return true;
}
