/* A trace is the path that the program took once from a busy address, through its jumps and into its
 * subroutines, as straight host code. Where the program might go another way, the trace has a side exit. */
#pragma once

#include "emu/accumulator.h"

/* A trace is found in the slot of its address. At a volatile word there is one for each value of the word. */
enum { VARIANT_SLOTS = 040000, SLOTS = PDP8_CORE_WORDS + VARIANT_SLOTS + WORD };

static inline unsigned trace_first_variant(unsigned address)
{
    return PDP8_CORE_WORDS + address * 2053 % VARIANT_SLOTS;
}

/* Beside the PC in what a trace returns. */
enum {
    RESULT_STEP = 1 << 16,
    RESULT_NO_FUEL = 1 << 17,
    RESULT_INHIBIT = 1 << 18, /* after a CIF, whose field follows */
    RESULT_BUFFER_SHIFT = 19,
};

enum { TRACE_LENGTH = 128, TRACE_CALLS = 8 };

typedef enum {
    EXIT_JUMP,
    EXIT_STEP,
    EXIT_BY_POINTER, /* to the word in X, of the field of `pc` */
    EXIT_BY_WORD,    /* to the variant for the word at `pc` */
} ExitKind;

/* What the translation knows between two instructions. */
typedef struct {
    Accumulator accumulator;
    int32_t fuel; /* used so far */
    bool inhibit;
    uint16_t buffer; /* the field that the next jump goes to */
} Progress;

typedef struct {
    size_t branch;
    ExitKind kind;
    uint16_t pc;
    Progress progress;
} Exit;

typedef struct {
    Pdp8 *m;
    const bool *heads;
    Code code;
    Progress now;
    bool spoiled;   /* a word that it counts on has changed, or has been found volatile */
    bool executive; /* it has made sure that the machine is not in user mode */
    unsigned length, exit_count, use_count, depth;
    uint16_t path[TRACE_LENGTH];
    uint16_t calls[TRACE_CALLS];
    Exit exits[3 * TRACE_LENGTH];
    uint16_t uses[3 * TRACE_LENGTH + 1]; /* the words whose marks it counts on */
} Trace;

/* Translates while it runs the machine along the path. False if nothing came of it. */
bool trace_record(Trace *t, Pdp8 *m, const bool *heads);
/* Makes the trace for a volatile word's own slot, which only chooses among its variants. */
void trace_dispatch(Trace *t, unsigned address);
/* Whether a trace can begin with this instruction. */
bool trace_can_run(const Pdp8 *m, unsigned address);
