/* What the compiler is asked to compile. */
#pragma once

#include "base/source.h"

/* The compiler's output begins with this line, by which it can be recognised. */
#define CC_FIRST_LINE "* Compiled from C by os8 cc."

typedef struct {
    const Source *const *sources; /* one whose name ends in .pg is assembly code */
    size_t source_count;
    char *const *defines; /* NAME or NAME=VALUE, up to a NULL; optional */
    bool far;             /* use the far memory model even if the small one would do */
    bool eae;             /* the machine has the extended arithmetic element */
    bool keeps_variables; /* for the debugger: leave every variable in memory, and each statement by itself */
    bool may_lack_main;   /* if it does, the sources are only checked, and there is no program */
    bool preprocess_only; /* the result's text is then C, and there is no program */
    bool quiet;           /* no warnings */
    bool warnings_are_errors;
    SourceFinder finder; /* it must have the built-in library, which holds the C library too */
} CcJob;
