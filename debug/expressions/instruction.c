#include "debug/expressions/instruction.h"

#include <string.h>

#include "debug/error.h"
#include "debug/expressions/expression.h"
#include "debug/expressions/places.h"
#include "debug/expressions/strings.h"

#define BLANKS " \t"

/* Takes the first word from the text, and gives it in capitals. */
static char *take_word(const char **text)
{
    const size_t length = strcspn(*text, BLANKS);
    char *word = g_ascii_strup(*text, (gssize)length);
    *text += length;
    *text += strspn(*text, BLANKS);
    return word;
}

static const IsaMnemonic *find_mnemonic(const char *name)
{
    const IsaMnemonic *mnemonic = isa_mnemonic_named(SPELLING_DEC, name);
    return mnemonic ? mnemonic : isa_mnemonic_named(SPELLING_PAGE8, name);
}

static bool is_page8_iot(const char *name)
{
    return g_str_equal(name, "IOT") || g_str_equal(name, "IOS");
}

bool expr_is_instruction(const ExprScope *scope, const char *text)
{
    const char *rest = text;
    g_autofree char *name = take_word(&rest);
    if (!find_mnemonic(name) && !is_page8_iot(name))
        return false;
    const bool is_shadowed = code_is_compiled(scope->debuggee->code) ||
                             g_hash_table_contains(scope->debuggee->code->symbols, name);
    ExprValue value;
    return !is_shadowed || !expr_evaluate(scope, text, &value, NULL);
}

static bool evaluate_number(const ExprScope *scope, const char *text, unsigned most, unsigned *number,
                            GError **error)
{
    ExprValue value;
    if (!expr_evaluate_page8(scope, text, &value, error) || !expr_check_place(&value, error))
        return false;
    if ((uint64_t)value.number > most)
        return debug_fail(error, "'%s' may be at most 0%o here", text, most);
    *number = value.number;
    return true;
}

/* PAL8's may lack its closing bracket, and whoever writes one may mean its number to be octal. */
static bool parse_literal(const ExprScope *scope, const char *text, unsigned *word, GError **error)
{
    const bool is_dec = *text != '=';
    g_autofree char *inside = g_strndup(text + 1, is_dec ? expr_span_to(text + 1, ")]") : strlen(text + 1));
    ExprValue value;
    if (!expr_evaluate_page8(scope, inside, &value, error) || !expr_check_word(&value, error))
        return false;
    if (is_dec && !expr_check_radix(&value, "a literal", error))
        return false;
    *word = value.number & WORD_MASK;
    return true;
}

static bool parse_operand(const ExprScope *scope, const char *text, unsigned location,
                          ExprInstruction *instruction, GError **error)
{
    if (g_ascii_toupper(text[0]) == 'I' && g_ascii_isspace(text[1])) {
        instruction->word |= INDIRECT_BIT;
        text += 1 + strspn(text + 1, BLANKS);
    }
    instruction->has_operand = true;
    const bool is_dec = scope->debuggee->code->spelling == SPELLING_DEC;
    instruction->is_literal = *text == '=' || *text == '[' || (*text == '(' && is_dec);
    if (instruction->is_literal)
        return parse_literal(scope, text, &instruction->operand, error);
    const bool is_relative = *text == '.' || *text == '*';
    g_autofree char *absolute = is_relative ? g_strdup_printf("%05o%s", location, text + 1) : g_strdup(text);
    return expr_address(scope, absolute, &instruction->operand, NULL, error);
}

/* PAGE8 gives the field's number, and PAL8 ten times that, in octal. */
static bool parse_field(const ExprScope *scope, const char *text, unsigned *word, GError **error)
{
    unsigned field = 0;
    if (text[0] >= '1' && text[0] <= '7' && g_str_equal(text + 1, "0"))
        field = text[0] - '0';
    else if (*text && !evaluate_number(scope, text, IOT_NEW_FIELD, &field, error))
        return false;
    if (field >= FIELD_COUNT && field % FIELD_COUNT != 0)
        return debug_fail(error, "'%s' is not a field", text);
    *word = isa_with_field(*word, field < FIELD_COUNT ? field : isa_new_field(field));
    return true;
}

static bool parse_iot(const ExprScope *scope, const char *text, unsigned *word, GError **error)
{
    enum { LAST_FUNCTION = 7 };
    g_autoptr(GPtrArray) items = expr_split_list(text);
    if (items->len != 2)
        return debug_fail(error, "an IOT takes a device and a function, as in IOT 4,6");
    unsigned device = 0;
    unsigned function = 0;
    if (!evaluate_number(scope, items->pdata[0], DEVICE_CODES - 1, &device, error) ||
        !evaluate_number(scope, items->pdata[1], LAST_FUNCTION, &function, error))
        return false;
    *word = isa_iot(device, function);
    return true;
}

