#include "debug/history.h"

#include <stddef.h>
#include <string.h>

#include "debug/recorder.h"

#define SNAPSHOT_INTERVAL (4 * PDP8_SECOND) /* about 1.6 million instructions */
enum { MOST_SNAPSHOTS = 512, MOST_LOG_BYTES = 128 << 20, LOG_BYTES_PER_SNAPSHOT = 4 << 20 };
enum { REGISTER_BYTES = offsetof(Pdp8State, core) }; /* all but core, which comes last */
G_STATIC_ASSERT(REGISTER_BYTES + PDP8_CORE_WORDS * sizeof(uint16_t) + sizeof(uint64_t) > sizeof(Pdp8State));

typedef enum {
    ENTRY_CHANGE, /* by the user or the monitor, as the machine arrives at its moment */
    ENTRY_EXIT,   /* the same, and the program is over */
    ENTRY_INPUT,  /* a key or a switch, as the machine leaves its moment */
    ENTRY_ANSWER, /* of the host to a device */
    ENTRY_UNDO,
} EntryKind;

typedef struct {
    uint16_t address, word;
} Store;

/* The data of a change or an input are the registers, then the stores. */
typedef struct {
    uint64_t time;
    EntryKind kind;
    size_t size;
    HistoryUndo *undo;
    void *context;
    _Alignas(uint64_t) uint8_t data[];
} Entry;

struct Snapshot {
    Pdp8State state;
    unsigned next;
    bool ended;
};

struct History {
    Pdp8 *machine;
    HistoryHost host;
    Recorder recorder;
    GPtrArray *snapshots, *log; /* both in order of time */
    unsigned next;              /* the first entry that lies in the future */
    size_t log_bytes, log_bytes_at_snapshot;
    uint64_t first, end; /* moments recorded */
    uint64_t snapshot_due;
    uint64_t unattended; /* the time replayed since the host was asked whether to go on */
    bool ended, replaying, editing;
    Pdp8State before_edit;
    uint8_t watches[PDP8_CORE_WORDS];
};

static uint64_t now(const History *h)
{
    return h->machine->state.time;
}

static Snapshot *snapshot_at(const History *h, unsigned index)
{
    return h->snapshots->pdata[index];
}

static uint64_t snapshot_time(const History *h, unsigned index)
{
    return snapshot_at(h, index)->state.time;
}

static Entry *next_entry(const History *h)
{
    return h->next < h->log->len ? h->log->pdata[h->next] : NULL;
}

/* Snapshots. */

/* The last snapshot at or before `time`, or else the first. */
static unsigned snapshot_for(const History *h, uint64_t time)
{
    unsigned index = h->snapshots->len - 1;
    while (index && snapshot_time(h, index) > time)
        index--;
    return index;
}

Snapshot *history_leave(const History *h)
{
    Snapshot *snapshot = g_new(Snapshot, 1);
    snapshot->state = h->machine->state;
    snapshot->next = h->next;
    snapshot->ended = h->ended;
    return snapshot;
}

static void restore(History *h, const Snapshot *snapshot)
{
    pdp8_restore(h->machine, &snapshot->state);
    h->next = snapshot->next;
    h->ended = snapshot->ended;
    h->snapshot_due = snapshot_time(h, snapshot_for(h, now(h))) + SNAPSHOT_INTERVAL;
}

void history_return(History *h, Snapshot *snapshot)
{
    restore(h, snapshot);
    g_free(snapshot);
}

/* Drops the snapshot that leaves the least gap for its distance from now, so that they thin out with it. */
static void thin_snapshots(History *h)
{
    unsigned victim = 1;
    double least = G_MAXDOUBLE;
    for (unsigned i = 1; i + 1 < h->snapshots->len; i++) {
        double gap = (double)(snapshot_time(h, i + 1) - snapshot_time(h, i - 1));
        double loss = gap / (1 + ABS((double)snapshot_time(h, i) - (double)now(h)));
        if (loss < least) {
            least = loss;
            victim = i;
        }
    }
    g_ptr_array_remove_index(h->snapshots, victim);
}

