/* The PDP-8's disks and tapes, as SIMH's image files hold them: a row of records of one size. */
#pragma once

typedef enum {
    MEDIUM_NONE,
    MEDIUM_RK05,
    MEDIUM_TU56,
    MEDIUM_RX01,
    MEDIUM_RX02,
    MEDIUM_RF08,
    MEDIUM_DF32,
    MEDIUM_RL01,
    MEDIUM_RL02,
    MEDIUM_PLAIN, /* a run of blocks, of no particular device */
    MEDIUM_COUNT
} MediumKind;

typedef struct {
    const char *name;      /* "RK05"; in lower case it is an image's extension */
    unsigned records;      /* disk blocks, tape blocks or sectors */
    unsigned record_bytes; /* a word of a disk or a tape takes two bytes, the low one first */
    unsigned interleaved;  /* the sectors of a track, if handlers take them out of order; otherwise 0 */
} IsaMedium;

/* The row of MEDIUM_NONE is empty. */
extern const IsaMedium isa_media[MEDIUM_COUNT];

enum { RK05_CYLINDERS = 203, RK05_SURFACES = 2, RK05_SECTORS = 16, RK05_SECTOR_WORDS = 256 };
enum { DECTAPE_BLOCKS = 1474, DECTAPE_BLOCK_WORDS = 129 };
enum { FLOPPY_TRACKS = 77, FLOPPY_SECTORS = 26, RX01_SECTOR_BYTES = 128, RX02_SECTOR_BYTES = 256 };
/* The fixed-head disks are addressed by word. Their files are taken as blocks of 256. */
enum { RF08_PLATTER_BLOCKS = 1024, DF32_PLATTER_BLOCKS = 128, MOST_PLATTERS = 4 };
enum { RL01_TRACKS = 512, RL02_TRACKS = 1024, RL_SECTORS = 40, RL_SECTOR_BYTES = 256 };
enum { PLAIN_BLOCKS = 4095, PLAIN_BLOCK_BYTES = 512 };

enum { LONGEST_RECORD_BYTES = 512 };
