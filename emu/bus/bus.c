#include "emu/bus/bus.h"

#include <assert.h>

#include "emu/bus/absent.h"

static void ignore_iot(const Pdp8Board *board, unsigned instruction)
{
    absent_note_iot(board->machine, instruction);
}

/* What answers a device code that nothing has. */
static const Pdp8Device no_device = {.name = "nothing", .iot = ignore_iot};

/* How much of the room for devices has been given out. */
typedef struct {
    size_t register_bytes;
    size_t storage_bytes;
    unsigned events;
    unsigned drives;
} Allocation;

static size_t aligned(size_t size)
{
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

static void clear_board(const Pdp8Board *board)
{
    if (board->device->clear)
        board->device->clear(board);
}

static void add_board(Pdp8 *m, const Pdp8Device *device, Allocation *used)
{
    assert(m->board_count < PDP8_MAX_BOARDS);
    const unsigned number = m->board_count++;
    Pdp8Board *board = &m->boards[number];
    *board = (Pdp8Board){
        .iot = device->iot,
        .machine = m,
        .registers = m->state.devices.registers + used->register_bytes,
        .storage = m->state.storage.bytes + used->storage_bytes,
        .device = device,
        .number = number,
        .request_bit = UINT32_C(1) << number,
        .first_event = used->events,
        .first_drive = used->drives,
    };

    used->register_bytes += aligned(device->register_bytes);
    used->storage_bytes += aligned(device->storage_bytes);
    used->events += device->event_count;
    used->drives += device->drives.count;
    assert(used->register_bytes <= PDP8_REGISTER_BYTES);
    assert(used->storage_bytes <= PDP8_STORAGE_BYTES);
    assert(used->events <= PDP8_PROBE_EVENT);
    assert(used->drives <= PDP8_MAX_DRIVES);

    for (unsigned event = board->first_event; event < used->events; event++)
        m->event_boards[event] = number;
    if (device->is_line_clock)
        m->clock_event = board->first_event;
    clear_board(board);
    if (device->fitting == PDP8_FITTED_ALWAYS || device->fitting == PDP8_FITTED_UNLESS_DISPLACED)
        bus_fit(board);
}

void bus_install(Pdp8 *m, const Pdp8Device *const *devices, size_t count)
{
    Allocation used = {0};
    assert(m->board_count == PDP8_NO_BOARD);
    add_board(m, &no_device, &used);
    for (size_t i = 0; i < count; i++)
        add_board(m, devices[i], &used);
    m->device_bytes = offsetof(Pdp8Devices, registers) + used.register_bytes;
}

const Pdp8Board *bus_board_of(const Pdp8 *m, const Pdp8Device *device)
{
    unsigned number = 0;
    while (m->boards[number].device != device) {
        number++;
        assert(number < m->board_count);
    }
    return &m->boards[number];
}

static void give_codes(Pdp8Storage *storage, uint64_t codes, unsigned owner)
{
    for (unsigned code = 0; code < DEVICE_CODES; code++)
        if (codes & PDP8_CODE(code))
            storage->owners[code] = owner;
}

void bus_remove(const Pdp8Board *board)
{
    Pdp8Storage *storage = &board->machine->state.storage;
    give_codes(storage, board->device->codes, PDP8_NO_BOARD);
    storage->fitted &= ~(UINT32_C(1) << board->number);
    board_request_interrupt(board, false);
    clear_board(board);
}

void bus_displace(Pdp8 *m, uint64_t codes)
{
    for (unsigned number = 0; number < m->board_count; number++) {
        const Pdp8Board *board = &m->boards[number];
        const bool gives_way = board->device->fitting == PDP8_FITTED_UNLESS_DISPLACED;
        if (gives_way && board_is_fitted(board) && board->device->codes & codes)
            bus_remove(board);
    }
}

void bus_fit(const Pdp8Board *board)
{
    Pdp8 *m = board->machine;
    Pdp8Storage *storage = &m->state.storage;
    for (unsigned number = 0; number < m->board_count; number++) {
        const Pdp8Board *other = &m->boards[number];
        if (other != board && board_is_fitted(other) && other->device->codes & board->device->codes)
            bus_remove(other);
    }
    give_codes(storage, board->device->codes, board->number);
    storage->fitted |= UINT32_C(1) << board->number;
}

bool bus_answers(const Pdp8 *m, uint64_t codes)
{
    for (unsigned code = 0; code < DEVICE_CODES; code++)
        if (codes & PDP8_CODE(code) && m->state.storage.owners[code] != PDP8_NO_BOARD)
            return true;
    return false;
}

void bus_clear(Pdp8 *m)
{
    m->state.devices.requests = 0;
    for (uint32_t rest = m->state.storage.fitted; rest; rest &= rest - 1)
        clear_board(&m->boards[__builtin_ctz(rest)]);
}

void bus_run_due_events(Pdp8 *m)
{
    while (m->state.events.next <= m->state.time) {
        const unsigned event = event_take_next(m);
        if (event == PDP8_PROBE_EVENT) {
            idle_event(m);
        } else {
            const Pdp8Board *board = &m->boards[m->event_boards[event]];
            idle_disturb(m);
            board->device->event(board, event - board->first_event);
        }
    }
}
