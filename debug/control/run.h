/* Running and stepping, forwards (run.c) and backwards (reverse.c). Each function leaves its outcome in the
 * debugger's `stop`, unless it fails. */
#pragma once

#include "debug/control/debugger.h"

/* How far to run, by gdb's names. A breakpoint ends any of them early. */
typedef enum {
    DEBUG_STEPI,  /* an instruction */
    DEBUG_NEXTI,  /* the same, with all that it calls */
    DEBUG_STEP,   /* a line, or a statement of a macro */
    DEBUG_NEXT,   /* a line, with all that it calls */
    DEBUG_FINISH, /* out of the selected frame */
    DEBUG_CONTINUE,
} DebugRunMode;

bool debugger_run(Debugger *d, DebugRunMode mode, GError **error);
/* From the start, through a compiler's own code. */
bool debugger_run_to_first_line(Debugger *d, GError **error);
/* Runs a compiler's start-up code, if that is still to come, as if it were a part of the loading. */
void debugger_start_up(Debugger *d);

/* What else ends a DEBUG_CONTINUE. */
typedef struct {
    uint64_t deadline;       /* a moment, up to which time passes even if the program waits; or PDP8_NEVER */
    const char *text;        /* that the console is to print, as a transcript has it; or NULL */
    const unsigned *address; /* to which the PC is to come; or NULL */
} DebugGoal;

#define DEBUG_NO_GOAL ((DebugGoal){.deadline = PDP8_NEVER})

bool debugger_run_for(Debugger *d, DebugGoal goal, GError **error);

bool debugger_reverse(Debugger *d, DebugRunMode mode, GError **error);
/* As DEBUG_STEPI so many times, but much quicker. */
void debugger_reverse_instructions(Debugger *d, unsigned count);

/* What `mode` comes to here. Without symbols there are no lines to step by, and a compiler's start-up code
 * has none to step over. */
DebugRunMode debugger_effective_mode(const Debugger *d, DebugRunMode mode);
