/* Everything that a PDP-8/e remembers, as plain data: a snapshot is a copy of Pdp8State. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "isa/instruction.h"
#include "isa/media.h"

enum { PDP8_TERMINALS = 8 }; /* the console is terminal 0 */

/* The room that all the devices share. Making a machine asserts that it is enough. */
enum {
    PDP8_MAX_BOARDS = 32,
    PDP8_MAX_DRIVES = 32,
    PDP8_MAX_EVENTS = 64,
    PDP8_REGISTER_BYTES = 512,
    PDP8_STORAGE_BYTES = 4096,
};

/* Emulated time counts tenths of a microsecond. */
#define PDP8_MICROSECOND UINT64_C(10)
#define PDP8_MILLISECOND (1000 * PDP8_MICROSECOND)
#define PDP8_SECOND (1000 * PDP8_MILLISECOND)
#define PDP8_TICK (PDP8_SECOND / 120 + 1) /* the longest period of the line clock */
#define PDP8_NEVER UINT64_MAX
enum { PDP8_FAST_CYCLE = 12, PDP8_SLOW_CYCLE = 14 };

/* A word is kept in 32 bits. Only at that width do today's hosts read back a stored value without a wait. */
typedef uint32_t Pdp8Word;

typedef enum { PDP8_FETCH, PDP8_DEFER, PDP8_EXECUTE } Pdp8Major;

typedef struct {
    Pdp8Word pc, ac, mq, switches, link;
    Pdp8Word ifield, dfield, ibuffer; /* 0 to 7; the buffer becomes the field at the next JMP or JMS */
    Pdp8Word save_field;              /* user mode, IF and DF at the last interrupt */
    Pdp8Word step_counter;
    bool user, user_buffer;
    bool ion, inhibit; /* inhibit holds interrupts off from a CIF to its jump */
    bool mode_b, gt;
} Pdp8Cpu;

/* What only the front panel sees. The fast engines do not keep it; pdp8_cycle and an observer do. */
typedef struct {
    Pdp8Major major; /* the kind of the next cycle */
    uint16_t ir, md;
    uint16_t ma; /* the 15-bit address of the next cycle, unless that is a fetch */
} Pdp8Cycle;

/* The terminals are declared here, unlike other devices, since the engines and the host read the console. */
typedef struct {
    Pdp8Word key;
    uint8_t code; /* the keyboard's device code, or 0 if not fitted; the printer has the next */
    bool key_flag, printer_flag, interrupts;
    bool printer_flag_seen; /* by a skip, since the last character was sent */
    bool is_held;           /* see pdp8_hold_printer */
    bool printer_flag_due;  /* it would have risen but for that */
} Pdp8Terminal;

/* The TSC8-75's registers are here too, since the processor and the engines load them. */
typedef struct {
    Pdp8Word latch; /* the last trap or jump of user mode, and PDP8_TSC8_TESTED */
    Pdp8Word jump_address;
    bool enabled;
    bool in_use; /* until then, no jump is latched */
} Pdp8Tsc8;
enum { PDP8_TSC8_TESTED = 1 << WORD_BITS }; /* the monitor has found that the instruction is a CDF */

/* Board 0 is no device, so its interrupt request serves for the time-sharing trap. */
enum { PDP8_NO_BOARD = 0, PDP8_USER_TRAP_REQUEST = 1 << PDP8_NO_BOARD };

/* All of the devices that the search for idle loops compares. */
typedef struct {
    uint32_t requests; /* a bit for each board that asks for an interrupt */
    Pdp8Terminal terminals[PDP8_TERMINALS];
    Pdp8Tsc8 tsc8;
    _Alignas(uint64_t) unsigned char registers[PDP8_REGISTER_BYTES]; /* each board has a part */
} Pdp8Devices;

typedef struct {
    MediumKind medium;
    bool write_locked;
    uint8_t platters; /* of a fixed-head disk */
} Pdp8DriveState;

/* What changes only along with a device's registers, or by the operator's hand. */
typedef struct {
    uint32_t fitted;              /* a bit for each board */
    uint8_t owners[DEVICE_CODES]; /* the board that answers each device code */
    Pdp8DriveState drives[PDP8_MAX_DRIVES];
    _Alignas(uint64_t) unsigned char bytes[PDP8_STORAGE_BYTES]; /* each board has a part */
} Pdp8Storage;

/* Events are numbered in the order of the boards. The last starts or ends a probe. */
enum { PDP8_PROBE_EVENT = PDP8_MAX_EVENTS - 1 };

typedef struct {
    uint64_t next;    /* the earliest time that is pending */
    uint64_t pending; /* a bit for each event */
    uint64_t due[PDP8_MAX_EVENTS];
} Pdp8Events;

enum { PDP8_PROBE_WORDS = 12 };

/* The search for a loop that changes nothing: see bus/idle.c. */
typedef struct {
    bool active;
    bool proven;      /* the machine has come back to the state that was noted */
    bool stopped;     /* a debugger has a stop within the loop, so no turn may be skipped */
    uint8_t drifting; /* the board that the loop watches while its registers move on, or PDP8_NO_BOARD */
    uint8_t polled;   /* a bit for each keyboard that the loop tests */
    uint64_t codes;   /* a bit for the device code of each of its IOTs, but for the processor's own */
    bool reads_switches;
    uint8_t changes;
    struct {
        uint16_t address, word;
    } changed[PDP8_PROBE_WORDS]; /* the words that the loop has stored into, as they were before */
    uint16_t last_store;         /* the instruction that added the last of those */

    /* The machine when the loop was last at its start. */
    Pdp8Cpu cpu;
    Pdp8Devices devices;
    uint64_t instructions, time;

    uint64_t interval; /* between probes */
    uint64_t last_activity;
    uint64_t polled_until; /* the end of the last wait for a device that had a probe */
    uint64_t period;       /* the time of one turn of the loop that was last proven */
    uint16_t loop_address; /* where that was */

    bool in_delay_loop;     /* a turn of the loop only counts one word, and only a key can interrupt it */
    bool delay_is_wait;     /* and it is the loop of `known_delay` */
    uint32_t known_delay;   /* the address and word of the store in a delay loop that has lasted too long */
    uint64_t delayed_since; /* every probe since then has found a delay loop */

    uint64_t null_job_since; /* when a null job was first found, if no probe has found a user since; or 0 */
} Pdp8Probe;

typedef struct {
    Pdp8Cpu cpu;
    uint64_t instructions, time; /* since the machine was made, skipped waiting included */
    uint64_t character_time;     /* how long a terminal takes to print */
    /* The last ION or RTF. No interrupt comes while `instructions` equals this. Otherwise it tells only that
     * one has run since some IOT of a device or some stop, for a trace does not count the exact place. */
    uint64_t ion_instruction;
    Pdp8Cycle cycle;
    Pdp8Events events;
    Pdp8Devices devices;
    Pdp8Storage storage;
    Pdp8Probe probe;
    Pdp8Word core[CORE_WORDS]; /* written only through pdp8_write */
} Pdp8State;
