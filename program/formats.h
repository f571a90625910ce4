/* A program as a file. In reading, the content shows the format. In writing, the name's extension chooses it:
 * .sv is a core image, .rim is a RIM tape, and anything else is a BIN tape. Errors name the file. */
#pragma once

#include "base/diagnostic.h"
#include "program/program.h"
#include "program/tape_parts.h"

typedef struct {
    unsigned part;        /* of a tape, from 1; 0 is every part */
    bool bad_tape;        /* a damaged tape loads all the same */
    bool far;             /* a C source is compiled in the far model */
    bool eae;             /* it may use the extended arithmetic element */
    bool keeps_variables; /* it is compiled for the debugger */
    char *const *defines; /* for a source: NAME or NAME=VALUE, up to a NULL; optional */
    const char *dialect;  /* for a PAL8 source, as --dialect takes it; optional */
} LoadOptions;

/* Whether the name has the extension of one of the formats, or ends as DEC's names for tapes do. */
bool program_format_is_known(const char *name);

Tape *program_parse_tape(const char *name, GBytes *content);

/* Reads a tape or a core image. `options` may be NULL. So may `remarks`, to which it adds warnings. */
Program *program_decode(const char *name, GBytes *content, const LoadOptions *options, Diagnostics *remarks,
                        GError **error);
GBytes *program_encode(Program *program, const char *name, GError **error);
