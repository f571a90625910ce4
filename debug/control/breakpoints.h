/* Breakpoints of every kind: keeping them, setting them in the machine, and knowing which has fired. */
#pragma once

#include "debug/debuggee/debuggee.h"

typedef enum {
    DEBUG_BREAK_AT_ADDRESS,
    DEBUG_BREAK_ON_WRITE,
    DEBUG_BREAK_ON_READ,
    DEBUG_BREAK_ON_ACCESS,
    DEBUG_BREAK_ON_IOT,
    DEBUG_BREAK_ON_INTERRUPT,
} DebugBreakKind;

enum { DEBUG_ANY_DEVICE = DEVICE_CODES };

typedef struct {
    DebugBreakKind kind;
    unsigned first; /* an address, or a device code */
    unsigned last;  /* of a watchpoint's addresses */
    bool temporary;
    bool disabled;
    unsigned ignore_count; /* hits that are to be passed, going forwards */

    /* The table fills in the rest. */
    unsigned number;
    unsigned hits;
    char *condition;
    GArray *formula; /* of the condition */
} DebugBreakpoint;

typedef struct {
    Debuggee *debuggee;
    GArray *list; /* of DebugBreakpoint: the user's */
    unsigned last_number;
    GArray *stopped; /* the numbers of those that stopped the run, when hits were last counted */
    GArray *guards;  /* that the machine has for their conditions */

    /* The debugger's own. */
    bool not_code[CORE_WORDS];  /* words that should never be run */
    bool momentary[CORE_WORDS]; /* where the present run at full speed is to be looked at again */
} DebugBreakpoints;

void breakpoints_init(DebugBreakpoints *table, Debuggee *debuggee);
void breakpoints_clear(DebugBreakpoints *table);

/* `condition` may be NULL. The result is valid until the next change, and is NULL for a wrong condition. */
const DebugBreakpoint *breakpoints_add(DebugBreakpoints *table, DebugBreakpoint breakpoint,
                                       const char *condition, GError **error);
bool breakpoints_set_condition(DebugBreakpoints *table, DebugBreakpoint *breakpoint, const char *condition,
                               GError **error);
DebugBreakpoint *breakpoints_find(const DebugBreakpoints *table, unsigned number);
void breakpoints_delete(DebugBreakpoints *table, unsigned number);
void breakpoints_delete_spent(DebugBreakpoints *table); /* the temporary ones that have stopped the run */

/* A copy of the user's, which can take their place any number of times. */
GArray *breakpoints_save(const DebugBreakpoints *table);
void breakpoints_restore(DebugBreakpoints *table, const GArray *saved);

/* Sets them all in the machine. Call this after changing one directly. */
void breakpoints_install(DebugBreakpoints *table);
/* Fills in `not_code` from the program and from core as it is. */
void breakpoints_guard_data(DebugBreakpoints *table);
void breakpoints_set_momentary(DebugBreakpoints *table, unsigned address);
void breakpoints_clear_momentary(DebugBreakpoints *table);

/* The first watchpoint, or the first of the other kinds, that the machine's `stop` has fired; or NULL.
 * A condition that divides by zero counts as true. */
const DebugBreakpoint *breakpoints_fired_watch(const DebugBreakpoints *table, Pdp8Stop stop);
const DebugBreakpoint *breakpoints_fired_break(const DebugBreakpoints *table, Pdp8Stop stop);
/* For a run forwards: counts a hit for each that has fired. The result is one that is not to be ignored, a
 * watchpoint by preference; or NULL. */
const DebugBreakpoint *breakpoints_count_hits(DebugBreakpoints *table, Pdp8Stop stop);

/* As history_run, but quickly past false conditions. A run passes hits that are to be ignored too, and counts
 * them. A scan, for going backwards, passes the debugger's own breakpoints instead. */
Pdp8Stop breakpoints_run(DebugBreakpoints *table, uint64_t until);
Pdp8Stop breakpoints_scan(DebugBreakpoints *table, uint64_t until);

static inline bool breakpoint_is_watch(DebugBreakKind kind)
{
    return kind == DEBUG_BREAK_ON_WRITE || kind == DEBUG_BREAK_ON_READ || kind == DEBUG_BREAK_ON_ACCESS;
}
