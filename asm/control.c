/* Directives that steer the assembly itself. */
#include "asm/assembler.h"
#include "asm/handlers.h"

void do_anop(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    as->pager.last_word.excused = true;
    finish_plain(as);
}

void do_ago(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    Statement *st = &as->statement;
    const char *dot = st->cursor;
    st->cursor += *dot != '\n';
    if (*dot != '.') {
        flag_error(as, 'Y', dot, "a sequence symbol, such as .NEXT, was expected");
        finish_showing(as, as->operand.value);
        return;
    }
    const char *end = after_name(st->cursor);
    st->sought = names_intern(&as->names, st->cursor, end - st->cursor);
    st->cursor = end + !ends_statement(*end);
    st->branch_file = st->line->file;
    st->branch_line = st->line->number;
    if (st->line == &as->macros.line)
        macro_branch(as);
    else
        finish_plain(as);
}

void do_aif(Assembler *as, const Operation *operation)
{
    const uint16_t condition = expression(as);
    if (!expression_is_known(as))
        finish_showing(as, condition);
    else if (condition)
        do_ago(as, operation);
    else
        finish_plain(as);
}

void do_end(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    as->listing.off = false;
    finish_plain(as);
    reader_end_file(as);
}

void do_monr(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    flags_sum_up(as);
    as->result.completed_passes = MAX(as->result.completed_passes, 1); /* the index is kept */
    flag_abandon(as, "MONR stops the assembly");
}

static const char *message(const Statement *st, int *length)
{
    const char *text = after_blanks(st->cursor);
    *length = (int)(st->line->text + st->line->length - text);
    return text;
}

void do_error(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    int length;
    const char *text = message(&as->statement, &length);
    flag_error(as, ' ', NULL, "%.*s", length, text);
    finish_plain(as);
}

void do_assert(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    Statement *st = &as->statement;
    const uint16_t holds = expression(as);
    int length = 0;
    const char *text = st->more ? message(st, &length) : "";
    if (!holds && as->pass > 1)
        flag_error(as, ' ', as->operand.start, "the assertion fails%s%.*s", length ? ": " : "", length, text);
    st->more = false;
    finish_showing(as, holds);
}

void do_note(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    int length;
    const char *text = message(&as->statement, &length);
    flag_note(as, "%.*s", length, text);
    finish_plain(as);
}
