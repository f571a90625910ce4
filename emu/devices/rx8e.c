/* The RX8E floppy interface (75) with two RX01 drives. An RX02 disk turns it into an RX28. Everything passes
 * through one interface register: a command, then its arguments or a sector buffer's contents, and last the
 * status. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "emu/bus/drive.h"
#include "emu/cpu/copy_loop.h"
#include "emu/devices/await.h"

enum { CODE = 075, DRIVES = 2, RECORDS = FLOPPY_TRACKS * FLOPPY_SECTORS };
enum { LCD = 1, XDR = 2, STR = 3, SER = 4, SDN = 5, INTR = 6, INIT = 7 };

/* The command register. */
enum { DOUBLE_DENSITY = 0400, MAINTENANCE = 0200, BYTE_MODE = 0100, UNIT = 0020, FUNCTION = 0016 };
enum { FILL, EMPTY, WRITE, READ, SET_DENSITY, READ_STATUS, WRITE_DELETED, READ_ERROR };

/* The status register. */
enum {
    READY = 0200,
    DELETED = 0100,
    DISK_IS_DOUBLE = 0040,
    DENSITY_ERROR = 0020,
    IS_RX02 = 0010,
    INITIALIZED = 0004,
};

/* The error codes. */
enum {
    NO_ERROR = 0,
    BAD_TRACK = 0040,
    BAD_SECTOR = 0070,
    PROTECTED = 0100,
    NO_DISK = 0110,
    BAD_DENSITY = 0240,
    BAD_KEY = 0250,
};

enum { BYTE_MASK = 0377, SECTOR_MASK = 0177, DENSITY_KEY = 0111 };
enum { BOOT_TRACK = 1, BOOT_SECTOR = 1 };
enum { PHASE_DONE, EVENT_COUNT };

#define WORD_TIME (20 * PDP8_MICROSECOND)
#define STEP_TIME (6 * PDP8_MILLISECOND)
#define SECTOR_TIME (10 * PDP8_MILLISECOND)

typedef enum {
    IDLE,
    TAKING_COMMAND, /* its second byte */
    MOVING_BUFFER,
    TAKING_SECTOR,
    TAKING_TRACK,
    TAKING_KEY,
    WORKING,
    INITIALIZING,
} Phase;

typedef struct {
    Phase phase;
    uint16_t command, interface, status, error_code;
    uint16_t index; /* of the next word or byte in the buffer */
    uint8_t sector, track;
    bool transfer, done, error, interrupts;
} Registers;

typedef struct {
    bool is_rx28;
    uint8_t buffer[RX02_SECTOR_BYTES];
    uint8_t head_tracks[DRIVES];
    uint8_t deleted[DRIVES]
                   [RECORDS / 8 + 1]; /* a bit for each sector: marks for which an image has no room */
} Storage;

static unsigned function_of(const Registers *rx)
{
    return (rx->command & FUNCTION) >> 1;
}

static bool moves_sector(unsigned function)
{
    return function == READ || function == WRITE || function == WRITE_DELETED;
}

static unsigned selected(const Registers *rx)
{
    return rx->command & UNIT ? 1 : 0;
}

static bool is_rx28(const Pdp8Board *board)
{
    const Storage *storage = board->storage;
    return storage->is_rx28;
}

static bool wants_double(const Pdp8Board *board)
{
    const Registers *rx = board->registers;
    return is_rx28(board) && rx->command & DOUBLE_DENSITY;
}

static bool disk_is_double(const Pdp8Board *board, unsigned unit)
{
    return drive_state(board, unit)->medium == MEDIUM_RX02;
}

static unsigned sector_bytes(const Pdp8Board *board)
{
    return wants_double(board) ? RX02_SECTOR_BYTES : RX01_SECTOR_BYTES;
}

static bool is_deleted(const Storage *storage, unsigned unit, unsigned record)
{
    return storage->deleted[unit][record / 8] >> record % 8 & 1;
}

static void set_deleted(Storage *storage, unsigned unit, unsigned record, bool deleted)
{
    uint8_t *marks = &storage->deleted[unit][record / 8];
    *marks &= ~(1U << record % 8);
    if (deleted)
        *marks |= 1U << record % 8;
}

