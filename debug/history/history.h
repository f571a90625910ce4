/* Record and replay. A run is kept as snapshots, and as a log of all that came from outside; any moment is
 * reached by replaying from the snapshot before it. A moment is a value of state.time between instructions.
 *
 * A replay prints nothing and touches no disk. A change to the machine in the past discards the future, and
 * takes back what was written to disks in it. This stage knows the machine, and nothing of its program. */
#pragma once

#include <glib.h>

#include "emu/machine.h"

typedef struct {
    void *context;
    /* Runs the machine and types at it. WAITING means that no more keys will come. NULL is pdp8_run. */
    Pdp8Stop (*run)(void *context, Pdp8Limit limit);
    /* Does what the program asked for by a trap. False if that was to end. */
    bool (*serve)(void *context);
    /* Asked now and then in a long replay, which ends as CANCELLED if so. It must leave the machine alone. */
    bool (*should_cancel)(void *context);
} HistoryHost;

typedef struct History History;
typedef struct HistorySnapshot HistorySnapshot;

/* Begins now, and stands between the machine and its host until freed. Freeing discards the future. */
History *history_new(Pdp8 *machine, const HistoryHost *host);
void history_free(History *h);
/* Forgets it all, and begins again now. The watches stay. */
void history_begin_again(History *h);
/* Discards the future, which takes back what it wrote to disks. */
void history_discard_future(History *h);
/* Takes back all that was written to disks, as far back as is kept. The history must then begin again. */
void history_undo_all(History *h);

Pdp8 *history_machine(const History *h);
uint64_t history_now(const History *h);
uint64_t history_start(const History *h);              /* the oldest moment that is kept */
uint64_t history_ago(const History *h, uint64_t span); /* no earlier than the start */
bool history_is_whole(const History *h);               /* whether nothing old has been discarded */
bool history_is_past(const History *h);                /* whether there is a future to replay */
bool history_has_ended(const History *h);              /* whether the program has, at this moment */
bool history_is_recording(const History *h); /* the host runs the machine, so nothing can be replayed */
size_t history_size(const History *h);       /* in bytes */

/* Goes forward, replaying and then recording, to the first moment at or after `until` or to a stop.
 * TRAPPED means that the host has changed the machine; a WATCHPOINT, that it may have. */
Pdp8Stop history_run(History *h, uint64_t until);
/* The same, past the debugger's stops that the filter passes. */
Pdp8Stop history_run_past(History *h, uint64_t until, Pdp8Filter filter);
/* The same for a stretch that is known to be short. It cannot be cancelled, so it uses up no call to do so.
 */
Pdp8Stop history_run_briefly(History *h, uint64_t until);
/* While this is set, time goes on when the program waits for a key or is stuck. */
void history_pass_waits(History *h, bool passes);
/* For the host's callbacks: the run ends, as CANCELLED, after this instruction. During a trap it has anyway.
 */
void history_end_run(History *h);
/* Goes to the first recorded moment at or after `time`. That is never far from a snapshot. */
void history_seek(History *h, uint64_t time);
/* For work that is made of many short stretches: asks the host, if it has not been asked lately. */
bool history_poll_for_cancel(History *h);
/* The latest moment before `time` that needs no replay, or else the start. */
uint64_t history_checkpoint_before(const History *h, uint64_t time);

/* For a look at the past that ends where it began. Restoring frees the snapshot; so does g_free. */
HistorySnapshot *history_save(const History *h);
void history_restore(History *h, HistorySnapshot *snapshot);

/* Replays what is kept from the moment `from` to now, for a trail (emu/debugging.h). False if that was
 * cancelled. */
bool history_survey(History *h, uint64_t from, Pdp8TrailFunction *take, void *context);

/* The observer sees what is replayed from now on. */
void history_observe(History *h, Pdp8Observer observer);
/* As pdp8_watch for every word, but the host's stores are seen too. */
void history_watch(History *h, const uint8_t watches[CORE_WORDS]);

/* These go round anything that may change the stopped machine. */
void history_begin_edit(History *h);
bool history_end_edit(History *h); /* whether it did */

/* Says how to take back something that the host is doing now. `data` is copied. */
void history_add_undo(History *h, void (*undo)(void *context, const void *data), void *context,
                      const void *data, size_t size);
