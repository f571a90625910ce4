/* The loop in which a handler moves a buffer between core and a device that has no data break, such as
 *
 *     LOOP, TAD I P;  STR;  JMP .-1;  XDR;  DCA I P;  ISZ P;  ISZ COUNT;  JMP LOOP
 *
 * Its course does not depend on the data, so a device can run many turns of it at once. A turn begins and
 * ends just after the IOT that moves a word. */
#pragma once

#include "emu/cpu/cpu.h"

enum { COPY_MOST_COUNTERS = 4 };

typedef struct {
    unsigned turns;              /* that may be run now */
    unsigned time, instructions; /* of each */
    unsigned waiting_time;       /* within that */
    uint64_t probe_time;         /* when the next probe is due, after the turns */
    bool loads, stores;          /* each turn stores the AC, or else clears it, and then may load it */
    unsigned source, sink;       /* the addresses of the first turn's words */
    unsigned counter_count;
    unsigned counters[COPY_MOST_COUNTERS]; /* the words that go up by one in each turn */
} Pdp8CopyLoop;

/* What the device does. */
typedef struct {
    unsigned poll;      /* the IOT that skips when it is ready for a word */
    unsigned word_time; /* from one word until it is ready for the next */
    unsigned most_words;
    unsigned event; /* that makes it ready */
} Pdp8CopyTerms;

/* Whether the IOT that has just moved a word is in such a loop, and some turns of that may be run. */
bool copy_loop_find(const Pdp8 *m, Pdp8CopyTerms terms, Pdp8CopyLoop *loop);

/* Gives the AC as it will be at the IOT that ends each turn. */
void copy_loop_begin(const Pdp8 *m, const Pdp8CopyLoop *loop, uint16_t *words);

/* Runs the turns, given the AC as each of those IOTs has left it. */
void copy_loop_finish(Pdp8 *m, const Pdp8CopyLoop *loop, const uint16_t *words);
