/* Each device answers IOTs, given their last three bits, and CLEAR, and its own events. */
#pragma once

#include "emu/bus.h"

void kl8e_iot(Pdp8 *m, unsigned device, unsigned function);
void kl8e_clear(Pdp8 *m);

void reader_iot(Pdp8 *m, unsigned function);
void reader_event(Pdp8 *m);
void punch_iot(Pdp8 *m, unsigned function);
void punch_event(Pdp8 *m);
void paper_tape_clear(Pdp8 *m);

void printer_iot(Pdp8 *m, unsigned function);
void printer_clear(Pdp8 *m);
void printer_event(Pdp8 *m);

void clock_iot(Pdp8 *m, unsigned function);
void clock_clear(Pdp8 *m);
void clock_event(Pdp8 *m);

void rk8e_iot(Pdp8 *m, unsigned function);
void rk8e_clear(Pdp8 *m);
void rk8e_event(Pdp8 *m);
void rk05_event(Pdp8 *m, Pdp8Drive drive);

void tc08_iot(Pdp8 *m, unsigned device, unsigned function);
void tc08_clear(Pdp8 *m);
void tc08_event(Pdp8 *m);

void td8e_iot(Pdp8 *m, unsigned function);
void td8e_clear(Pdp8 *m);
void td8e_event(Pdp8 *m);

void rx8e_iot(Pdp8 *m, unsigned function);
void rx8e_clear(Pdp8 *m);
void rx8e_event(Pdp8 *m);

/* A medium is a row of records of one size. Words take two bytes, the low one first. */
void medium_read(Pdp8 *m, Pdp8Drive drive, unsigned record, void *bytes, size_t size);
bool medium_write(Pdp8 *m, Pdp8Drive drive, unsigned record, const void *bytes, size_t size);
void medium_read_words(Pdp8 *m, Pdp8Drive drive, unsigned record, uint16_t *words, size_t count);
bool medium_write_words(Pdp8 *m, Pdp8Drive drive, unsigned record, const uint16_t *words, size_t count);

static inline bool drive_is_loaded(const Pdp8 *m, Pdp8Drive drive)
{
    return m->state.storage.drives[drive].medium != PDP8_EMPTY;
}

static inline bool drive_is_locked(const Pdp8 *m, Pdp8Drive drive)
{
    return m->state.storage.drives[drive].locked;
}
