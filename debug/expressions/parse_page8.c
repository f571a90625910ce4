/* PAGE8's expressions, with the registers, C's spellings of the operators, and `&` before any address. */
#include <string.h>

#include "base/ascii.h"
#include "debug/expressions/parser.h"
#include "isa/sixbit.h"

/* Should it be used as an address, it is one in the field of the code. */
static ExprOperand word(const ExprParser *p, unsigned term)
{
    return (ExprOperand){.value = {.kind = EXPR_WORD, .address = p->scope->address & FIELD_MASK},
                         .term = term};
}

static ExprOperand constant(ExprParser *p, ExprValueKind kind, unsigned address)
{
    return (ExprOperand){.value = {.kind = kind, .address = address & FIELD_MASK},
                         .term = expr_emit_number(p, (int32_t)(address & WORD_MASK))};
}

/* The PC is an address, and is the machine's own even when an outer frame is selected. */
static ExprOperand register_operand(ExprParser *p, DebugRegister reg)
{
    ExprOperand operand = word(p, expr_emit(p, (ExprTerm){.operation = EXPR_REGISTER, .reg = reg}));
    if (reg == DEBUG_REGISTER_PC) {
        operand.value.kind = EXPR_LABEL;
        if (p->scope->frame)
            operand.value.address = pdp8_pc(p->scope->debuggee->machine) & FIELD_MASK;
    }
    return operand;
}

static ExprOperand number_in_radix(ExprParser *p, const char *digits, unsigned radix)
{
    guint64 number;
    if (!g_ascii_string_to_unsigned(digits, radix, 0, G_MAXINT64, &number, NULL))
        return expr_fail(p, "'%s' is not a number in radix %u", digits, radix);
    ExprOperand operand = constant(p, EXPR_WORD, number & WORD_MASK);
    operand.has_count_term = true;
    operand.count_term = expr_emit_number(p, (int64_t)number);
    operand.value.number = (int64_t)number;
    return operand;
}

/* Five digits are an address, as the debugger shows them, unless they turn out to be a count. */
static ExprOperand plain_number(ExprParser *p, const char *digits)
{
    const char *in_text = p->rest - strlen(digits);
    ExprOperand operand = number_in_radix(p, digits, *digits == '0' ? 8 : 10);
    guint64 address;
    const bool may_be_address = *digits == '0' || strlen(digits) == EXPR_ADDRESS_DIGITS;
    if (operand.value.number <= WORD_MASK) {
        operand.value.doubtful = may_be_address ? 0 : expr_doubtful(operand.value.number);
    } else if (may_be_address && g_ascii_string_to_unsigned(digits, 8, 0, ADDRESS_MASK, &address, NULL)) {
        const ExprOperand label = constant(p, EXPR_LABEL, address);
        operand.value = label.value;
        operand.value.is_five_digits = *digits != '0';
        operand.value.number = (int64_t)(address & WORD_MASK);
        operand.term = label.term;
    } else {
        operand.unfit = in_text;
    }
    return operand;
}

static ExprOperand typed_number(ExprParser *p, const char *digits, unsigned radix)
{
    const ExprOperand operand = number_in_radix(p, digits, radix);
    if (operand.value.number > WORD_MASK)
        return expr_fail(p, "%s does not fit in a word", digits);
    return operand;
}

/* The rest of X'FF', after the first quote. */
static ExprOperand parse_typed_number(ExprParser *p, const char *letter)
{
    static const struct {
        const char *letter;
        unsigned radix;
    } types[] = {{"B", 2}, {"O", 8}, {"D", 10}, {"X", 16}};
    g_autofree char *digits = expr_scan_name(p, "");
    if (expr_accept(p, "'"))
        for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
            if (g_str_equal(letter, types[i].letter))
                return typed_number(p, digits, types[i].radix);
    return expr_fail(p, "a typed constant is like B'101', O'17', D'99' or X'FF'");
}

static ExprOperand fail_no_character(ExprParser *p)
{
    return expr_fail(p, "an ASCII character must follow the quote");
}

/* With a closing quote, 'A' is C's, in seven bits. Without one, 'A is PAGE8's, in eight. */
static ExprOperand parse_character(ExprParser *p)
{
    if (g_regex_match_simple("^(\\\\.\\w*|[ -\\[\\]-~])'", p->rest, G_REGEX_RAW, 0))
        return constant(p, EXPR_WORD, expr_scan_character(p));
    const char character = *p->rest;
    if (!g_ascii_isprint(character))
        return fail_no_character(p);
    p->rest++;
    return constant(p, EXPR_WORD, character | ASCII_PARITY_BIT);
}

