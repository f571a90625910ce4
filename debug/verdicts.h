/* What a condition has come to before. Evaluating one takes as long as thousands of instructions, but its
 * result follows from the few words and registers that it reads, and those come round again. */
#pragma once

#include <glib.h>

#include "debug/registers.h"

/* An input is an address, the whole PC, or this plus a Register. */
enum { INPUT_PC = PDP8_CORE_WORDS, INPUT_REGISTER };

typedef struct Verdicts Verdicts;

Verdicts *verdicts_new(void);
void verdicts_free(Verdicts *v);

unsigned verdicts_read(const Pdp8 *m, unsigned input);
/* False if the machine has not been seen like this. */
bool verdicts_recall(const Verdicts *v, const Pdp8 *m, bool *verdict);
/* `inputs` are those that an evaluation has just read, in order. */
void verdicts_keep(Verdicts *v, const Pdp8 *m, const GArray *inputs, bool verdict);
