#include "debug/history/history.h"

#include <string.h>

#include "debug/history/recorder.h"
#include "debug/history/snapshots.h"
#include "isa/word.h"

#define SNAPSHOT_INTERVAL (4 * PDP8_SECOND) /* about 1.6 million instructions */
#define CANCEL_POLL_INTERVAL PDP8_SECOND
enum { MOST_LOG_BYTES = 128 << 20, LOG_BYTES_PER_SNAPSHOT = 4 << 20 };

static const Pdp8Filter no_filter;

struct History {
    Pdp8 *machine;
    HistoryHost host;
    HistoryRecorder recorder;
    HistoryLog log;
    GPtrArray *snapshots;
    uint64_t first; /* the moment at which recording began */
    uint64_t end;   /* the last that has been recorded */
    bool ended;     /* the program has, at the present moment */
    bool passes_waits;
    bool is_recording; /* the host is running the machine */

    uint64_t snapshot_due;
    size_t log_bytes_at_snapshot;
    uint64_t replayed_since_poll;
    Pdp8Observer observer;
    Pdp8State before_edit;
    uint8_t watches[CORE_WORDS];
};

Pdp8 *history_machine(const History *h)
{
    return h->machine;
}

uint64_t history_now(const History *h)
{
    return h->machine->state.time;
}

uint64_t history_start(const History *h)
{
    return history_snapshot_before(h->snapshots, 0)->state.time;
}

uint64_t history_ago(const History *h, uint64_t span)
{
    const uint64_t kept = history_now(h) - history_start(h);
    return history_now(h) - MIN(span, kept);
}

uint64_t history_checkpoint_before(const History *h, uint64_t time)
{
    return history_snapshot_before(h->snapshots, time > 0 ? time - 1 : 0)->state.time;
}

bool history_is_whole(const History *h)
{
    return history_start(h) == h->first;
}

bool history_is_past(const History *h)
{
    return history_now(h) < h->end;
}

bool history_is_recording(const History *h)
{
    return h->is_recording;
}

bool history_has_ended(const History *h)
{
    return h->ended;
}

size_t history_size(const History *h)
{
    return sizeof *h + h->snapshots->len * sizeof(HistorySnapshot) + h->log.bytes;
}

void history_observe(History *h, Pdp8Observer observer)
{
    h->observer = observer;
}

void history_watch(History *h, const uint8_t watches[CORE_WORDS])
{
    for (unsigned page = 0; page < CORE_WORDS; page += PAGE_WORDS) {
        if (memcmp(h->watches + page, watches + page, PAGE_WORDS) == 0)
            continue;
        for (unsigned address = page; address < page + PAGE_WORDS; address++)
            pdp8_watch(h->machine, address, watches[address]);
        memcpy(h->watches + page, watches + page, PAGE_WORDS);
    }
}

void history_pass_waits(History *h, bool passes)
{
    h->passes_waits = passes;
}

void history_end_run(History *h)
{
    if (!h->recorder.before_edit)
        pdp8_cancel(h->machine);
}

/* Snapshots. */

HistorySnapshot *history_save(const History *h)
{
    HistorySnapshot *snapshot = g_new(HistorySnapshot, 1);
    snapshot->state = h->machine->state;
    snapshot->next_entry = h->log.next;
    snapshot->ended = h->ended;
    return snapshot;
}

static uint64_t last_snapshot_time(const History *h)
{
    return history_snapshot_before(h->snapshots, history_now(h))->state.time;
}

static void load_snapshot(History *h, const HistorySnapshot *snapshot)
{
    pdp8_restore(h->machine, &snapshot->state);
    h->log.next = snapshot->next_entry;
    h->ended = snapshot->ended;
    h->snapshot_due = last_snapshot_time(h) + SNAPSHOT_INTERVAL;
}

void history_restore(History *h, HistorySnapshot *snapshot)
{
    load_snapshot(h, snapshot);
    g_free(snapshot);
}

static void take_snapshot(History *h)
{
    if (last_snapshot_time(h) < history_now(h))
        history_snapshots_add(h->snapshots, history_save(h));
    h->snapshot_due = history_now(h) + SNAPSHOT_INTERVAL;
    h->log_bytes_at_snapshot = h->log.bytes;
}

/* Discards about the older half of the log. */
static void discard_oldest(History *h)
{
    take_snapshot(h);
    const unsigned unneeded = history_snapshots_discard_oldest(h->snapshots, h->log.entries->len / 2);
    history_log_discard_oldest(&h->log, unneeded);
    h->log_bytes_at_snapshot = h->log.bytes;
}

static void discard_future(History *h, uint64_t time)
{
    history_log_discard_future(&h->log);
    history_snapshots_discard_after(h->snapshots, time);
    h->log_bytes_at_snapshot = MIN(h->log_bytes_at_snapshot, h->log.bytes);
    h->end = time;
}

void history_discard_future(History *h)
{
    discard_future(h, history_now(h));
}