static void take_snapshot(History *h)
{
    unsigned index = snapshot_for(h, now(h));
    if (snapshot_time(h, index) < now(h))
        g_ptr_array_insert(h->snapshots, (int)index + 1, history_leave(h));
    if (h->snapshots->len > MOST_SNAPSHOTS)
        thin_snapshots(h);
    h->snapshot_due = now(h) + SNAPSHOT_INTERVAL;
    h->log_bytes_at_snapshot = h->log_bytes;
}

/* The log. */

static void remove_entries(History *h, unsigned first, unsigned count)
{
    for (unsigned i = first; i < first + count; i++)
        h->log_bytes -= sizeof(Entry) + ((Entry *)h->log->pdata[i])->size;
    g_ptr_array_remove_range(h->log, first, count);
    h->log_bytes_at_snapshot = MIN(h->log_bytes_at_snapshot, h->log_bytes);
}

static void forget_oldest(History *h)
{
    take_snapshot(h);
    unsigned kept = 0;
    while (kept + 1 < h->snapshots->len && snapshot_at(h, kept)->next < h->log->len / 2)
        kept++;
    unsigned count = snapshot_at(h, kept)->next;
    g_ptr_array_remove_range(h->snapshots, 0, kept);
    remove_entries(h, 0, count);
    for (unsigned i = 0; i < h->snapshots->len; i++)
        snapshot_at(h, i)->next -= count;
    h->next -= count;
}

static void forget_future(History *h, uint64_t time)
{
    for (unsigned i = h->log->len; i-- > h->next;) {
        const Entry *entry = h->log->pdata[i];
        if (entry->undo)
            entry->undo(entry->context, entry->data);
    }
    remove_entries(h, h->next, h->log->len - h->next);
    g_ptr_array_set_size(h->snapshots, (int)snapshot_for(h, time) + 1);
    h->end = time;
}

static Entry *append(History *h, EntryKind kind, size_t size)
{
    Entry *entry = g_malloc(sizeof *entry + size);
    *entry = (Entry){.time = h->editing ? h->before_edit.time : now(h), .kind = kind, .size = size};
    g_ptr_array_add(h->log, entry);
    h->log_bytes += sizeof *entry + size;
    h->next++;
    return entry;
}

void history_add_undo(History *h, HistoryUndo *undo, void *context, const void *data, size_t size)
{
    Entry *entry = append(h, ENTRY_UNDO, size);
    entry->undo = undo;
    entry->context = context;
    memcpy(entry->data, data, size);
}

void history_keep_answer(History *h, const void *answer, size_t size)
{
    if (!h->editing)
        memcpy(append(h, ENTRY_ANSWER, size)->data, answer, size);
}

bool history_recall_answer(History *h, void *answer, size_t size)
{
    while (next_entry(h) && next_entry(h)->kind == ENTRY_UNDO)
        h->next++;
    const Entry *entry = next_entry(h);
    if (!entry)
        return false;
    g_assert(entry->kind == ENTRY_ANSWER && entry->size == size);
    memcpy(answer, entry->data, size);
    h->next++;
    return true;
}

/* Changes from outside. */

static void note_input(History *h)
{
    if (h->editing)
        return;
    if (history_is_past(h))
        forget_future(h, now(h));
    memcpy(append(h, ENTRY_INPUT, REGISTER_BYTES)->data, &h->machine->state, REGISTER_BYTES);
}

void history_begin_edit(History *h)
{
    h->before_edit = h->machine->state;
    h->editing = true;
}

static GArray *stores_of_edit(const History *h)
{
    enum { STRETCH = 0200 };
    const uint16_t *old = h->before_edit.core, *core = h->machine->state.core;
    GArray *stores = g_array_new(false, false, sizeof(Store));
    for (unsigned page = 0; page < PDP8_CORE_WORDS; page += STRETCH)
        if (memcmp(old + page, core + page, STRETCH * sizeof *core) != 0)
            for (unsigned address = page; address < page + STRETCH; address++)
                if (old[address] != core[address])
                    g_array_append_vals(stores, &(Store){address, core[address]}, 1);
    return stores;
}