/* "AB has six bits of each character. */
static ExprOperand parse_sixbit_pair(ExprParser *p)
{
    if (!g_ascii_isprint(p->rest[0]) || !g_ascii_isprint(p->rest[1]))
        return fail_no_character(p);
    const unsigned high = g_ascii_toupper(p->rest[0]) & SIXBIT_MASK;
    const unsigned low = g_ascii_toupper(p->rest[1]) & SIXBIT_MASK;
    p->rest += 2;
    return constant(p, EXPR_WORD, high << 6 | low);
}

/* Six characters of a name count in PAL8, so the source may spell one in several ways. */
static const ProgramSymbol *find_symbol(const CodeMap *code, const char *name)
{
    enum { PAL8_NAME_LENGTH = 6 };
    const ProgramSymbol *symbol = g_hash_table_lookup(code->symbols, name);
    if (symbol || code->program->language != PROGRAM_IN_PAL8)
        return symbol;
    FOR_EACH (const ProgramSymbol, candidate, code->program->symbols) {
        if (strncmp(candidate->name, name, PAL8_NAME_LENGTH) != 0)
            continue;
        if (symbol)
            return NULL; /* this program's names count in full */
        symbol = candidate;
    }
    return symbol;
}

static ExprOperand name_operand(ExprParser *p, const char *name)
{
    ExprOperand counter;
    if (expr_take_counter(p, name, &counter))
        return counter;
    const DebugRegister reg = expr_scope_register(p->scope, name);
    if (reg != DEBUG_NO_REGISTER)
        return register_operand(p, reg);
    if (*name == '$')
        name++;
    const CodeMap *code = p->scope->debuggee->code;
    const ProgramSymbol *symbol = find_symbol(code, name);
    if (symbol) {
        const ExprValue value = expr_value_of_symbol(symbol);
        return constant(p, value.kind, value.address);
    }
    if (g_ascii_isdigit(*name))
        return plain_number(p, name);
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(code->symbols, NULL);
    return expr_fail_unknown(p, "undefined symbol", name, names);
}

/* Someone used to gdb may mean `*NAME` to follow a pointer. */
static ExprOperand parse_location_counter(ExprParser *p)
{
    if (g_ascii_isalpha(*p->rest) || *p->rest == '(')
        return expr_fail(p, "'*' is the PC here: &NAME is what NAME holds, and &&NAME what that points to");
    return register_operand(p, DEBUG_REGISTER_PC);
}

/* primary: ( expression ) | * | 'c | "cc | letter'digits' | number | name */
static ExprOperand parse_primary(ExprParser *p)
{
    if (expr_accept(p, "("))
        return expr_parse_until(p, ")");
    if (expr_accept(p, "*"))
        return parse_location_counter(p);
    if (expr_accept(p, "'"))
        return parse_character(p);
    if (expr_accept(p, "\""))
        return parse_sixbit_pair(p);
    g_autofree char *as_typed = expr_scan_name(p, "_:$");
    g_autofree char *name = g_ascii_strup(as_typed, -1);
    if (!*name)
        return expr_fail_no_value(p);
    if (*p->rest == '\'' && expr_accept(p, "'"))
        return parse_typed_number(p, name);
    return name_operand(p, name);
}

static bool takes_signed_words(ExprOperation operation)
{
    switch (operation) {
    case EXPR_DIVIDE:
    case EXPR_LESS:
    case EXPR_LESS_EQUAL:
    case EXPR_GREATER:
    case EXPR_GREATER_EQUAL:
    case EXPR_MAXIMUM:
    case EXPR_MINIMUM:
        return true;
    default:
        return false;
    }
}

/* The others need no mask, which makes the usual conditions quicker. */
static bool may_exceed_a_word(ExprOperation operation)
{
    switch (operation) {
    case EXPR_LOGICAL_OR:
    case EXPR_LOGICAL_AND:
    case EXPR_OR:
    case EXPR_XOR:
    case EXPR_AND:
    case EXPR_EQUAL:
    case EXPR_NOT_EQUAL:
        return false;
    default:
        return true;
    }
}

static void check_place(ExprParser *p, const ExprOperand *address)
{
    if (!p->error)
        expr_check_place(&address->value, &p->error);
}

static bool is_pc(const ExprParser *p, const ExprOperand *operand)
{
    const ExprTerm *term = &g_array_index(p->formula, ExprTerm, operand->term);
    return term->operation == EXPR_REGISTER && term->reg == DEBUG_REGISTER_PC;
}

static void check_comparand(ExprParser *p, const ExprOperand *operand, const ExprOperand *other)
{
    if (is_pc(p, other))
        check_place(p, operand);
    if (!p->error && other->value.kind != EXPR_LABEL)
        expr_check_word(&operand->value, &p->error);
}

/* An address, or a number that is written as a large one, is not meant to be negative. */
static bool is_plainly_unsigned(const ExprOperand *operand)
{
    return operand->value.kind == EXPR_LABEL || operand->value.number >= SIGN_BIT;
}

