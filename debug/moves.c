#include "debug/moves.h"

uint64_t moves_ago(const Debugger *d, uint64_t span)
{
    return moves_now(d) - MIN(span, moves_now(d) - history_start(d->history));
}

Move moves_make(Debugger *d)
{
    const Pdp8State *state = &d->machine->state;
    const uint64_t instructions = state->instructions;
    Move move = {.time = state->time, .address = pdp8_pc(d->machine)};
    move.word = state->core[move.address];
    move.stop = history_run(d->history, move.time + 1);
    move.target = pdp8_pc(d->machine);
    move.empty = state->time == move.time;
    move.interrupt = !move.empty && state->instructions == instructions;
    return move;
}

bool moves_review(Debugger *d, uint64_t from, MoveVisitor *visit, void *context)
{
    const uint64_t end = moves_now(d);
    Snapshot *present = history_leave(d->history);
    bool whole = history_seek(d->history, from);
    while (whole && moves_now(d) < end) {
        const Move move = moves_make(d);
        if (!move.empty)
            visit(d, &move, context);
        whole = move.stop != PDP8_CANCELLED;
    }
    history_return(d->history, present);
    return whole;
}

static void keep(Debugger *d G_GNUC_UNUSED, const Move *move, void *moves)
{
    g_array_append_vals(moves, move, 1);
}

GArray *moves_last(Debugger *d, unsigned count)
{
    GArray *moves = g_array_new(false, false, sizeof(Move));
    for (uint64_t span = 2 * TIME_OF_MOVES(count + 8);; span *= 2) {
        const uint64_t from = moves_ago(d, span);
        if (moves_review(d, from, keep, moves) && (moves->len >= count || from == history_start(d->history)))
            break;
        g_array_set_size(moves, 0);
    }
    return moves->len > count ? g_array_remove_range(moves, 0, moves->len - count) : moves;
}

bool moves_undo(Debugger *d, Move *move)
{
    g_autoptr(GArray) moves = moves_last(d, 1);
    if (!moves->len)
        return false;
    *move = g_array_index(moves, Move, 0);
    history_seek(d->history, move->time);
    return true;
}
