#include "isa/media.h"

/* clang-format off */
const IsaMedium isa_media[MEDIUM_COUNT] = {
    [MEDIUM_RK05] = {"RK05", RK05_CYLINDERS * RK05_SURFACES * RK05_SECTORS, 2 * RK05_SECTOR_WORDS,   0},
    [MEDIUM_TU56] = {"TU56", DECTAPE_BLOCKS,                                2 * DECTAPE_BLOCK_WORDS, 0},
    [MEDIUM_RX01] = {"RX01", FLOPPY_TRACKS * FLOPPY_SECTORS,                RX01_SECTOR_BYTES,       FLOPPY_SECTORS},
    [MEDIUM_RX02] = {"RX02", FLOPPY_TRACKS * FLOPPY_SECTORS,                RX02_SECTOR_BYTES,       FLOPPY_SECTORS},
    [MEDIUM_RF08] = {"RF08", MOST_PLATTERS * RF08_PLATTER_BLOCKS,           PLAIN_BLOCK_BYTES,       0},
    [MEDIUM_DF32] = {"DF32", MOST_PLATTERS * DF32_PLATTER_BLOCKS,           PLAIN_BLOCK_BYTES,       0},
    [MEDIUM_RL01] = {"RL01", RL01_TRACKS * RL_SECTORS,                      RL_SECTOR_BYTES,         RL_SECTORS},
    [MEDIUM_RL02] = {"RL02", RL02_TRACKS * RL_SECTORS,                      RL_SECTOR_BYTES,         RL_SECTORS},
    [MEDIUM_PLAIN] = {"PLAIN", PLAIN_BLOCKS,                                PLAIN_BLOCK_BYTES,       0},
};
/* clang-format on */