static ExprOperand apply(ExprParser *p, ExprOperation operation, ExprOperand left, ExprOperand right)
{
    const unsigned count_term =
        expr_emit_binary(p, operation, expr_count_term(&left), expr_count_term(&right));
    if (expr_compares(operation)) {
        check_comparand(p, &left, &right);
        check_comparand(p, &right, &left);
    }
    const bool is_spelled_as_in_c = expr_compares(operation) && p->applied->token[0] != '.';
    const bool is_unsigned =
        is_spelled_as_in_c && (is_plainly_unsigned(&left) || is_plainly_unsigned(&right));
    if (takes_signed_words(operation) && !is_unsigned) {
        left.term = expr_emit_sign_extension(p, left.term, SIGN_BIT);
        right.term = expr_emit_sign_extension(p, right.term, SIGN_BIT);
    }
    unsigned term = expr_emit_binary(p, operation, left.term, right.term);
    if (may_exceed_a_word(operation))
        term = expr_emit_immediate(p, EXPR_AND, term, WORD_MASK);

    /* An address and an offset make an address. Numbers alone stay in field 0, as one number is. */
    ExprOperand result = word(p, term);
    result.has_count_term = may_exceed_a_word(operation);
    result.count_term = count_term;
    result.unfit = left.unfit ? left.unfit : right.unfit;
    result.value.doubtful = left.value.doubtful ? left.value.doubtful : right.value.doubtful;
    const bool left_is_label = left.value.kind == EXPR_LABEL;
    const bool right_is_label = right.value.kind == EXPR_LABEL;
    if (!left_is_label && !right_is_label)
        result.value.address = left.value.address | right.value.address;
    const bool is_offset = operation == EXPR_ADD || (operation == EXPR_SUBTRACT && left_is_label);
    if (left_is_label != right_is_label && is_offset) {
        check_place(p, &result);
        result.value = left_is_label ? left.value : right.value;
    }
    return result;
}

static ExprOperand contents_of(ExprParser *p, ExprOperand address)
{
    expr_check_fit(p, &address);
    check_place(p, &address);
    const ExprCell cell = {.field = address_field(address.value.address), .bits = WORD_BITS};
    return word(p, expr_emit_load(p, address.term, cell));
}

/* unary: { + | - | ! | & | % } primary */
static ExprOperand parse_unary(ExprParser *p)
{
    const char sign = expr_peek(p);
    if (!sign || !strchr("+-!&%", sign))
        return parse_primary(p);
    p->rest++;
    const ExprOperand operand = expr_parse_unary(p);
    if (operand.is_count && sign != '+' && sign != '!')
        return expr_fail(p, "'%c' does not apply to a count", sign);
    switch (sign) {
    case '-':
        return apply(p, EXPR_SUBTRACT, constant(p, EXPR_WORD, 0), operand);
    case '!':
        expr_check_fit(p, &operand);
        return word(p, expr_emit_immediate(p, EXPR_EQUAL, operand.term, 0));
    case '&':
        return contents_of(p, operand);
    case '%':
        return constant(p, EXPR_WORD, address_field(operand.value.address));
    default:
        return operand;
    }
}

/* clang-format off */
static const ExprOperator operators[] = {
    {"||",    1, EXPR_LOGICAL_OR},
    {"&&",    2, EXPR_LOGICAL_AND},
    {".XO.",  3, EXPR_XOR},           {"^",     3, EXPR_XOR},
    {".OR.",  4, EXPR_OR},            {"|",     4, EXPR_OR},
    {".AN.",  5, EXPR_AND},           {"&",     5, EXPR_AND},
    {".LS.",  6, EXPR_SHIFT_LEFT},    {"<<",    6, EXPR_SHIFT_LEFT},
    {".RS.",  6, EXPR_SHIFT_RIGHT},   {">>",    6, EXPR_SHIFT_RIGHT},
    {".EQ.",  7, EXPR_EQUAL},         {"==",    7, EXPR_EQUAL},
    {".NE.",  7, EXPR_NOT_EQUAL},     {"!=",    7, EXPR_NOT_EQUAL},
    {".LE.",  7, EXPR_LESS_EQUAL},    {"<=",    7, EXPR_LESS_EQUAL},
    {".GE.",  7, EXPR_GREATER_EQUAL}, {">=",    7, EXPR_GREATER_EQUAL},
    {".LT.",  7, EXPR_LESS},          {"<",     7, EXPR_LESS},
    {".GT.",  7, EXPR_GREATER},       {">",     7, EXPR_GREATER},
    {".MAX.", 8, EXPR_MAXIMUM},       {".MIN.", 8, EXPR_MINIMUM},
    {"+",     9, EXPR_ADD},           {"-",     9, EXPR_SUBTRACT},
    {"*",    10, EXPR_MULTIPLY},      {"/",    10, EXPR_DIVIDE},        {".MO.", 10, EXPR_REMAINDER},
    {0},
};
/* clang-format on */

const ExprLanguage expr_page8_language = {operators, parse_unary, apply};
