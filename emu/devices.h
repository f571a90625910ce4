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
