/* The debugger's core, which the command shell and the Debug Adapter Protocol share. This stage controls
 * execution: this header loads and changes the program, breakpoints.h says where it stops, and run.h runs it.
 */
#pragma once

#include "debug/control/call.h"
#include "debug/control/stop.h"
#include "debug/expressions/lvalues.h"
#include "debug/expressions/places.h"

typedef struct {
    HistoryHost machine;
    /* The rest have the same context, and may be NULL. */
    void (*print)(void *context, const char *text);
    bool (*reload)(void *context, GError **error);     /* puts the program back at its start */
    void (*type)(void *context, const char *keys);     /* as the program wants them */
    void (*hurry_keys)(void *context, uint64_t delay); /* after that, as fast as it reads them */
    /* Before each test case, and with false after the last: no keys are left, and no file is to change. */
    void (*isolate)(void *context, bool isolates);
    int (*exit_status)(void *context); /* of a program that has ended */
} DebugHost;

typedef struct Debugger {
    DebugHost host;
    Debuggee debuggee;
    DebugBreakpoints breakpoints;
    DebugStop stop;
    bool has_run;              /* since the program was loaded */
    bool has_only_been_called; /* so it is still to begin by itself */
    unsigned selected_frame;
    unsigned program_loads; /* how often the code map has been replaced */
    uint64_t limit;         /* on the instructions since the program was loaded, or PDP8_NEVER */
    unsigned first_switches;
    DebugCallList calls;
    uint64_t *runs;    /* optional, and the debugger's to free: for each address, how often it has run */
    bool is_reporting; /* on test cases: the host makes comments of what is printed, and hides the console */

    /* While `visit` is set, the program runs step by step, and it sees each. */
    struct {
        HistoryVisitor *visit;
        void *context;
    } tracer;
} Debugger;

/* History begins now. `program` is NULL if it is not known; otherwise a reference to it is kept. */
Debugger *debugger_new(Pdp8 *machine, Program *program, const DebugHost *host);
void debugger_free(Debugger *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Debugger, debugger_free)

/* Takes lines and symbols from another program. The machine is not changed. */
void debugger_load_program(Debugger *d, Program *program, unsigned start);
bool debugger_restart(Debugger *d, GError **error); /* if it has run */
/* Puts all back as it was when history began: the disks, the switches and any word that has been set. */
bool debugger_reset(Debugger *d, GError **error);
void debugger_forget_history(Debugger *d); /* both past and future */
/* Adds this run to `runs`. That is done for each run that is forgotten. */
void debugger_count_runs(Debugger *d);

int debugger_exit_status(const Debugger *d); /* 0 unless the program has just ended as a failure */

/* Records that the machine has stopped where it now is. */
void debugger_set_stop(Debugger *d, DebugStop stop);

/* These go round a change to the stopped machine. In the past, a change discards the future. */
void debugger_begin_edit(Debugger *d);
void debugger_end_edit(Debugger *d);
bool debugger_assign(Debugger *d, const ExprLvalue *lvalue, const ExprValue *value, GError **error);
bool debugger_type(Debugger *d, const char *keys, GError **error);

/* The host brings each byte that is printed on the console, and shows it if the result is true. */
bool debugger_take_output(Debugger *d, uint8_t byte);

void debugger_print(const Debugger *d, const char *format, ...) G_GNUC_PRINTF(2, 3);
