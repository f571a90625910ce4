#include "asm/offsets.h"

#include "asm/assembler.h"
#include "asm/plain.h"

enum { FARTHEST_OFFSET = 077 };

static void hold_if_ahead(Assembler *as)
{
    Operand *operand = &as->operand;
    const uint16_t location = as->pager.location;
    if (as->statement.undefined || as->statement.forward)
        return;
    if (operand->base < PAGE_SIZE_WORDS && as->pools.zero[operand->field].taken[operand->base] == BY_REQUEST)
        return;
    if (same_page(operand->value, location) && operand->value >= location) {
        operand->ahead = true;
        pool_hold_for(as, operand->value);
    }
}

/* The nearest page in that direction that is not in a gap, or -1 or 010000. */
static int neighbour(const Assembler *as, int page, int step)
{
    do
        page += step;
    while (page >= 0 && page <= WORD_MASK && pager_page_end(as, as->operand.field, page)->gap);
    return page;
}

/* Whether code that leaves this page goes on elsewhere than at the next address. */
static bool is_cut_short(const PageEnd *end, int page)
{
    return end->escapes || end->after < page + LAST_OFFSET;
}

static void move(Assembler *as, const PageEnd *end, int distance)
{
    as->operand.value = (as->operand.value + distance) & WORD_MASK;
    if ((end->after & OFFSET_MASK) == LAST_OFFSET) /* with no literals on the page, the original fails to */
        plain_correction(as);
    flag_status(as, distance > 0 ? '+' : '-');
}

static void adjust_backward(Assembler *as, int page)
{
    const int before = neighbour(as, page, -PAGE_SIZE_WORDS);
    if (before < 0)
        return;
    const PageEnd *end = pager_page_end(as, as->operand.field, before);
    if (is_cut_short(end, before))
        move(as, end, end->after - 1 - page);
}

static void adjust_forward(Assembler *as, int page, bool jumps)
{
    const PageEnd *end = pager_page_end(as, as->operand.field, page);
    const int escape = end->after - 1;
    if (end->gap || !is_cut_short(end, page) || as->operand.value < escape)
        return;
    if (jumps && as->operand.value == escape && end->after == page + LAST_OFFSET)
        return; /* the escape does as well, and there is no room for a link */
    move(as, end, neighbour(as, page, PAGE_SIZE_WORDS) - escape);
}

void offset_adjust(Assembler *as, bool jumps)
{
    Operand *operand = &as->operand;
    if (as->pager.data_section || !operand->addressed || operand->literal)
        return;
    const int offset = signed_word(operand->value - operand->base);
    if (ABS(offset) > FARTHEST_OFFSET) {
        flag_error(as, 'I', operand->start, "an offset of %d words; paging can follow up to %d", offset,
                   FARTHEST_OFFSET);
        operand->value = 0;
        as->statement.undefined = true;
        return;
    }
    if (offset == 0 && operand->base_is_location)
        operand->value = as->pager.location; /* the statement may just have been pushed to a new page */
    hold_if_ahead(as);

    const int page = operand->base & PAGE_MASK;
    if (offset != 0 && operand->value < page)
        adjust_backward(as, page);
    else if (offset != 0)
        adjust_forward(as, page, jumps);
}
