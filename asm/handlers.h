/* The functions that the table of operations points to. */
#pragma once

#include "asm/operations.h"

typedef void Handler(Assembler *as, const Operation *operation);

/* references.c */
Handler do_reference, do_far_reference, do_far_isz, do_far_jump, do_ret;

/* instructions.c */
Handler do_fixed, do_operate, do_iot, do_change_field, do_ldi, do_sub;

/* data.c */
Handler do_word, do_dc, do_byte, do_text, do_as, do_punch;

/* layout.c */
Handler do_org, do_align, do_field, do_afield, do_lfield, do_load, do_isec, do_dsec, do_gap, do_free, do_room,
    do_erm;

/* definitions.c */
Handler do_equ, do_set, do_qut, do_mscan, do_part, do_radix, do_link;

/* control.c */
Handler do_anop, do_ago, do_aif, do_end, do_monr, do_error, do_note, do_assert;

/* presentation.c */
Handler do_list, do_listc, do_listm, do_cref, do_eject, do_page, do_file, do_title;

/* linker.c, blocks.c, page_zero.c, strings.c */
Handler do_require, do_library, do_module, do_modules, do_entry, do_block, do_endblock, do_zero, do_index,
    do_items;

/* ISZX's six words, its link, and the instruction that it may skip with a link of its own. */
enum { FAR_ISZ_ROOM = 9 };

/* Gives the statement's label a meaning. Returns the symbol if it is new. */
Symbol *define_as(Assembler *as, AsmSymbolKind kind, unsigned field, uint16_t value);

/* Adds the expressions that follow commas to the `count` instructions, and finishes the statement. */
void finish_list(Assembler *as, const uint16_t *instructions, size_t count);