void history_undo_all(History *h)
{
    h->log.next = 0;
    history_log_discard_future(&h->log);
}

/* Changes from outside. */

static void log_input(void *context)
{
    History *h = context;
    if (history_is_past(h))
        discard_future(h, history_now(h));
    history_log_add_change(&h->log, history_now(h), HISTORY_INPUT, &h->machine->state, NULL);
}

void history_add_undo(History *h, void (*undo)(void *context, const void *data), void *context,
                      const void *data, size_t size)
{
    history_recorder_add_undo(&h->recorder, undo, context, data, size);
}

void history_begin_edit(History *h)
{
    h->before_edit = h->machine->state;
    h->recorder.before_edit = &h->before_edit;
}

static const HistoryEntry *log_edit(History *h, bool ends_program)
{
    const HistoryEntryKind kind = ends_program ? HISTORY_EXIT : HISTORY_CHANGE;
    h->recorder.before_edit = NULL;
    h->ended = ends_program;
    h->end = history_now(h);
    return history_log_add_change(&h->log, h->before_edit.time, kind, &h->machine->state,
                                  h->before_edit.core);
}

bool history_end_edit(History *h)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the copy has the same padding. */
    if (memcmp(&h->before_edit, &h->machine->state, sizeof h->before_edit) == 0) {
        h->recorder.before_edit = NULL;
        return false;
    }
    discard_future(h, h->before_edit.time);
    history_log_commit_inputs(&h->log, h->before_edit.time);
    log_edit(h, h->ended);
    return true;
}

/* What a run that ended with `stop` reports once a change has followed it, which may write a watched word. */
static Pdp8Stop stop_after_change(const History *h, const HistoryEntry *change, Pdp8Stop stop)
{
    size_t count;
    const HistoryStore *stores = history_entry_stores(change, &count);
    for (size_t i = 0; i < count; i++)
        if (h->watches[stores[i].address] & PDP8_WATCH_WRITE) {
            h->machine->watch_address = stores[i].address;
            h->machine->watch_was_write = true;
            h->machine->watch_was_device = false;
            return PDP8_WATCHPOINT;
        }
    return stop == PDP8_LIMIT ? PDP8_TRAPPED : stop;
}

typedef enum { ARRIVING, LEAVING } Phase;

/* Applies what was logged at this moment; inputs only when the machine is about to leave it. */
static Pdp8Stop apply_due_entries(History *h, Phase phase, Pdp8Stop stop)
{
    for (;;) {
        const HistoryEntry *entry = history_log_peek(&h->log);
        if (!entry || entry->time > history_now(h) || entry->kind == HISTORY_ANSWER)
            return stop;
        if (entry->kind == HISTORY_INPUT && phase == ARRIVING)
            return stop;
        if (entry->kind != HISTORY_UNDO) {
            history_entry_apply(entry, h->machine);
            h->ended = entry->kind == HISTORY_EXIT;
            stop = stop_after_change(h, entry, stop);
        }
        h->log.next++;
    }
}

/* Running. */

bool history_poll_for_cancel(History *h)
{
    if (h->replayed_since_poll < CANCEL_POLL_INTERVAL || !h->host.should_cancel)
        return false;
    h->replayed_since_poll = 0;
    return h->host.should_cancel(h->host.context);
}

/* Being observed keeps the machine out of its fast engines, which are slow to enter for one instruction. */
static void ignore_access(void *context G_GNUC_UNUSED, Pdp8Access access G_GNUC_UNUSED,
                          unsigned address G_GNUC_UNUSED)
{
}

/* Nobody paces a replay or types at it, and the panel does not show it. */
static Pdp8Stop run_detached(History *h, uint64_t until)
{
    Pdp8 *machine = h->machine;
    const Pdp8Observer observer = machine->observer;
    void (*beat)(void *) = g_steal_pointer(&machine->beat.call);
    machine->observer = h->observer;
    if (!h->observer.access && until == history_now(h) + 1)
        machine->observer.access = ignore_access;
    h->recorder.replaying = true;

    const Pdp8Stop stop =
        pdp8_run(machine, (Pdp8Limit){.instructions = PDP8_NEVER, .time = until, .through_waits = true});

    h->recorder.replaying = false;
    machine->observer = observer;
    machine->beat.call = beat;
    return stop;
}

/* Replays as far as the next entry of the log. */
static Pdp8Stop replay(History *h, uint64_t until)
{
    const uint64_t began = history_now(h);
    const HistoryEntry *entry = history_log_peek(&h->log);
    const uint64_t horizon = entry ? MAX(entry->time, began + 1) : h->end;
    Pdp8Stop stop = run_detached(h, MIN(until, horizon));
    h->replayed_since_poll += history_now(h) - began;
    return apply_due_entries(h, ARRIVING, stop);
}

