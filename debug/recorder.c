#include "debug/recorder.h"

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
                               .input = input};
}

void recorder_detach(const Recorder *r)
{
    r->machine->host = r->host;
}
