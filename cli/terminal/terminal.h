/* The console on standard input and output, and the loop that runs a machine for whoever sits at it. */
#pragma once

#include "cli/terminal/engine.h"
#include "cli/terminal/pacer.h"
#include "cli/terminal/port.h"
#include "cli/terminal/screen.h"

/* Deadlines, beside the times of g_get_monotonic_time. */
#define TERMINAL_NO_WAIT 0
#define TERMINAL_NO_DEADLINE G_MAXINT64

/* Something else to attend to while the terminal waits: `attend` is called before each wait, and whenever
 * `fd` is readable. If it returns true, terminal_run ends with PDP8_LIMIT. */
typedef struct {
    int fd;
    bool (*attend)(void *context);
    void *context;
} Watcher;

/* How a script's keys are going to a busy program: see rehearsal.h. The times are emulated. */
typedef struct {
    uint64_t due; /* when that is next to be attended to */
    uint64_t next_rehearsal;
    uint64_t interval;  /* from the last rehearsal that found nothing to the next */
    unsigned wanted;    /* keys that the last one showed the program to want, and that are yet to be typed */
    bool is_responsive; /* the last one found some */
    bool has_read_ahead;
} Script;

typedef struct Panel Panel;

typedef struct {
    /* The owner may set these. */
    Panel *panel; /* see panel.h */
    Watcher watcher;
    bool control_c_cancels; /* a ^C that the program ignores ends the run */
    bool capitals;          /* small letters are typed as capitals, at every terminal */
    bool ignores_overrun;   /* it has been reported, or is not to be */
    bool keys_are_commands; /* standard input has the debugger's */
    bool at_own_prompt;     /* the debugger's, which stays here even if the console is on a port */
    void *context;
    void (*before_wait)(void *context); /* the machine is about to wait for a key that has not come */
    void (*on_flush)(void *context);    /* output is being written out, as it is every few milliseconds */
    void (*remark)(void *context, const char *line); /* takes our own words in place of standard error */
    bool (*wants_capitals)(void *context);           /* asked before a small letter is typed at the console */
    /* Hears each byte for the console, and says whether it is to be shown. It may be NULL. */
    struct {
        bool (*hears)(void *context, uint8_t byte);
        void *context;
    } listener;
    bool awaits_no_typist;       /* a program that wants a key gets only those that have already come */
    Port *ports[PDP8_TERMINALS]; /* by the machine's terminal numbers: see terminal_fit */

    Pdp8 *m;
    unsigned terminal_count; /* of the machine's, with the console */
    Keys keys;
    Keys given; /* see terminal_give_keys */
    Screen screen;
    Script script;
    GQueue spare_machines; /* for rehearsals */
    Pacer pacer;           /* for --speed */
    Pacer clock_pacer;     /* for the machine's clock, which keeps real time while a person is waited for */
    int64_t last_look;     /* at the keyboard, during a run */
    bool called_away;      /* by the watcher */
    unsigned breaks_typed; /* ^Cs in a row that the program has been given */
    bool answered;         /* it has printed something since the last key */
    bool was_watched;      /* as Pdp8Limit.watched, in the last stretch of the run */
    bool shares_keyboard;  /* with the next program in a pipeline, until a key is first awaited */
    bool in_line;          /* terminal_read_key has given a line's first key, but not its Return */
    Pdp8Explanation told;  /* of the last vain wait that was reported */
    uint64_t next_survey;  /* the emulated time at which a silent program is next looked at */
    bool is_cut_off;       /* see terminal_cut_off */
    bool line_abandoned;   /* since then */
    uint64_t stop_time;    /* the emulated time at which the program is then stopped */
} Terminal;

/* The keys are those of the -c `lines`, or if that is NULL those of standard input. */
Terminal *terminal_new(char *const *lines);
void terminal_free(Terminal *t);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terminal, terminal_free)

/* Sets the machine's engine and takes its beat. Its output is the owner's to bring to terminal_put. */
void terminal_attach(Terminal *t, Pdp8 *m, const EngineOptions *options);
void terminal_set_speed(Terminal *t, double speed);

/* Runs the machine, typing at it as it waits. PDP8_WAITING means that no more keys will come; with
 * `limit.through_waits` the run then goes on. PDP8_CANCELLED is for ^E (see terminal_take_escape) or ^C. */
Pdp8Stop terminal_run(Terminal *t, Pdp8Limit limit);

/* Waits for keys, the watcher or the host's time `deadline`. True if the watcher ended the wait. */
bool terminal_pause(Terminal *t, int64_t deadline);

/* Whether a person types the keys. */
bool terminal_is_interactive(const Terminal *t);
/* Whether that person can type at us now: not in the background, nor while a pager may have the keyboard. */
bool terminal_has_keyboard(const Terminal *t);
/* Winds the run down, as happens when the output is lost or the terminal hangs up. No more keys come, a line
 * that was being typed is abandoned, and a program has a little time to finish before it is cancelled. */
void terminal_cut_off(Terminal *t);
/* Queues a debugger's keys for the program, ahead of any others. They are typed as a script's are. */
void terminal_give_keys(Terminal *t, const char *text);
/* After the delay, has each of them typed as soon as the last has been read, unless the program waits first.
 */
void terminal_hurry_keys(Terminal *t, uint64_t delay);
/* Drops those, and the rest of a file or a pipe on standard input. */
void terminal_drop_script(Terminal *t);
/* Waits for a key; -1 when there will be no more. */
int terminal_read_key(Terminal *t);
/* Whether a person has typed ^C, even behind other keys, which are dropped, or the terminal is cut
 * off. It does not wait. */
bool terminal_take_control_c(Terminal *t);
/* Whether ^E has been typed. */
bool terminal_take_escape(Terminal *t);

void terminal_put(Terminal *t, unsigned n, uint8_t byte); /* from the machine's terminal `n` */
void terminal_put_text(Terminal *t, const char *text);    /* on the console; lines end in LF */
void terminal_print(Terminal *t, const char *text); /* the same on standard output, wherever the console is */
void terminal_finish_line(Terminal *t);
/* A line in our own words, on standard error. */
void terminal_remark(Terminal *t, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Flushes, and lends the terminal to a line editor or another program until it is next used. */
void terminal_release(Terminal *t);
