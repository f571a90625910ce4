#include "program/source/statement.h"

#include <string.h>

#include "base/ascii.h"
#include "program/disassembly.h"

/* PAL8 reads 80 characters of a line. */
enum { MOST_TEXT_WORDS = 28, WORDS_IN_A_ROW = 8, FEWEST_ZEROS = 3, MOST_NEGATIVE = -0377 };

static void put_address(const SourcePlan *plan, unsigned address, GString *text)
{
    if (plan->at[address].label[0])
        g_string_append(text, plan->at[address].label);
    else
        g_string_append_printf(text, "%o", address & WORD_MASK);
}

/* Instructions. */

static bool needs_link(unsigned address, unsigned target)
{
    if (address_field(address) != address_field(target))
        return false;
    return (target & PAGE_MASK) != 0 && (target & PAGE_MASK) != (address & PAGE_MASK);
}

static void put_literal(const SourcePlan *plan, unsigned address, const SourceStatement *statement)
{
    const unsigned word = plan->core->words[address];
    const SourceWord *literal = &plan->at[source_operand(plan, address)];
    const unsigned value = plan->core->words[source_operand(plan, address)];
    const bool is_on_page = word & CURRENT_PAGE_BIT;
    const bool indirect = word & INDIRECT_BIT;
    if (indirect && is_on_page && literal->is_pointer && needs_link(address, literal->target)) {
        put_address(plan, literal->target, statement->text);
        g_string_assign(statement->comment, "by a link");
        return;
    }

    const int number = word_as_signed(value);
    if (indirect)
        g_string_append(statement->text, "I ");
    g_string_append_c(statement->text, is_on_page ? '(' : '[');
    if (indirect && literal->is_pointer)
        put_address(plan, literal->target, statement->text);
    else if (!indirect && opcode_of(word) == OP_TAD && number < 0 && number >= MOST_NEGATIVE)
        g_string_append_printf(statement->text, "-%o", (unsigned)-number);
    else
        g_string_append_printf(statement->text, "%o", value);
    g_string_append_c(statement->text, is_on_page ? ')' : ']');
}

static void put_memory_reference(const SourcePlan *plan, unsigned address, const SourceStatement *statement)
{
    const unsigned word = plan->core->words[address];
    const unsigned operand = source_operand(plan, address);
    const bool can_be_named = source_can_name_operand(plan, address);
    GString *text = can_be_named ? statement->text : statement->comment;
    if (!can_be_named)
        g_string_printf(statement->text, "%04o", word);

    g_string_printf(text, "%s ", isa_mnemonic_of(SPELLING_DEC, word & OPCODE_MASK)->name[SPELLING_DEC]);
    if (can_be_named && plan->at[operand].role == SOURCE_LITERAL) {
        put_literal(plan, address, statement);
        return;
    }
    if (word & INDIRECT_BIT)
        g_string_append(text, "I ");
    if (plan->at[operand].label[0] || !source_is_short_jump(plan, address))
        put_address(plan, operand, text);
    else if (operand == address)
        g_string_append_c(text, '.');
    else
        g_string_append_printf(text, ".%+d", (int)operand - (int)address);
}

/* What PAL8 makes of mnemonics and octal numbers. The mnemonics are noted, as some must be defined. */
static unsigned assemble(const char *text, bool *mnemonics_used)
{
    g_auto(GStrv) parts = g_strsplit(text, " ", -1);
    unsigned word = 0;
    for (char **part = parts; *part; part++) {
        const IsaMnemonic *mnemonic = isa_mnemonic_named(SPELLING_DEC, *part);
        if (mnemonic) {
            mnemonics_used[mnemonic - isa_mnemonics] = true;
            word |= mnemonic->word;
        } else {
            word |= g_ascii_strtoull(*part, NULL, 8);
        }
    }
    return word;
}

/* The disassembler's names may stand for another word that does the same. They are then only a comment. */
static void put_iot_or_operate(const SourcePlan *plan, unsigned address, const SourceStatement *statement)
{
    const unsigned word = plan->core->words[address];
    g_autoptr(GString) text = g_string_new(NULL);
    const Disassembly line = {.code = plan->code, .address = address, .word = word, .text = text};
    if (opcode_of(word) == OP_IOT)
        disassembly_dec.put_iot(&line);
    else
        disassembly_dec.put_operate(&line);

    g_auto(GStrv) halves = g_strsplit(text->str, "/", 2);
    const char *names = g_strstrip(halves[0]);
    if (assemble(names, statement->mnemonics_used) != word) {
        g_string_printf(statement->text, "%04o", word);
        g_string_assign(statement->comment, names);
        return;
    }
    g_string_assign(statement->text, names);
    if (halves[1])
        g_string_assign(statement->comment, g_strstrip(halves[1]));
}

