#include "asm/offsets.h"

#include "asm/assembler.h"
#include "asm/plain.h"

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

/* How far the operand must move for the end of `page`, which lies between it and its base. */
static int step_back(const Assembler *as, int page, int next, bool is_first)
{
    const PageEnd *end = pager_page_end(as, as->operand.field, page);
    return (is_first ? is_cut_short(end, page) : end->escapes) ? end->after - 1 - next : 0;
}

static int step_on(const Assembler *as, int page, int target, bool is_first, bool jumps)
{
    const PageEnd *end = pager_page_end(as, as->operand.field, page);
    const int escape = end->after - 1;
    if (end->gap || !(is_first ? is_cut_short(end, page) : end->escapes) || target < escape)
        return 0;
    if (jumps && target == escape && (!is_first || end->after == page + LAST_OFFSET))
        return 0; /* the escape does as well, and there may be no room for a link */
    return neighbour(as, page, PAGE_SIZE_WORDS) - escape;
}

/* The original follows one page end, and that only if the page has literals. */
static void move(Assembler *as, int first_page, int first, int further)
{
    if (first + further == 0)
        return;
    const PageEnd *end = pager_page_end(as, as->operand.field, first_page);
    as->operand.value = (as->operand.value + first + further) & WORD_MASK;
    if (further || (end->after & OFFSET_MASK) == LAST_OFFSET)
        plain_correction(as);
    flag_status(as, first + further > 0 ? '+' : '-');
}

static void adjust_backward(Assembler *as, int page)
{
    const int before = neighbour(as, page, -PAGE_SIZE_WORDS);
    if (before < 0)
        return;
    const int first = step_back(as, before, page, true), target = as->operand.value + first;
    int further = 0;
    for (int next = before; target + further < next && (page = neighbour(as, next, -PAGE_SIZE_WORDS)) >= 0;
         next = page)
        further += step_back(as, page, next, false);
    move(as, before, first, further);
}

static void adjust_forward(Assembler *as, int page, bool jumps)
{
    const int first = step_on(as, page, as->operand.value, true, jumps), target = as->operand.value + first;
    int further = 0;
    for (int next = page; (next = neighbour(as, next, PAGE_SIZE_WORDS)) <= MIN(target + further, WORD_MASK);)
        further += step_on(as, next, target + further, false, jumps);
    move(as, page, first, further);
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