static inline void update_request(const Pdp8Board *board)
{
    const Registers *rx = board->registers;
    board_request_interrupt(board, rx->done && rx->interrupts);
}

static void enter_phase(const Pdp8Board *board, Phase phase, uint64_t delay)
{
    Registers *rx = board->registers;
    rx->phase = phase;
    idle_disturb(board->machine);
    board_event_after(board, PHASE_DONE, delay);
}

/* An RX01 tells whether the drive is ready only when it is asked for the status, or has initialized. */
static unsigned read_status(const Pdp8Board *board)
{
    const Registers *rx = board->registers;
    const bool tells_ready = is_rx28(board) || function_of(rx) == READ_STATUS || rx->phase == INITIALIZING;
    unsigned status = rx->status;
    if (tells_ready && drive_is_loaded(board, selected(rx)))
        status |= READY;
    if (is_rx28(board))
        status |= IS_RX02;
    if (disk_is_double(board, selected(rx)))
        status |= DISK_IS_DOUBLE;
    return status;
}

static void finish(const Pdp8Board *board, unsigned error_code)
{
    Registers *rx = board->registers;
    const unsigned result = function_of(rx) == READ_ERROR ? rx->error_code : read_status(board);
    /* An RX01 shifts its eight bits in, so four of the old ones remain above them. */
    rx->interface = is_rx28(board) ? result : (rx->interface << 8 | result) & WORD_MASK;
    if (error_code != NO_ERROR) {
        rx->error_code = error_code;
        rx->error = true;
    }
    rx->phase = IDLE;
    rx->done = true;
}

/* Twelve-bit words lie end to end in the first three quarters of the buffer, high bits first. */
static inline unsigned buffer_get(const uint8_t *buffer, const Registers *rx)
{
    if (rx->command & BYTE_MODE)
        return buffer[rx->index];
    const uint8_t *pair = buffer + rx->index * 3 / 2;
    const unsigned bits = pair[0] << 8 | pair[1];
    return rx->index % 2 ? bits & WORD_MASK : bits >> 4;
}

static inline void buffer_put(uint8_t *buffer, const Registers *rx)
{
    if (rx->command & BYTE_MODE) {
        assert(rx->index < RX02_SECTOR_BYTES);
        buffer[rx->index] = rx->interface & BYTE_MASK;
        return;
    }
    assert(rx->index < RX02_SECTOR_BYTES / 2);
    uint8_t *pair = buffer + rx->index * 3 / 2;
    if (rx->index % 2) {
        pair[0] |= rx->interface >> 8;
        pair[1] = rx->interface & BYTE_MASK;
    } else {
        pair[0] = rx->interface >> 4;
        pair[1] = rx->interface << 4 & BYTE_MASK;
    }
}

static unsigned buffer_length(const Pdp8Board *board)
{
    const Registers *rx = board->registers;
    return rx->command & BYTE_MODE ? sector_bytes(board) : sector_bytes(board) / 2;
}

/* Asks the program to move the buffer's next word or byte, or finishes if there is none. */
static void request_transfer(const Pdp8Board *board)
{
    Registers *rx = board->registers;
    Storage *storage = board->storage;
    const unsigned size = sector_bytes(board);
    if (rx->index < buffer_length(board)) {
        if (function_of(rx) == EMPTY)
            rx->interface = buffer_get(storage->buffer, rx);
        rx->transfer = true;
        return;
    }
    if (function_of(rx) == FILL && !(rx->command & BYTE_MODE))
        memset(storage->buffer + size * 3 / 4, 0, size / 4);
    finish(board, NO_ERROR);
}

/* This and the next two return an error code. */
static unsigned check_disk(const Pdp8Board *board)
{
    Registers *rx = board->registers;
    if (!drive_is_loaded(board, selected(rx)))
        return NO_DISK;
    if (wants_double(board) == disk_is_double(board, selected(rx)))
        return NO_ERROR;
    rx->status |= DENSITY_ERROR;
    return BAD_DENSITY;
}