static const Entry *append_change(History *h, EntryKind kind)
{
    g_autoptr(GArray) stores = stores_of_edit(h);
    Entry *entry = append(h, kind, REGISTER_BYTES + stores->len * sizeof(Store));
    memcpy(entry->data, &h->machine->state, REGISTER_BYTES);
    if (stores->len)
        memcpy(entry->data + REGISTER_BYTES, stores->data, stores->len * sizeof(Store));
    h->editing = false;
    h->ended = kind == ENTRY_EXIT;
    h->end = now(h);
    return entry;
}

bool history_end_edit(History *h)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the copy has the same padding. */
    bool changed = memcmp(&h->before_edit, &h->machine->state, sizeof h->before_edit) != 0;
    if (changed) {
        forget_future(h, h->before_edit.time);
        /* What was typed at this moment has now come before it. */
        for (unsigned i = h->next; i-- && ((Entry *)h->log->pdata[i])->time == h->before_edit.time;)
            if (((Entry *)h->log->pdata[i])->kind == ENTRY_INPUT)
                ((Entry *)h->log->pdata[i])->kind = ENTRY_CHANGE;
        append_change(h, h->ended ? ENTRY_EXIT : ENTRY_CHANGE);
    }
    h->editing = false;
    return changed;
}

static size_t store_count(const Entry *change)
{
    return (change->size - REGISTER_BYTES) / sizeof(Store);
}

static const Store *stores_of(const Entry *change)
{
    return (const Store *)(change->data + REGISTER_BYTES);
}

/* What a run that ended with `stop` reports, once the change has followed it. */
static Pdp8Stop stop_after(const History *h, const Entry *change, Pdp8Stop stop)
{
    for (size_t i = 0; i < store_count(change); i++)
        if (h->watches[stores_of(change)[i].address] & PDP8_WATCH_WRITE) {
            h->machine->watch_address = stores_of(change)[i].address;
            h->machine->watch_was_write = true;
            return PDP8_WATCHPOINT;
        }
    return stop == PDP8_LIMIT ? PDP8_TRAPPED : stop;
}

static void apply(History *h, const Entry *change)
{
    for (size_t i = 0; i < store_count(change); i++)
        pdp8_write(h->machine, stores_of(change)[i].address, stores_of(change)[i].word);
    memcpy(&h->machine->state, change->data, REGISTER_BYTES);
    h->ended = change->kind == ENTRY_EXIT;
}

/* Applies what was logged at this moment; inputs only when the machine is about to leave it. */
static Pdp8Stop catch_up(History *h, bool leaving, Pdp8Stop stop)
{
    for (const Entry *entry; (entry = next_entry(h)) && entry->time <= now(h); h->next++) {
        if (entry->kind == ENTRY_ANSWER || (entry->kind == ENTRY_INPUT && !leaving))
            break;
        if (entry->kind != ENTRY_UNDO) {
            apply(h, entry);
            stop = stop_after(h, entry, stop);
        }
    }
    return stop;
}

/* Running. */

static bool is_called_off(History *h)
{
    if (h->unattended < PDP8_SECOND || !h->host.is_impatient)
        return false;
    h->unattended = 0;
    return h->host.is_impatient(h->host.context);
}

static Pdp8Stop replay(History *h, uint64_t until)
{
    Pdp8 *machine = h->machine;
    until = MIN(until, next_entry(h) ? MAX(next_entry(h)->time, now(h) + 1) : h->end);
    /* Nobody paces a replay, types at it or watches it. */
    const Pdp8Observer observer = machine->observer;
    void (*beat)(void *) = g_steal_pointer(&machine->beat.call);
    machine->observer = (Pdp8Observer){0};
    const uint64_t began = now(h);
    h->replaying = true;
    Pdp8Stop stop =
        pdp8_run(machine, (Pdp8Limit){.instructions = PDP8_NEVER, .time = until, .through_waits = true});
    h->replaying = false;
    machine->observer = observer;
    machine->beat.call = beat;
    h->unattended += now(h) - began;
    stop = catch_up(h, false, stop);
    return stop == PDP8_LIMIT && is_called_off(h) ? PDP8_CANCELLED : stop;
}