/* What the host does for a trap is logged as an edit, so that a replay does not ask it again. */
static Pdp8Stop serve_trap(History *h)
{
    h->machine->filter = no_filter; /* the host may run a handler, which is no part of the record */
    history_begin_edit(h);
    bool goes_on = false;
    if (h->host.serve)
        goes_on = h->host.serve(h->host.context);
    const HistoryEntry *change = log_edit(h, !goes_on);
    return stop_after_change(h, change, PDP8_TRAPPED);
}

static Pdp8Stop record(History *h, uint64_t until)
{
    const Pdp8Limit limit = {.instructions = PDP8_NEVER, .time = until, .through_waits = h->passes_waits};
    h->is_recording = true;
    Pdp8Stop stop = h->host.run ? h->host.run(h->host.context, limit) : pdp8_run(h->machine, limit);
    h->end = history_now(h);
    if (stop == PDP8_TRAPPED)
        stop = serve_trap(h);
    h->is_recording = false;
    if (h->log.bytes > MOST_LOG_BYTES)
        discard_oldest(h);
    else if (h->log.bytes > h->log_bytes_at_snapshot + LOG_BYTES_PER_SNAPSHOT)
        take_snapshot(h);
    return stop;
}

static Pdp8Stop run(History *h, uint64_t until, Pdp8Filter filter, bool may_cancel)
{
    Pdp8Stop stop = PDP8_LIMIT;
    while (stop == PDP8_LIMIT && history_now(h) < until && !h->ended) {
        if (may_cancel && history_poll_for_cancel(h))
            return PDP8_CANCELLED;
        const uint64_t next_snapshot = MAX(h->snapshot_due, history_now(h) + 1);
        const uint64_t bound = MIN(until, next_snapshot);
        if (history_log_peek(&h->log))
            apply_due_entries(h, LEAVING, stop);
        h->machine->filter = filter;
        stop = history_is_past(h) ? replay(h, bound) : record(h, bound);
        h->machine->filter = no_filter;
        if (history_now(h) >= h->snapshot_due)
            take_snapshot(h);
    }
    return stop;
}

Pdp8Stop history_run(History *h, uint64_t until)
{
    return run(h, until, no_filter, true);
}

Pdp8Stop history_run_past(History *h, uint64_t until, Pdp8Filter filter)
{
    return run(h, until, filter, true);
}

Pdp8Stop history_run_briefly(History *h, uint64_t until)
{
    return run(h, until, no_filter, false);
}

static bool pass_any(void *context G_GNUC_UNUSED, Pdp8Stop stop G_GNUC_UNUSED)
{
    return true;
}

static const Pdp8Filter open_filter = {.passes = pass_any};

void history_seek(History *h, uint64_t time)
{
    const HistorySnapshot *nearest = history_snapshot_before(h->snapshots, time);
    if (time < history_now(h) || nearest->state.time > history_now(h)) {
        load_snapshot(h, nearest);
        apply_due_entries(h, ARRIVING, PDP8_LIMIT);
    }
    const uint64_t until = MIN(time, h->end);
    while (history_now(h) < until && !h->ended)
        run(h, until, open_filter, false);
}

bool history_survey(History *h, uint64_t from, Pdp8TrailFunction *take, void *context)
{
    const uint64_t end = history_now(h);
    HistorySnapshot *present = history_save(h);
    bool cancelled = false;
    history_seek(h, from);
    pdp8_set_trail(h->machine, take, context);
    while (!cancelled && history_now(h) < end)
        cancelled = run(h, end, open_filter, true) == PDP8_CANCELLED;
    pdp8_set_trail(h->machine, NULL, NULL);
    history_restore(h, present);
    return !cancelled;
}

static void begin(History *h)
{
    h->first = history_now(h);
    h->end = h->first;
    h->ended = false;
    h->snapshot_due = h->first + SNAPSHOT_INTERVAL;
    h->log_bytes_at_snapshot = 0;
    history_log_init(&h->log);
    g_ptr_array_add(h->snapshots, history_save(h));
}

void history_begin_again(History *h)
{
    history_log_clear(&h->log);
    g_ptr_array_set_size(h->snapshots, 0);
    h->recorder.before_edit = NULL;
    begin(h);
}

History *history_new(Pdp8 *machine, const HistoryHost *host)
{
    History *h = g_new0(History, 1);
    h->machine = machine;
    machine->debugged = true;
    h->host = *host;
    h->snapshots = g_ptr_array_new_with_free_func(g_free);
    begin(h);
    h->recorder = (HistoryRecorder){.machine = machine, .log = &h->log, .on_input = log_input, .context = h};
    history_recorder_attach(&h->recorder);
    return h;
}

void history_free(History *h)
{
    static const uint8_t no_watches[CORE_WORDS];
    history_discard_future(h);
    history_watch(h, no_watches);
    history_recorder_detach(&h->recorder);
    h->machine->debugged = false;
    g_ptr_array_unref(h->snapshots);
    history_log_clear(&h->log);
    g_free(h);
}
