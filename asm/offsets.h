/* `LABEL+3` means three words of code further on, however many words of escape and pool lie between. */
#pragma once

#include "asm/reader.h"

enum { FARTHEST_OFFSET = 077 };

/* Moves the latest operand across a page's end, if its offset takes it there. */
void offset_adjust(Assembler *as, bool jumps);
