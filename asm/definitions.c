/* Directives that give names their meanings. */
#include "asm/assembler.h"
#include "asm/handlers.h"
#include "asm/offsets.h"
#include "asm/plain.h"

enum { CARRIAGE_RETURN = 0215, LINE_FEED = 0212 };

static bool may_become(const Meaning *is, AsmSymbolKind kind, unsigned field, uint16_t value)
{
    if (kind == ASM_VARIABLE)
        return is->kind == ASM_VARIABLE;
    return is->kind != ASM_MACRO && is->field == field && is->value == value;
}

Symbol *define_as(Assembler *as, AsmSymbolKind kind, unsigned field, uint16_t value)
{
    const Statement *st = &as->statement;
    if (!st->label_waits) {
        flag_error(as, 'S', NULL, "%s needs a label, in column 1", st->line->operation->name);
        return NULL;
    }
    const Label label = statement_take_label(as);
    Symbol *symbol = symbol_of_label(as, label);
    if (!symbol)
        return NULL;
    if (!symbol_consult(as, symbol, st->line->text)) {
        symbol_define(as, symbol, kind, value);
        symbol->is.field = field;
        symbol->is.global = label.dollar;
        return symbol;
    }
    if (symbol->is.kind != ASM_MACRO)
        symbol_reach(as, symbol);
    plain_label(as, symbol);
    if (!may_become(&symbol->is, kind, field, value)) {
        flag_redefinition(as, 'R', st->line->text, symbol);
        return NULL;
    }
    symbol->is.value = value;
    return kind == ASM_VARIABLE ? symbol : NULL;
}

/* `*`, `*+n`, and another name for either. */
static Mark mark_of(const Assembler *as, uint16_t value)
{
    const Operand *operand = &as->operand;
    const unsigned ahead = value - operand->base;
    if (!operand->base_is_location)
        return operand->latest && operand->named && !operand->compound ? operand->latest->is.mark : (Mark){0};
    const bool adds = g_str_has_prefix(operand->start, "*+") && ahead <= FARTHEST_OFFSET;
    return !operand->compound || adds ? pager_mark(as, ahead) : (Mark){0};
}

static void define_by_value(Assembler *as, AsmSymbolKind kind)
{
    const uint16_t value = expression(as);
    Symbol *symbol = expression_is_known(as) ? define_as(as, kind, 0, value) : NULL;
    if (symbol)
        symbol->is.mark = mark_of(as, value);
    finish_showing(as, value);
}

void do_equ(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    define_by_value(as, ASM_CONSTANT);
}

void do_set(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    define_by_value(as, ASM_VARIABLE);
}

void do_qut(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    const uint16_t field = expression_of(as, 3);
    as->statement.value_field = field;
    expression(as);
    if (expression_is_known(as)) {
        offset_adjust(as, false);
        if (expression_is_known(as))
            define_as(as, ASM_ADDRESS, field, as->operand.value);
    }
    finish_showing(as, as->operand.value);
}

/* The text is the rest of the line, with the line's end as OS/8 has it. */
static uint16_t scanned(const Statement *st, uint16_t index)
{
    const size_t length = st->line->text + st->line->length - st->cursor;
    if (index < length)
        return (uint8_t)st->cursor[index] | 0200;
    return index == length + 1 ? LINE_FEED : CARRIAGE_RETURN;
}

void do_mscan(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    const uint16_t index = expression(as);
    if (expression_is_known(as)) {
        const unsigned errors = as->flags.errors;
        const uint16_t character = scanned(&as->statement, index);
        define_as(as, ASM_VARIABLE, 0, character);
        if (as->flags.errors == errors) {
            as->operand.value = character;
            as->statement.more = false;
        }
    }
    finish_showing(as, as->operand.value);
}

void do_part(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    symbols_partition(as);
    finish_plain(as);
}

void do_radix(Assembler *as, const Operation *operation G_GNUC_UNUSED)
{
    const uint16_t radix = expression_of(as, 6);
    if (radix > 10) {
        flag_error(as, 'N', as->operand.start, "the radix can be 10 at most; X'..' is hexadecimal");
        finish_plain(as);
    } else {
        finish_showing(as, as->radix = radix);
    }
}

/* What is unlinked stays so into the next pass. */
void do_link(Assembler *as, const Operation *operation)
{
    const char *start = as->statement.cursor;
    Symbol *name = names_intern(&as->names, start, after_field(start) - start);
    if (!name->operation) {
        flag_error(as, 'O', start, "%s needs the name of a built-in operation", operation->name);
    } else if (name->is.unlinked == operation->value) {
        name->is.unlinked = !name->is.unlinked;
        as->symbols.unlinked ^= name->hash;
    }
    finish_plain(as);
}