static unsigned move_sector(const Pdp8Board *board)
{
    Registers *rx = board->registers;
    Storage *storage = board->storage;
    if (rx->track >= FLOPPY_TRACKS)
        return BAD_TRACK;
    const unsigned fault = check_disk(board);
    if (fault != NO_ERROR)
        return fault;
    if (rx->sector < 1 || rx->sector > FLOPPY_SECTORS)
        return BAD_SECTOR;

    const unsigned unit = selected(rx);
    const unsigned record = rx->track * FLOPPY_SECTORS + rx->sector - 1;
    if (function_of(rx) == READ) {
        drive_read(board, unit, record, storage->buffer, sector_bytes(board));
    } else {
        if (!drive_write(board, unit, record, storage->buffer, sector_bytes(board)))
            return PROTECTED;
        set_deleted(storage, unit, record, function_of(rx) == WRITE_DELETED);
    }
    if (is_deleted(storage, unit, record))
        rx->status |= DELETED;
    return NO_ERROR;
}

/* An image's name fixes its density, so this can erase a disk but not change it. */
static unsigned set_density(const Pdp8Board *board)
{
    static const uint8_t zeros[RX02_SECTOR_BYTES];
    const Registers *rx = board->registers;
    if ((rx->interface & BYTE_MASK) != DENSITY_KEY)
        return BAD_KEY;
    const unsigned fault = check_disk(board);
    if (fault != NO_ERROR)
        return fault;
    for (unsigned record = 0; record < RECORDS; record++) {
        if (!drive_write(board, selected(rx), record, zeros, sector_bytes(board)))
            return PROTECTED;
        set_deleted(board->storage, selected(rx), record, false);
    }
    return NO_ERROR;
}

static void finish_work(const Pdp8Board *board)
{
    const unsigned function = function_of(board->registers);
    unsigned error_code = NO_ERROR;
    if (moves_sector(function))
        error_code = move_sector(board);
    else if (function == SET_DENSITY && is_rx28(board))
        error_code = set_density(board);
    else if (function == READ_STATUS && is_rx28(board) && drive_is_loaded(board, selected(board->registers)))
        error_code = check_disk(board); /* which is how a handler learns the density */
    finish(board, error_code);
}

/* Initializing ends by reading the boot sector of the first drive. If that fails, no error flag is raised. */
static void finish_initializing(const Pdp8Board *board)
{
    Registers *rx = board->registers;
    Storage *storage = board->storage;
    storage->head_tracks[0] = BOOT_TRACK;
    storage->head_tracks[1] = 0;
    rx->command = READ << 1;
    if (disk_is_double(board, 0))
        rx->command |= DOUBLE_DENSITY;
    rx->track = BOOT_TRACK;
    rx->sector = BOOT_SECTOR;
    rx->status = INITIALIZED;
    rx->error_code = move_sector(board);
    finish(board, NO_ERROR);
}

static void run_event(const Pdp8Board *board, unsigned event)
{
    (void)event;
    Registers *rx = board->registers;
    if (rx->phase == MOVING_BUFFER)
        request_transfer(board);
    else if (rx->phase == WORKING)
        finish_work(board);
    else if (rx->phase == INITIALIZING)
        finish_initializing(board);
    else
        rx->transfer = true;
    update_request(board);
}

static void start_function(const Pdp8Board *board)
{
    Registers *rx = board->registers;
    const unsigned function = function_of(rx);
    rx->index = 0;
    if (function == READ_STATUS || function == READ_ERROR)
        rx->status &= ~INITIALIZED;
    else
        rx->status = function == WRITE_DELETED ? DELETED : 0;
    if (function == READ_STATUS)
        rx->status &= ~DENSITY_ERROR;

    if (function == FILL || function == EMPTY)
        enter_phase(board, MOVING_BUFFER, WORD_TIME);
    else if (moves_sector(function))
        enter_phase(board, TAKING_SECTOR, WORD_TIME);
    else if (function == SET_DENSITY && is_rx28(board))
        enter_phase(board, TAKING_KEY, WORD_TIME);
    else
        enter_phase(board, WORKING, WORD_TIME);
}

/* Maintenance mode holds all three flags up, and they are still up as it ends. The error flag outlasts a
 * command: OS/8's handler loads the next before it asks whether the last has failed. */