static Pdp8Stop record(History *h, uint64_t until)
{
    Pdp8Limit limit = {.instructions = PDP8_NEVER, .time = until};
    Pdp8Stop stop = h->host.run ? h->host.run(h->host.context, limit) : pdp8_run(h->machine, limit);
    h->end = now(h);
    if (stop == PDP8_TRAPPED) {
        history_begin_edit(h);
        bool goes_on = h->host.serve && h->host.serve(h->host.context);
        stop = stop_after(h, append_change(h, goes_on ? ENTRY_CHANGE : ENTRY_EXIT), stop);
    }
    if (h->log_bytes > MOST_LOG_BYTES)
        forget_oldest(h);
    else if (h->log_bytes > h->log_bytes_at_snapshot + LOG_BYTES_PER_SNAPSHOT)
        take_snapshot(h);
    return stop;
}

Pdp8Stop history_run(History *h, uint64_t until)
{
    Pdp8Stop stop = PDP8_LIMIT;
    while (stop == PDP8_LIMIT && now(h) < until && !h->ended) {
        uint64_t bound = MIN(until, MAX(h->snapshot_due, now(h) + 1));
        catch_up(h, true, stop);
        stop = history_is_past(h) ? replay(h, bound) : record(h, bound);
        if (now(h) >= h->snapshot_due)
            take_snapshot(h);
    }
    return stop;
}

bool history_seek(History *h, uint64_t time)
{
    const Snapshot *nearest = snapshot_at(h, snapshot_for(h, time));
    if (time < now(h) || nearest->state.time > now(h)) {
        restore(h, nearest);
        catch_up(h, false, PDP8_LIMIT);
    }
    bool cancelled = false;
    while (now(h) < MIN(time, h->end) && !h->ended)
        cancelled |= history_run(h, MIN(time, h->end)) == PDP8_CANCELLED;
    return !cancelled;
}

void history_watch(History *h, unsigned address, unsigned watch)
{
    if (h->watches[address] != watch)
        pdp8_watch(h->machine, address, h->watches[address] = watch);
}

uint64_t history_start(const History *h)
{
    return snapshot_time(h, 0);
}

uint64_t history_stage_before(const History *h, uint64_t time)
{
    return snapshot_time(h, snapshot_for(h, time - (time > 0)));
}

bool history_is_whole(const History *h)
{
    return history_start(h) == h->first;
}

bool history_is_past(const History *h)
{
    return now(h) < h->end;
}

bool history_is_replaying(const History *h)
{
    return h->replaying;
}

bool history_has_ended(const History *h)
{
    return h->ended;
}

size_t history_size(const History *h)
{
    return sizeof *h + h->snapshots->len * sizeof(Snapshot) + h->log_bytes;
}

History *history_new(Pdp8 *machine, const HistoryHost *host)
{
    History *h = g_new0(History, 1);
    h->machine = machine;
    h->host = *host;
    h->snapshots = g_ptr_array_new_with_free_func(g_free);
    h->log = g_ptr_array_new_with_free_func(g_free);
    h->first = h->end = now(h);
    h->snapshot_due = now(h) + SNAPSHOT_INTERVAL;
    g_ptr_array_add(h->snapshots, history_leave(h));
    recorder_attach(&h->recorder, h, machine, note_input);
    return h;
}

void history_free(History *h)
{
    forget_future(h, now(h));
    for (unsigned address = 0; address < PDP8_CORE_WORDS; address++)
        history_watch(h, address, 0);
    recorder_detach(&h->recorder);
    g_ptr_array_unref(h->snapshots);
    g_ptr_array_unref(h->log);
    g_free(h);
}
