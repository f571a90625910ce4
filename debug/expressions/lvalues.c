#include "debug/expressions/lvalues.h"

#include "debug/error.h"
#include "debug/expressions/c_objects.h"
#include "debug/expressions/expression.h"
#include "debug/expressions/floating.h"
#include "debug/expressions/places.h"
#include "isa/floating.h"
#include "isa/instruction.h"

ExprLvalue expr_lvalue_of(const ExprValue *value)
{
    return (ExprLvalue){.reg = DEBUG_NO_REGISTER,
                        .address = value->address,
                        .size = value->kind == EXPR_C_OBJECT ? value->type.size : 1,
                        .shift = value->type.shift,
                        .width = value->type.width,
                        .is_floating = expr_is_floating(value),
                        .is_boolean = g_strcmp0(value->type.name, "_Bool") == 0,
                        .is_far_pointer =
                            value->kind == EXPR_C_OBJECT && expr_c_is_far_pointer(&value->type)};
}

static bool evaluates_as_c(const ExprScope *scope, const char *text, ExprValue *value)
{
    if (g_ascii_isdigit(*text) || !expr_evaluate(scope, text, value, NULL))
        return false;
    return value->type.name != NULL;
}

bool expr_lvalue(const ExprScope *scope, const char *text, ExprLvalue *lvalue, GError **error)
{
    ExprValue object;
    if (evaluates_as_c(scope, text, &object)) {
        if (object.kind != EXPR_C_OBJECT || object.frame)
            return debug_fail(error, "'%s' is not in a place where it can be set", text);
        if (!expr_c_is_scalar(&object.type))
            return debug_fail(error, "only a number or a pointer can be set, not a whole %s",
                              object.type.name);
        *lvalue = expr_lvalue_of(&object);
        return true;
    }
    *lvalue = (ExprLvalue){.reg = expr_scope_register(scope, text)};
    if (lvalue->reg != DEBUG_NO_REGISTER)
        return true;
    return expr_address(scope, *text == '&' ? text + 1 : text, &lvalue->address, &lvalue->size, error);
}

/* Its words, the first in the lowest bits. A far pointer's second is a CDF. */
static uint64_t words_for(const ExprLvalue *lvalue, uint64_t number)
{
    if (!lvalue->is_far_pointer || number == 0)
        return number;
    const uint64_t cdf = isa_with_field(ISA_CDF, address_field(number & ADDRESS_MASK));
    return cdf << WORD_BITS | (number & WORD_MASK);
}

static void store_in_core(Pdp8 *machine, const ExprLvalue *lvalue, uint64_t number)
{
    const uint64_t words = words_for(lvalue, number);
    const unsigned mask = lvalue->width ? ((1U << lvalue->width) - 1) << lvalue->shift : WORD_MASK;
    const unsigned kept = pdp8_read(machine, lvalue->address) & ~mask;
    pdp8_write(machine, lvalue->address, kept | (words << lvalue->shift & mask));
    for (unsigned i = 1; i < MIN(lvalue->size, EXPR_LARGEST_CELL); i++)
        pdp8_write(machine, address_after(lvalue->address, (int)i), words >> i * WORD_BITS & WORD_MASK);
}

/* As an assignment converts it. */
static int64_t number_for(const ExprLvalue *lvalue, const ExprValue *value)
{
    if (lvalue->is_boolean)
        return value->number != 0;
    if (lvalue->is_floating == expr_is_floating(value))
        return value->number;
    if (lvalue->is_floating)
        return (int64_t)floating_pack(floating_scaled((double)value->number, 0));
    return floating_truncate(floating_unpack(value->number));
}

void expr_append_converted(GArray *words, const ProgramType *type, const ExprValue *value)
{
    const ExprLvalue lvalue = expr_lvalue_of(&(ExprValue){.kind = EXPR_C_OBJECT, .type = *type});
    uint64_t bits = words_for(&lvalue, number_for(&lvalue, value));
    for (unsigned i = 0; i < type->size; i++) {
        g_array_append_vals(words, &(uint16_t){bits & WORD_MASK}, 1);
        bits >>= WORD_BITS;
    }
}

bool expr_store(Pdp8 *machine, const ExprLvalue *lvalue, const ExprValue *value, GError **error)
{
    const int64_t number = number_for(lvalue, value);
    if (!expr_check_number(value, error))
        return false;
    if (lvalue->reg != DEBUG_REGISTER_PC && !expr_check_word(value, error))
        return false;
    if (lvalue->reg == DEBUG_NO_REGISTER) {
        store_in_core(machine, lvalue, number);
        return true;
    }
    if (lvalue->reg == DEBUG_REGISTER_PC && !expr_check_place(value, error))
        return false;
    const unsigned most = debug_register_mask(lvalue->reg);
    if (most < WORD_MASK && (uint64_t)number > most)
        return debug_fail(error, "%s holds at most %u", debug_register_name(lvalue->reg), most);
    if (lvalue->reg == DEBUG_REGISTER_PC && value->kind == EXPR_LABEL)
        pdp8_jump(machine, value->address); /* a label brings its field */
    else
        debug_register_write(machine, lvalue->reg, number);
    return true;
}
