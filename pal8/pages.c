#include "pal8/pages.h"

#include "pal8/tape.h"

enum { LOWEST_LITERAL = 0100, LOWEST_ZERO_LITERAL = 020 };
enum { WORD_LIMIT = 2000000 }; /* of an assembly: a short source can ask for any number with ZBLOCK */

/* A full page. */

static void report_full_page(Pal8Assembler *as, unsigned page, Pal8Place place)
{
    Pal8Pools *pools = &as->pools;
    const Pal8Error code = page == 0 ? PAL8_ZE : PAL8_PE;
    if (as->pass == 1)
        return;
    if (pools->full) {
        pal8_flag(as, code);
        return;
    }
    pools->full = pal8_error(as, code, place, "the page at %05o is full",
                             address_in_field(as->field, page * PAGE_WORDS));
    if (page != 0 && pools->is_overlay && !as->job->switches.forget_literals)
        pal8_note(as, pools->full, (Pal8Place){0},
                  "the page was used before, and that still counts; a program with overlays needs the "
                  "switch /W, as in --dialect pal8/W");
    pools->full_page = page;
    pools->full_code_end = pools->code_end[page];
}

/* Once the page has been left, it is known how much was meant for it. */
static void explain_full_page(Pal8Assembler *as)
{
    Pal8Pools *pools = &as->pools;
    Diagnostic *diagnostic = g_steal_pointer(&pools->full);
    if (!diagnostic)
        return;
    bool seen[FIELD_WORDS] = {0};
    unsigned literals = 0;
    unsigned links = 0;
    FOR_EACH (Pal8Literal, literal, pools->wanted) {
        if (literal->page != pools->full_page || seen[literal->value])
            continue;
        seen[literal->value] = true;
        links += literal->is_link;
        literals += !literal->is_link;
        if (literals + links <= PAGE_WORDS)
            pal8_note(as, diagnostic, literal->place, "%s %04o takes a word",
                      literal->is_link ? "the link to" : "the literal", literal->value);
    }
    const unsigned floor = pools->full_page == 0 ? LOWEST_ZERO_LITERAL : LOWEST_LITERAL;
    const int excess = MAX(1, (int)(MAX(pools->full_code_end, floor) + literals + links) - PAGE_WORDS);
    g_autofree char *start = diagnostic->message;
    diagnostic->message = g_strdup_printf("%s, by %d word%s: it needs %u for code, %u for literals and %u "
                                          "for links, and has %u, of which %u can be "
                                          "literals and links",
                                          start, excess, excess == 1 ? "" : "s", pools->full_code_end,
                                          literals, links, PAGE_WORDS, PAGE_WORDS - floor);
}

/* Code. */

static Pal8ListMarks relocation_mark(const Pal8Assembler *as)
{
    return as->offset != 0 ? PAL8_RELOCATED : PAL8_PLAIN;
}

void pal8_emit(Pal8Assembler *as, unsigned word, ProgramWordKind kind, Pal8WordListing listing)
{
    Pal8Pools *pools = &as->pools;
    const unsigned page = pal8_current_page(as);
    const unsigned end = (as->location & OFFSET_MASK) + 1;
    if (end > pools->lowest[page]) {
        pools->lowest[page] = end;
        report_full_page(as, page, pal8_since(as, as->statement));
    }
    pools->code_end[page] = MAX(pools->code_end[page], end);
    if (pools->full && page >= pools->full_page && (pools->full_page > 0 || page == 0))
        pools->full_code_end = MAX(pools->full_code_end, (page - pools->full_page) * PAGE_WORDS + end);

    if (as->pass == 2) {
        const Pal8Place place = pal8_since(as, as->statement);
        if (as->wrapped)
            pal8_warn(as, place, "the code runs past 7777, and goes on at 0000 of the same field");
        pal8_punch_word(as, word, kind, place);
    }
    if (as->listing.wanted && listing != PAL8_UNLISTED) {
        const Pal8ListMarks link_mark = listing == PAL8_LISTED_AS_LINKED ? PAL8_LINKED : PAL8_PLAIN;
        pal8_list_word(&as->listing, address_in_field(as->field, as->location), word,
                       relocation_mark(as) | link_mark);
    }
    as->words_in_line++;
    as->words_in_pass++;
    if (as->words_in_pass > WORD_LIMIT)
        pal8_error(as, PAL8_BE, pal8_since(as, as->statement), "the program has more than %d words",
                   WORD_LIMIT);
    as->location = (as->location + 1) & WORD_MASK;
    as->wrapped = as->location == 0;
    if (end == PAGE_WORDS)
        pal8_enter_page(as);
}