static void load_command(const Pdp8Board *board, unsigned command)
{
    Registers *rx = board->registers;
    if (rx->phase != IDLE)
        return;
    const bool flags_are_up = (rx->command | command) & MAINTENANCE;
    rx->transfer = flags_are_up;
    rx->error |= flags_are_up;
    rx->done = flags_are_up;
    rx->command = command;
    rx->interface = command;
    if (command & MAINTENANCE)
        return;
    if (command & BYTE_MODE && is_rx28(board))
        enter_phase(board, TAKING_COMMAND, WORD_TIME);
    else
        start_function(board);
}

static void step_heads(const Pdp8Board *board)
{
    Registers *rx = board->registers;
    Storage *storage = board->storage;
    uint8_t *head_track = &storage->head_tracks[selected(rx)];
    rx->track = rx->interface & BYTE_MASK;
    if (rx->track >= FLOPPY_TRACKS) {
        enter_phase(board, WORKING, WORD_TIME);
        return;
    }
    enter_phase(board, WORKING, SECTOR_TIME + STEP_TIME * abs(rx->track - *head_track));
    *head_track = rx->track;
}

/* Whether XDR moves the interface register to the AC, and not the other way. */
static bool is_giving(const Registers *rx)
{
    if (rx->phase == MOVING_BUFFER)
        return function_of(rx) == EMPTY;
    return rx->phase == IDLE || rx->phase == WORKING || rx->phase == INITIALIZING;
}

/* The program has made the transfer that was asked for. */
static void end_phase(const Pdp8Board *board)
{
    enum { HIGH_COMMAND_BITS = 017 };
    Registers *rx = board->registers;
    Storage *storage = board->storage;
    switch (rx->phase) {
    case TAKING_COMMAND:
        rx->command = (rx->command & BYTE_MASK) | (rx->interface & HIGH_COMMAND_BITS) << 8;
        start_function(board);
        break;
    case MOVING_BUFFER:
        if (!is_giving(rx))
            buffer_put(storage->buffer, rx);
        rx->index++;
        enter_phase(board, MOVING_BUFFER, WORD_TIME);
        break;
    case TAKING_SECTOR:
        rx->sector = rx->interface & SECTOR_MASK;
        enter_phase(board, TAKING_TRACK, WORD_TIME);
        break;
    case TAKING_TRACK:
        step_heads(board);
        break;
    default:
        enter_phase(board, WORKING, SECTOR_TIME);
    }
}

/* What XDR does to the interface register. It returns the new AC. */
static inline unsigned exchange(Registers *rx, unsigned ac)
{
    if (!is_giving(rx)) {
        rx->interface = ac;
        return ac;
    }
    return rx->command & BYTE_MODE ? ac | (rx->interface & BYTE_MASK) : rx->interface;
}

/* A handler has moved a word. If it is in the usual kind of loop, the rest move now, unless a probe comes
 * between. */
static void hasten_transfer(const Pdp8Board *board)
{
    Pdp8 *m = board->machine;
    Storage *storage = board->storage;
    Registers rx = *(Registers *)board->registers; /* a copy, which the compiler can keep in registers */
    const Pdp8CopyTerms terms = {.poll = ISA_IOT | CODE << 3 | STR,
                                 .word_time = WORD_TIME,
                                 .most_words = buffer_length(board) - rx.index,
                                 .event = board->first_event + PHASE_DONE};
    Pdp8CopyLoop loop;
    if (rx.transfer || rx.index == 0 || !copy_loop_find(m, terms, &loop))
        return;
    assert(rx.phase == MOVING_BUFFER);
    uint16_t words[RX02_SECTOR_BYTES];
    copy_loop_begin(m, &loop, words);
    if (is_giving(&rx)) {
        for (unsigned turn = 0; turn < loop.turns; turn++, rx.index++) {
            rx.interface = buffer_get(storage->buffer, &rx);
            words[turn] = exchange(&rx, words[turn]);
        }
    } else {
        for (unsigned turn = 0; turn < loop.turns; turn++, rx.index++) {
            rx.interface = words[turn];
            buffer_put(storage->buffer, &rx);
        }
    }
    *(Registers *)board->registers = rx;
    copy_loop_finish(m, &loop, words);
    board_event_after(board, PHASE_DONE, WORD_TIME);
}

