/* The Teletype's tape reader, which a booted machine has too. It is no device of OS/8's: only a program's own
 * IOTs reach it. */
#pragma once

#include <glib.h>

#include "emu/machine.h"

bool teletype_load_tape(Pdp8 *machine, const char *path, GError **error); /* NULL empties the reader */
