/* The processor's registers, by name. */
#pragma once

#include "emu/machine.h"

typedef enum {
    REGISTER_PC,
    REGISTER_AC,
    REGISTER_L,
    REGISTER_MQ,
    REGISTER_IF,
    REGISTER_DF,
    REGISTER_SR,
    REGISTER_ION,
    REGISTERS
} Register;

const char *register_name(Register r);
Register register_named(const char *name); /* in either case; REGISTERS if there is none */
unsigned register_mask(Register r);
unsigned register_read(const Pdp8 *m, Register r);
void register_write(Pdp8 *m, Register r, unsigned value);
char *register_text(const Pdp8 *m, Register r); /* in octal, as wide as it is */
