/* How a device describes itself. Each file of devices/ defines one Pdp8Device, and devices/table.c lists
 * them. */
#pragma once

#include <stddef.h>

#include "emu/state.h"

typedef struct Pdp8 Pdp8;
typedef struct Pdp8Board Pdp8Board;

/* The drives of all controllers are numbered from 0, in the order of the table. */
typedef unsigned Pdp8Drive;

#define PDP8_CODE(device_code) (UINT64_C(1) << (device_code))

typedef enum {
    PDP8_FITTED_ALWAYS,
    PDP8_FITTED_UNLESS_DISPLACED, /* by a terminal that is given one of its codes */
    PDP8_FITTED_FOR_SYSTEMS,      /* also, with empty drives, on any machine that is given a system to boot */
    PDP8_FITTED_BY_MOUNTING,
} Pdp8Fitting;

enum { PDP8_MAX_VOLUMES = 5, PDP8_MAX_MEDIA = 4, PDP8_BOOT_IOTS = 2 };

/* A controller's drives. Other devices leave this empty. */
typedef struct {
    unsigned count;     /* at most ten */
    const char *prefix; /* "RK", for RK0, RK1 and so on */
    /* "RKA" and "RKB": OS/8's names for the sides. The drive's digit follows, or takes the place of a #. */
    const char *volumes[PDP8_MAX_VOLUMES];
    bool name_is_ordinary; /* the native session takes the drive's name as any other, for any volume */
    MediumKind media[PDP8_MAX_MEDIA];

    /* Optional. It is called before the drive's old medium is gone, so that it can still be written. */
    void (*change_medium)(const Pdp8Board *board, unsigned unit, MediumKind medium);

    /* Puts the bootstrap for the first drive in core, and returns its starting address. */
    unsigned (*load_bootstrap)(const Pdp8Board *board);
    unsigned boot_record; /* the record that it reads */
    /* Where controllers share a medium: instructions that only a boot block for this one has. */
    uint16_t boot_iots[PDP8_BOOT_IOTS];
} Pdp8DriveSet;

/* For a device whose registers move on with time and no event, such as the TD8E's place on its tape. A loop
 * that only watches it can still be skipped. */
typedef struct {
    /* Until when the program will only see it repeat itself, or 0. */
    uint64_t (*steady_until)(const void *registers);
    /* Moves it on as if it had been watched meanwhile. True if it then looks as it did. */
    bool (*advance)(void *registers, uint64_t time);
} Pdp8Drift;

/* What a program is told of a device that it polls for ever. */
typedef struct {
    const char *name;  /* "the paper tape reader" */
    const char *state; /* "which is empty", or NULL */
    bool is_lacking;   /* it needs something from the operator */
} Pdp8Awaited;

/* A flag, as a debugger shows it: it is set if its IOT would skip. */
typedef struct {
    const char *name;
    uint16_t skip;
} Pdp8DeviceFlag;

enum { PDP8_MAX_FLAGS = 3 };

typedef struct {
    const char *name;
    uint64_t codes; /* a PDP8_CODE for each. To fit a device removes any other that has one of them. */
    Pdp8Fitting fitting;

    /* The sizes of its state: two structs of plain data, which start as zeros and are part of a snapshot.
     * A program is idle while the registers do not change, so the storage may change only when they do. */
    size_t register_bytes;
    size_t storage_bytes;

    void (*iot)(const Pdp8Board *board, unsigned instruction);
    /* Optional. CLEAR has withdrawn its interrupt request. It is also called as the machine is made, and when
     * the device is removed. */
    void (*clear)(const Pdp8Board *board);
    unsigned event_count; /* each, numbered from 0, can be pending once */
    void (*event)(const Pdp8Board *board, unsigned event);

    Pdp8Awaited (*awaited)(const Pdp8Board *board, unsigned code); /* optional */
    bool is_line_clock;                   /* its event goes on for ever, so it is no sign of work */
    Pdp8DeviceFlag flags[PDP8_MAX_FLAGS]; /* optional */
    Pdp8Drift drift;
    Pdp8DriveSet drives;
} Pdp8Device;

/* A device in one machine: where its share of that machine's state lies. */
struct Pdp8Board {
    void (*iot)(const Pdp8Board *board, unsigned instruction); /* the device's, one load nearer */
    Pdp8 *machine;
    void *registers;
    void *storage;
    const Pdp8Device *device;
    unsigned number;
    uint32_t request_bit;
    unsigned first_event;
    Pdp8Drive first_drive;
};