/* Whether one word can do what both do. */
static bool can_join(unsigned one, unsigned other)
{
    if (opcode_of(one) == OP_IOT && opcode_of(other) == OP_IOT)
        return isa_iot_device(one) == isa_iot_device(other);
    if (opcode_of(one) != OP_OPR || opcode_of(other) != OP_OPR)
        return false;
    if (one == ISA_CLA || other == ISA_CLA)
        return true;
    if (isa_operate_group(one) != isa_operate_group(other))
        return false;
    if (isa_operate_group(one) == 1)
        return !(one & OPR_ROTATION) || !(other & OPR_ROTATION);
    return !isa_may_skip(one) || !isa_may_skip(other) || !((one ^ other) & OPR_REVERSE);
}

/* The names that follow the first. A field may come last. */
static bool parse_joined(const ExprScope *scope, const char *text, unsigned *word, GError **error)
{
    while (*text) {
        const char *rest = text;
        g_autofree char *name = take_word(&rest);
        const IsaMnemonic *mnemonic = find_mnemonic(name);
        if (!mnemonic && isa_changes_field(*word))
            return parse_field(scope, text, word, error);
        if (!mnemonic)
            return debug_fail(error, "'%s' is not the name of an instruction", name);
        if (!can_join(*word, mnemonic->word))
            return debug_fail(error, "%s cannot share a word with what comes before it", name);
        *word |= mnemonic->word;
        text = rest;
    }
    return true;
}

bool expr_instruction(const ExprScope *scope, const char *text, unsigned location,
                      ExprInstruction *instruction, GError **error)
{
    *instruction = (ExprInstruction){0};
    g_autofree char *name = take_word(&text);
    if (is_page8_iot(name))
        return parse_iot(scope, text, &instruction->word, error);
    const IsaMnemonic *mnemonic = find_mnemonic(name);
    g_assert(mnemonic);
    instruction->word = mnemonic->word;
    if (mnemonic->kind != MNEMONIC_MEMORY)
        return parse_joined(scope, text, &instruction->word, error);
    if (!*text)
        return debug_fail(error, "%s needs an address", name);
    return parse_operand(scope, text, location, instruction, error);
}

/* Encoding. */

static bool is_within_reach(unsigned address, unsigned operand)
{
    return (operand & PAGE_MASK) == 0 || (operand & PAGE_MASK) == (address & PAGE_MASK);
}

static unsigned with_operand(unsigned word, unsigned operand)
{
    return word | (operand & PAGE_MASK ? CURRENT_PAGE_BIT : 0) | (operand & OFFSET_MASK);
}

/* A literal or a link with this value, on the same page or on page zero; or -1. */
static int find_pooled(const Debuggee *debuggee, unsigned address, unsigned value)
{
    const unsigned pages[] = {address & (FIELD_MASK | PAGE_MASK), address & FIELD_MASK};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        for (unsigned at = pages[i]; at < pages[i] + PAGE_WORDS; at++)
            if (code_is_pooled(debuggee->code, at) && pdp8_read(debuggee->machine, at) == (value & WORD_MASK))
                return (int)at;
    return -1;
}

bool expr_instruction_encode(const Debuggee *debuggee, const ExprInstruction *instruction, unsigned address,
                             unsigned *word, GError **error)
{
    *word = instruction->word;
    if (!instruction->has_operand)
        return true;
    if (!instruction->is_literal && is_within_reach(address, instruction->operand)) {
        *word = with_operand(*word, instruction->operand);
        return true;
    }
    const int pooled = find_pooled(debuggee, address, instruction->operand);
    if (instruction->is_literal && pooled < 0)
        return debug_fail(error, "no literal within reach of %05o holds %04o", address, instruction->operand);
    if (!instruction->is_literal && (pooled < 0 || *word & INDIRECT_BIT))
        return debug_fail(error, "%05o is neither on the page of %05o nor on page zero", instruction->operand,
                          address);
    *word = with_operand(*word, pooled) | (instruction->is_literal ? 0 : INDIRECT_BIT);
    return true;
}

/* A jump through any pointer counts as one to where that now points. */
bool expr_instruction_is_at(const Debuggee *debuggee, const ExprInstruction *instruction, unsigned address)
{
    const unsigned word = pdp8_read(debuggee->machine, address);
    if (!instruction->has_operand)
        return word == instruction->word;
    const unsigned operation = word & (OPCODE_MASK | INDIRECT_BIT);
    const unsigned operand = isa_operand_address(address, word);
    const bool holds_it = pdp8_read(debuggee->machine, operand) == (instruction->operand & WORD_MASK);
    if (operation == instruction->word && instruction->is_literal)
        return holds_it && code_is_pooled(debuggee->code, operand);
    if (operation == instruction->word)
        return operand == instruction->operand;
    if (operation != (instruction->word | INDIRECT_BIT) || instruction->is_literal)
        return false;
    return holds_it && (isa_is_jump(word) || code_is_pooled(debuggee->code, operand));
}