/* Pools. */

/* DEC's PAL8 remembers the values only of page zero and of this visit to the current page. */
static Pal8Literal *pool_of(const Pal8Assembler *as, unsigned page)
{
    const size_t index = pal8_is_palbart(as) ? page : MIN(page, 1);
    return as->pools.literals + index * PAGE_WORDS;
}

unsigned pal8_pool_address(Pal8Assembler *as, Pal8Literal literal)
{
    Pal8Pools *pools = &as->pools;
    const unsigned page = literal.page;
    Pal8Literal *pool = pool_of(as, page);
    const unsigned end = page == 0 || pal8_is_palbart(as) ? PAGE_WORDS : pools->punched;
    for (unsigned offset = pools->lowest[page]; offset < end; offset++)
        if (pool[offset].value == literal.value)
            return page * PAGE_WORDS + offset;

    if (as->pass == 2 && as->job->diagnostics)
        g_array_append_val(pools->wanted, literal);
    const unsigned offset = pools->lowest[page] - 1;
    if (offset < pools->code_end[page] || offset < (page == 0 ? LOWEST_ZERO_LITERAL : LOWEST_LITERAL))
        report_full_page(as, page, literal.place);
    else
        pools->lowest[page] = offset;
    pool[offset] = literal;
    return page * PAGE_WORDS + offset;
}

static void punch_pool(Pal8Assembler *as, unsigned page, unsigned end)
{
    const Pal8Literal *pool = pool_of(as, page);
    pal8_punch_origin(as, page * PAGE_WORDS + as->pools.lowest[page]);
    for (unsigned offset = as->pools.lowest[page]; offset < end; offset++) {
        const Pal8Literal *literal = &pool[offset];
        if (as->pass == 2)
            pal8_punch_word(as, literal->value, literal->is_link ? PROGRAM_LINK : PROGRAM_LITERAL,
                            literal->place);
        pal8_list_word(&as->listing, address_in_field(as->field, as->location), literal->value,
                       relocation_mark(as) | PAL8_WITHOUT_SOURCE);
        as->location = (as->location + 1) & WORD_MASK;
    }
}

void pal8_punch_current_pool(Pal8Assembler *as)
{
    Pal8Pools *pools = &as->pools;
    const unsigned page = pal8_current_page(as);
    if (pools->full_page != 0)
        explain_full_page(as);
    if (page == 0)
        return;
    if (pools->lowest[page] < pools->punched) {
        as->tape.omit_origin = false;
        punch_pool(as, page, pools->punched);
        if (as->job->switches.forget_literals)
            pools->lowest[page] = pools->punched;
    }
    if (as->job->switches.forget_literals)
        pools->code_end[page] = 0;
}

void pal8_punch_zero_pool(Pal8Assembler *as)
{
    explain_full_page(as);
    if (as->pools.lowest[0] == PAGE_WORDS)
        return;
    const unsigned offset = as->offset;
    as->offset = 0; /* they are addressed where they are, whatever RELOC is in force */
    punch_pool(as, 0, PAGE_WORDS);
    as->offset = offset;
}

void pal8_enter_page(Pal8Assembler *as)
{
    const unsigned page = pal8_current_page(as);
    as->pools.punched = as->pools.lowest[page];
    as->pools.is_overlay = (as->location & OFFSET_MASK) < as->pools.code_end[page];
}

void pal8_forget_pools(Pal8Assembler *as)
{
    memset(as->pools.lowest, PAGE_WORDS, sizeof as->pools.lowest);
    memset(as->pools.code_end, 0, sizeof as->pools.code_end);
    g_array_set_size(as->pools.wanted, 0);
    pal8_enter_page(as);
}
