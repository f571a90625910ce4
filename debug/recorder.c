#include "debug/recorder.h"

/* What a write went over. */
typedef struct {
    Pdp8Drive drive;
    size_t offset, size;
    uint8_t bytes[];
} Overwritten;

static void output(void *context, Pdp8Port port, uint8_t byte)
{
    const Recorder *r = context;
    if (!history_is_replaying(r->history))
        r->host.output(r->host.context, port, byte);
}

static int read_tape(void *context)
{
    const Recorder *r = context;
    int frame;
    if (!history_recall_answer(r->history, &frame, sizeof frame)) {
        frame = r->host.read_tape(r->host.context);
        history_keep_answer(r->history, &frame, sizeof frame);
    }
    return frame;
}

static void read_medium(void *context, Pdp8Drive drive, size_t offset, void *bytes, size_t size)
{
    const Recorder *r = context;
    if (!history_recall_answer(r->history, bytes, size)) {
        r->host.read_medium(r->host.context, drive, offset, bytes, size);
        history_keep_answer(r->history, bytes, size);
    }
}

static void put_back(void *context, const void *data)
{
    const Recorder *r = context;
    const Overwritten *old = data;
    r->host.write_medium(r->host.context, old->drive, old->offset, old->bytes, old->size);
}

static bool write_medium(void *context, Pdp8Drive drive, size_t offset, const void *bytes, size_t size)
{
    Recorder *r = context;
    bool written;
    if (history_recall_answer(r->history, &written, sizeof written))
        return written;
    g_autofree Overwritten *old = g_malloc(sizeof *old + size);
    *old = (Overwritten){drive, offset, size};
    r->host.read_medium(r->host.context, drive, offset, old->bytes, size);
    written = r->host.write_medium(r->host.context, drive, offset, bytes, size);
    history_keep_answer(r->history, &written, sizeof written);
    if (written)
        history_add_undo(r->history, put_back, r, old, sizeof *old + size);
    return written;
}

/* A trap is served once the run has stopped, where its effects can be recorded. */
static bool trap(void *context G_GNUC_UNUSED, unsigned address G_GNUC_UNUSED)
{
    return false;
}

static void input(void *context)
{
    const Recorder *r = context;
    r->note_input(r->history);
}

void recorder_attach(Recorder *r, History *history, Pdp8 *machine, void (*note_input)(History *history))
{
    *r = (Recorder){history, machine, machine->host, note_input};
    machine->host = (Pdp8Host){.context = r,
                               .output = r->host.output ? output : NULL,
                               .read_tape = r->host.read_tape ? read_tape : NULL,
                               .trap = r->host.trap ? trap : NULL,
                               .input = input,
                               .read_medium = r->host.read_medium ? read_medium : NULL,
                               .write_medium = r->host.write_medium ? write_medium : NULL};
}

void recorder_detach(const Recorder *r)
{
    r->machine->host = r->host;
}