/* Data. */

/* How many words from here on could share a statement. */
static unsigned run_length(const SourcePlan *plan, unsigned first)
{
    unsigned end = first + 1;
    for (; end & OFFSET_MASK; end++) {
        const SourceWord *word = &plan->at[end];
        if (!plan->core->loaded[end] || word->role != plan->at[first].role || word->label[0])
            break;
    }
    return end - first;
}

static void append_sixbit(GString *text, unsigned word)
{
    if (word >> SIXBIT_BITS)
        g_string_append_c(text, sixbit_to_ascii(word >> SIXBIT_BITS));
    if (word & SIXBIT_MASK)
        g_string_append_c(text, sixbit_to_ascii(word & SIXBIT_MASK));
}

static void separate(GString *text)
{
    if (text->len > 0)
        g_string_append_c(text, ';');
}

/* TEXT always ends with a zero, so it serves only for a string that does. */
static unsigned put_sixbit(const uint16_t *words, unsigned length, const SourceStatement *statement)
{
    g_autoptr(GString) string = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(length, MOST_TEXT_WORDS); i++) {
        append_sixbit(string, words[i]);
        if ((words[i] & SIXBIT_MASK) == 0 && string->len > 0) {
            g_assert(!strchr(string->str, '"'));
            g_string_printf(statement->text, "TEXT \"%s\"", string->str);
            return i + 1;
        }
        if (words[i] == 0)
            break;
    }
    unsigned count = 0;
    while (count < MIN(length, WORDS_IN_A_ROW)) {
        const unsigned word = words[count];
        separate(statement->text);
        g_string_append_printf(statement->text, "%04o", word);
        append_sixbit(statement->comment, word);
        count++;
        if (word == 0)
            break;
    }
    return count;
}

/* PAL8's quoted characters have the parity bit. Text without it is given in the comment. */
static unsigned put_ascii(const uint16_t *words, unsigned length, const SourceStatement *statement)
{
    const unsigned count = MIN(length, WORDS_IN_A_ROW);
    for (unsigned i = 0; i < count; i++) {
        const char character = (char)(words[i] & ASCII_MASK);
        const bool is_marked = words[i] & ASCII_PARITY_BIT;
        separate(statement->text);
        if (is_marked && g_ascii_isgraph(character) && !strchr("\";/", character))
            g_string_append_printf(statement->text, "\"%c", character);
        else
            g_string_append_printf(statement->text, "%o", words[i]);
        if (g_ascii_isprint(character))
            g_string_append_c(statement->comment, character);
    }
    return count;
}

static unsigned put_data(const SourcePlan *plan, unsigned address, const SourceStatement *statement)
{
    const uint16_t *words = &plan->core->words[address];
    const unsigned length = run_length(plan, address);
    unsigned zeros = 0;
    while (zeros < length && words[zeros] == 0)
        zeros++;
    if (zeros >= FEWEST_ZEROS) {
        g_string_printf(statement->text, "ZBLOCK %o", zeros);
        return zeros;
    }
    if (plan->at[address].is_pointer)
        put_address(plan, plan->at[address].target, statement->text);
    else
        g_string_printf(statement->text, "%o", words[0]);
    return 1;
}

unsigned source_statement(const SourcePlan *plan, unsigned address, const SourceStatement *statement)
{
    const uint16_t *words = &plan->core->words[address];
    switch (plan->at[address].role) {
    case SOURCE_CODE:
        if (isa_refers_to_memory(words[0]))
            put_memory_reference(plan, address, statement);
        else
            put_iot_or_operate(plan, address, statement);
        return 1;
    case SOURCE_SIXBIT:
        return put_sixbit(words, run_length(plan, address), statement);
    case SOURCE_ASCII:
        return put_ascii(words, run_length(plan, address), statement);
    default:
        g_assert(plan->at[address].role == SOURCE_DATA);
        return put_data(plan, address, statement);
    }
}
