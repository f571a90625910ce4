/* PAL8 with no monitor around it: what `pal8` and `os8 run` add to the assembler. */
#pragma once

#include "os8fs/file/date.h"
#include "pal8/pal8.h"

/* Of DEC's switches, those that bear on the words. */
#define PAL8_DIALECT_SWITCHES "BEFOW"

/* Assembles with the job's date set to this one. */
Pal8Assembly *pal8_assemble_on(Pal8Job job, Os8Date date);

/* Whether it is NAME or NAME=VALUE, as -D takes it. */
bool pal8_check_definition(const char *definition, GError **error);
/* As --dialect takes it: a name, switches or both, as in pal8/W. NULL is the default. */
bool pal8_choose_dialect(const char *text, Pal8Dialect *dialect, Pal8Switches *switches, GError **error);
