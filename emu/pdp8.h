/* The machine as a struct: its state, its links to the host, and what is kept only to run it faster. */
#pragma once

#include <signal.h>

#include "emu/debugging.h"
#include "emu/device.h"

/* An IOT that no device answers. It calls Pdp8Host.trap. */
enum { PDP8_TRAP = ISA_HOST_TRAP };

typedef enum {
    PDP8_RUNNING,    /* never the result of pdp8_run */
    PDP8_HALTED,     /* the PC is past the HLT */
    PDP8_TRAPPED,    /* the trap callback returned false */
    PDP8_LIMIT,      /* either limit was reached */
    PDP8_WAITING,    /* idle until a key is typed, with no output or transfer pending */
    PDP8_STUCK,      /* in a loop that neither a key nor a device can end */
    PDP8_STRAYED,    /* the PC is at an empty word, and `stops_at_empty` was set */
    PDP8_CANCELLED,  /* by pdp8_cancel */
    PDP8_BREAKPOINT, /* the PC has arrived at a word with PDP8_BREAK */
    PDP8_WATCHPOINT, /* the last instruction, or a device, touched `watch_address` */
    PDP8_AT_IOT,     /* an IOT for one of `break_devices` has run */
    PDP8_AT_INTERRUPT,
} Pdp8Stop;

/* Whether only something that a debugger has set was the cause. */
static inline bool pdp8_is_debug_stop(Pdp8Stop stop)
{
    return stop == PDP8_BREAKPOINT || stop == PDP8_WATCHPOINT || stop == PDP8_AT_IOT ||
           stop == PDP8_AT_INTERRUPT;
}

/* Terminal n is port PDP8_CONSOLE + n. */
typedef enum { PDP8_CONSOLE, PDP8_PUNCH = PDP8_TERMINALS, PDP8_PRINTER } Pdp8Port;

/* The world outside. Any callback may be NULL. */
typedef struct {
    void *context;
    void (*output)(void *context, Pdp8Port port, uint8_t byte); /* all eight bits */
    int (*read_tape)(void *context);                            /* the next frame, or -1 at the end */
    /* PDP8_TRAP has run at the 15-bit `address`, and the PC is past it. The callback may change registers and
     * core, but not call pdp8_run: for that it returns false, which stops the run. */
    bool (*trap)(void *context, unsigned address);
    void (*input)(void *context); /* a key or a switch has changed the state; for whoever records a run */
    /* A medium's bytes, at their offsets in SIMH's image files. A failed write is a drive error. */
    void (*read_medium)(void *context, Pdp8Drive drive, size_t offset, void *bytes, size_t size);
    bool (*write_medium)(void *context, Pdp8Drive drive, size_t offset, const void *bytes, size_t size);
} Pdp8Host;

enum { PDP8_DISPLAY_POINTS = 1024 }; /* along each side of the VC8E's screen */

typedef struct {
    uint16_t x, y; /* from the bottom left corner */
    bool red;
    bool stored; /* until the screen is erased */
} Pdp8Point;

/* What the machine gives off, at state.time. Any may be NULL. They are set before it first runs. */
typedef struct {
    void *context;
    void (*plot)(void *context, Pdp8Point point);
    void (*erase)(void *context);
    void (*click)(void *context); /* in a radio nearby: a CAF, or an IOF that has nothing to turn off */
} Pdp8Signals;

typedef struct {
    unsigned block; /* the last record that was moved */
    uint64_t reads, writes;
    bool has_refused; /* a write, because the medium that it now holds is locked */
} Pdp8Activity;

typedef enum { PDP8_FETCHED, PDP8_READ, PDP8_WRITTEN, PDP8_BREAK_READ, PDP8_BREAK_WRITTEN } Pdp8Access;

static inline bool pdp8_is_data_break(Pdp8Access access)
{
    return access == PDP8_BREAK_READ || access == PDP8_BREAK_WRITTEN;
}

/* Hears every use of core, by the processor or by a data break. While `access` is set, the machine runs cycle
 * by cycle and skips no waiting. It may be set and cleared between runs, and changes nothing else. */
typedef struct {
    void *context;
    void (*access)(void *context, Pdp8Access access, unsigned address);
} Pdp8Observer;

/* Is asked at a debugger's stop. If it `passes` that, the run goes on as if it had been resumed. */
typedef struct {
    void *context;
    bool (*passes)(void *context, Pdp8Stop stop);
} Pdp8Filter;

typedef enum {
    PDP8_TRANSLATOR, /* the default; the interpreter stands in where the host cannot run it */
    PDP8_INTERPRETER,
    PDP8_STEPPER, /* the slow definition that the other two must match */
} Pdp8Engine;

typedef enum { PDP8_BREAK = 1, PDP8_WATCH_READ = 2, PDP8_WATCH_WRITE = 4 } Pdp8Watch;

enum { FIELD_K = FIELD_WORDS / 1024 }; /* as sizes of core are given */

/* What a machine lacks. All zeros is the whole machine. */
typedef struct {
    unsigned fields; /* how many, at the top of core */
    bool eae, fpp;
} Pdp8Absent;

