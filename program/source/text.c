/* Finding text among the data. Any word is two six-bit characters, so text is known by its letters. */
#include "program/source/plan.h"

#include <string.h>

#include "base/ascii.h"

enum { SHORTEST_SIXBIT = 6, SHORTEST_UNENDED_SIXBIT = 8, SHORTEST_ASCII = 4 };
enum { SIXBIT_PERCENT_COMMON = 65, ASCII_PERCENT_COMMON = 50 };

typedef struct {
    unsigned characters;
    unsigned common; /* blanks, and the letters that make up most of English */
    unsigned vowels;
} Tally;

static void count(Tally *tally, char character)
{
    g_assert(character != '\0');
    tally->characters++;
    if (strchr(" ETAOINSRLDCUMP", g_ascii_toupper(character)))
        tally->common++;
    if (strchr("AEIOU", g_ascii_toupper(character)))
        tally->vowels++;
}

static bool reads_as_text(const Tally *tally, unsigned shortest, unsigned percent_common)
{
    if (tally->characters < shortest || tally->vowels == 0)
        return false;
    return tally->common * 100 >= tally->characters * percent_common;
}

static bool may_be_text(const SourcePlan *plan, unsigned address)
{
    if (address >= CORE_WORDS || !plan->core->loaded[address] || plan->code->at[address].entry)
        return false;
    return plan->at[address].role == SOURCE_DATA && !plan->at[address].is_operand;
}

static bool is_usual_sixbit(unsigned half)
{
    const char character = sixbit_to_ascii(half);
    return g_ascii_isalnum(character) || strchr(" .,:?!-'()/=*#", character);
}

static bool is_letter_or_blank(unsigned half)
{
    return half == ' ' || g_ascii_isalpha(sixbit_to_ascii(half));
}

/* Each of these gives the number of words of text that begin at `first`. */

static unsigned sixbit_length(const SourcePlan *plan, unsigned first)
{
    const uint16_t *words = &plan->core->words[first];
    if (!is_letter_or_blank(words[0] >> SIXBIT_BITS) || !is_letter_or_blank(words[0] & SIXBIT_MASK))
        return 0;
    Tally tally = {0};
    unsigned shortest = SHORTEST_UNENDED_SIXBIT;
    unsigned length = 0;
    while (may_be_text(plan, first + length)) {
        const unsigned high = words[length] >> SIXBIT_BITS;
        const unsigned low = words[length] & SIXBIT_MASK;
        const bool is_end = low == 0 && (high == 0 || is_usual_sixbit(high));
        if (!is_end && !(is_usual_sixbit(high) && is_usual_sixbit(low)))
            break;
        length++;
        if (high != 0)
            count(&tally, sixbit_to_ascii(high));
        if (is_end) {
            shortest = SHORTEST_SIXBIT;
            break;
        }
        count(&tally, sixbit_to_ascii(low));
        if (tally.characters == SHORTEST_SIXBIT && tally.common < SHORTEST_SIXBIT / 2)
            return 0;
    }
    return reads_as_text(&tally, shortest, SIXBIT_PERCENT_COMMON) ? length : 0;
}

static unsigned ascii_length(const SourcePlan *plan, unsigned first)
{
    const unsigned mark = plan->core->words[first] & ASCII_PARITY_BIT;
    Tally tally = {0};
    unsigned length = 0;
    for (; may_be_text(plan, first + length); length++) {
        const unsigned word = plan->core->words[first + length];
        const char character = (char)(word & ASCII_MASK);
        if ((word & ~ASCII_MASK) != mark)
            break;
        if (g_ascii_isprint(character))
            count(&tally, character);
        else if (character != '\r' && character != '\n')
            break;
    }
    return reads_as_text(&tally, SHORTEST_ASCII, ASCII_PERCENT_COMMON) ? length : 0;
}

static void mark_runs(SourcePlan *plan, SourceRole role, unsigned (*length_at)(const SourcePlan *, unsigned))
{
    for (unsigned first = 0; first < CORE_WORDS; first++) {
        const unsigned length = length_at(plan, first);
        for (unsigned i = 0; i < length; i++)
            plan->at[first + i].role = role;
    }
}

void source_find_text(SourcePlan *plan)
{
    mark_runs(plan, SOURCE_ASCII, ascii_length);
    mark_runs(plan, SOURCE_SIXBIT, sixbit_length);
}
