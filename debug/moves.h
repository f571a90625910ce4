/* The run, one instruction or interrupt at a time: forwards, or in a review of the past. */
#pragma once

#include "debug/debugger.h"

typedef struct {
    uint64_t time;                  /* at which it began */
    unsigned address, word, target; /* the PC before and after */
    bool interrupt;
    bool empty; /* the machine stopped before it could do anything */
    Pdp8Stop stop;
} Move;

/* About as long as this many instructions take. */
#define TIME_OF_MOVES(count) ((uint64_t)(count)*5 * PDP8_MICROSECOND / 2)

static inline uint64_t moves_now(const Debugger *d)
{
    return d->machine->state.time;
}

/* The moment `span` ago, or the start of history. */
uint64_t moves_ago(const Debugger *d, uint64_t span);

Move moves_make(Debugger *d);

/* Shows `visit` each move from the moment `from` to now, with the machine as the move left it. The machine
 * ends as it began. False if that was cancelled. */
typedef void MoveVisitor(Debugger *d, const Move *move, void *context);
bool moves_review(Debugger *d, uint64_t from, MoveVisitor *visit, void *context);

/* The last `count` moves, or as many as history has. */
GArray *moves_last(Debugger *d, unsigned count);
/* Takes back the last move, unless history has none. */
bool moves_undo(Debugger *d, Move *move);