typedef enum {
    PDP8_USED_EAE,
    PDP8_USED_FPP,
    PDP8_USED_RK8E, /* which, like the next, only a booted machine has */
    PDP8_USED_TSC8,
    /* The ways to use absent core. */
    PDP8_USED_BY_LOAD,
    PDP8_USED_BY_STORE,
    PDP8_USED_BY_CIF,
    PDP8_USED_BY_DEVICE,
    PDP8_USED_AS_CODE,
} Pdp8UseKind;

typedef struct {
    Pdp8UseKind kind;
    unsigned pc;      /* of the instruction that used it, or that ran last before a device did */
    unsigned address; /* in absent core */
} Pdp8AbsentUse;

typedef struct Pdp8Op Pdp8Op;
typedef struct Pdp8Translator Pdp8Translator;
typedef struct Pdp8Waits Pdp8Waits;

struct Pdp8 {
    Pdp8State state; /* the registers may be changed whenever the machine is stopped or in a trap */
    Pdp8Host host;
    Pdp8Observer observer;
    Pdp8Signals signals;
    /* Gives an empty file in memory that may grow to `size`, or -1. It may be NULL, but the translator writes
     * its code faster through such a file. */
    int (*memory_file)(size_t size);
    uint64_t idle_time; /* how much of the emulated time was skipped as waiting */

    Pdp8Activity activity[PDP8_MAX_DRIVES];

    bool shares_time; /* the program is a time-sharing monitor, whose null job may never repeat a state */
    struct {
        bool happened;
        uint16_t address;
    } overrun;             /* the first character that was sent with no wait for the console's flag */
    uint16_t key_taken_at; /* the PC after the last IOT that cleared a keyboard's flag */

    uint64_t break_devices; /* a bit for each device code */
    bool break_on_interrupt;
    Pdp8Filter filter;
    uint16_t watch_address;
    bool watch_was_write;
    bool watch_was_device; /* in an event, so no time has passed since the last instruction */
    bool debugged; /* so the FPP runs no instruction ahead of its time. A replay needs the same setting */
    bool stops_at_empty; /* see pdp8_empty_core. The stop clears it, so that the run can go on */

    Pdp8Absent absent; /* set by pdp8_leave_out */

    /* The rest is private to emu/. */
    struct {
        void (*call)(void *context, const Pdp8AbsentUse *use);
        void *context;
        unsigned reported;        /* a bit for each field, and then for each option */
        Pdp8AbsentUse last_probe; /* the last store that was taken for a probe of core */
    } absent_use;
    Pdp8Engine engine;
    Pdp8Stop stop;
    uint64_t horizon; /* no instruction of this stretch of the run may begin at or after this time */
    volatile sig_atomic_t cancelled;
    struct {
        void (*call)(void *context);
        void *context;
        uint64_t interval, next;
    } beat;

    struct {
        uint8_t *frames;
        size_t size;
    } reader; /* the console's tape. The place on it is part of the state */

    /* The bus. */
    Pdp8Board boards[PDP8_MAX_BOARDS];
    unsigned board_count;
    uint8_t event_boards[PDP8_MAX_EVENTS];
    unsigned clock_event;
    size_t device_bytes; /* how much of Pdp8Devices is in use */
    Pdp8Waits *waits;    /* see devices/wait_loop.h */

    /* The engines. */
    void (*invalidate_code)(Pdp8 *m, unsigned address); /* how core tells them that a word has changed */
    Pdp8Op *ops;
    bool ops_are_stale;
    bool code_latches_jumps; /* what they have made is for a TSC8-75 that is in use */
    bool trace_ran_ion;      /* or RTF, since state.ion_instruction was last brought up to date */
    Pdp8Translator *translator;
    struct {
        uint64_t next; /* the instruction that would lengthen it */
        unsigned length;
    } volatile_run;
    uint64_t page_resets_paid; /* the instruction by which every reset of a volatile page is paid for */
    unsigned read_watches;
    uint64_t last_pass;        /* the time at which the filter last passed a stop */
    uint64_t interprets_until; /* where passes come thick and fast, traces are too dear to leave and enter */
    unsigned watched_words;    /* that have any Pdp8Watch */
    uint8_t marks[CORE_WORDS];
    bool empty[CORE_WORDS];
    uint8_t op_kinds[CORE_WORDS];      /* of the ops that have handlers */
    uint8_t wrapped_kinds[CORE_WORDS]; /* what a guarded or logged op goes on as */

    Pdp8Guards guards; /* the debugger's to fill in, between runs */
    Pdp8Trail trail;   /* see pdp8_set_trail */
};

/* Where a run must stop, as values of state.instructions and state.time; PDP8_NEVER for no limit. */
typedef struct {
    uint64_t instructions, time;
    bool through_waits; /* go on to the limit where the run would end as WAITING or STUCK */
    bool watched;       /* end as WAITING whenever the program idles with only the clock to come */
} Pdp8Limit;

#define PDP8_NO_LIMIT ((Pdp8Limit){.instructions = PDP8_NEVER, .time = PDP8_NEVER})

static inline uint16_t pdp8_read(const Pdp8 *m, unsigned address)
{
    return m->state.core[address % CORE_WORDS];
}

static inline unsigned pdp8_field_count(const Pdp8 *m)
{
    return FIELD_COUNT - m->absent.fields;
}

/* The 15-bit address of the next instruction. */
static inline unsigned pdp8_pc(const Pdp8 *m)
{
    return address_in_field(m->state.cpu.ifield, m->state.cpu.pc);
}