static void transfer_data(const Pdp8Board *board)
{
    Registers *rx = board->registers;
    Pdp8Cpu *cpu = &board->machine->state.cpu;
    cpu->ac = exchange(rx, cpu->ac);
    if (rx->phase == IDLE || board_event_is_pending(board, PHASE_DONE))
        return;
    end_phase(board);
    const Pdp8State *s = &board->machine->state;
    const bool follows_probe = s->time - s->probe.time < 2 * WORD_TIME;
    if (rx->phase == MOVING_BUFFER && (rx->index == 1 || follows_probe))
        hasten_transfer(board);
}

static inline void skip_and_clear(const Pdp8Board *board, bool *flag)
{
    const Registers *rx = board->registers;
    if (board_await_flag(board, flag, PHASE_DONE, run_event))
        *flag = rx->command & MAINTENANCE;
}

static void clear(const Pdp8Board *board)
{
    memset(board->registers, 0, sizeof(Registers));
    if (board_is_fitted(board))
        enter_phase(board, INITIALIZING, SECTOR_TIME);
}

static void iot(const Pdp8Board *board, unsigned instruction)
{
    Registers *rx = board->registers;
    Pdp8Cpu *cpu = &board->machine->state.cpu;
    switch (isa_iot_function(instruction)) {
    case LCD:
        load_command(board, cpu->ac);
        cpu->ac = 0;
        break;
    case XDR:
        transfer_data(board);
        break;
    case STR:
        skip_and_clear(board, &rx->transfer);
        break;
    case SER:
        skip_and_clear(board, &rx->error);
        break;
    case SDN:
        skip_and_clear(board, &rx->done);
        break;
    case INTR:
        rx->interrupts = cpu->ac & 1;
        break;
    case INIT:
        clear(board);
        break;
    default:
        break;
    }
    update_request(board);
}

static void change_disk(const Pdp8Board *board, unsigned unit, MediumKind medium)
{
    Storage *storage = board->storage;
    if (medium == MEDIUM_RX02)
        storage->is_rx28 = true;
    memset(storage->deleted[unit], 0, sizeof storage->deleted[unit]);
}

/* The words of DEC's handbooks. The sector that they read relies on their very addresses. */
static unsigned load_bootstrap(const Pdp8Board *board)
{
    enum { RX8E_ORIGIN = 00024, RX28_ORIGIN = 00020, START = 00033 };
    static const uint16_t rx8e[] = {07126, 01060, 06751, 07201, 04053, 04053, 07104, 06755, 05054, 06754,
                                    07450, 07610, 05046, 01060, 07041, 01061, 03060, 05024, 06751, 04053,
                                    03002, 02050, 05047, 00000, 06753, 05033, 06752, 05453, 07024, 06030};
    static const uint16_t rx28[] = {01061, 01046, 00060, 03061, 07327, 01061, 06751, 07201, 04053,
                                    04053, 07104, 06755, 05054, 06754, 07450, 05020, 01061, 06751,
                                    01061, 00046, 01032, 03060, 00360, 04053, 03002, 02050, 05047,
                                    00000, 06753, 05033, 06752, 05453, 00420, 00020};
    /* The RX28's would take an RX02 in drive 1 before an RX01 in drive 0, and cannot start the older systems.
     */
    if (drive_state(board, 0)->medium == MEDIUM_RX02)
        core_deposit_words(board->machine, RX28_ORIGIN, rx28, sizeof rx28 / sizeof *rx28);
    else
        core_deposit_words(board->machine, RX8E_ORIGIN, rx8e, sizeof rx8e / sizeof *rx8e);
    return START;
}

const Pdp8Device rx8e_device = {
    .name = "RX8E",
    .codes = PDP8_CODE(CODE),
    .fitting = PDP8_FITTED_FOR_SYSTEMS,
    .register_bytes = sizeof(Registers),
    .storage_bytes = sizeof(Storage),
    .iot = iot,
    .flags = {{"transfer", 06753}, {"error", 06754}, {"done", 06755}},
    .clear = clear,
    .event_count = EVENT_COUNT,
    .event = run_event,
    .drives.count = DRIVES,
    .drives.prefix = "RX",
    .drives.volumes = {"RXA"},
    .drives.media = {MEDIUM_RX01, MEDIUM_RX02},
    .drives.change_medium = change_disk,
    .drives.load_bootstrap = load_bootstrap,
    .drives.boot_record = BOOT_TRACK * FLOPPY_SECTORS + BOOT_SECTOR - 1,
};
