/* A part of a condition that reads only one word becomes a table, by being evaluated for every value. An
 * equality of two such parts becomes tables that compare their low bits. Parts are joined as && and || would
 * join them. Any other part is taken to be true, which is always safe: the whole condition is evaluated at
 * the stop. */
#include "debug/control/guards.h"

#include "emu/cpu/cpu.h"

/* What a term reads, where it is not one word. */
enum { READS_NOTHING = PDP8_GUARD_ON_LAC + 1, READS_MORE };

enum { REMAINDERS = 32 }; /* a power of two, so that they depend only on the low word */

typedef enum { ALL_BITS, LOW_WORD } Precision;

typedef struct {
    GArray *guards;
    const GArray *formula;
    Debuggee scratch; /* a machine to try values in */
} Builder;

GArray *guards_new(void)
{
    GArray *guards = g_array_new(false, false, sizeof(Pdp8Guard));
    return g_array_set_size(guards, PDP8_FIRST_GUARD);
}

static const ExprTerm *term_at(const Builder *b, unsigned index)
{
    return &g_array_index(b->formula, ExprTerm, index);
}

/* What is read. */

static unsigned either_input(unsigned one, unsigned other)
{
    if (one == READS_NOTHING)
        return other;
    return other == READS_NOTHING || other == one ? one : READS_MORE;
}

/* Whether the low bits of the result depend only on the low bits of the operands. */
static bool carries_only_upwards(const ExprTerm *term)
{
    switch (term->operation) {
    case EXPR_OR:
    case EXPR_XOR:
    case EXPR_AND:
    case EXPR_ADD:
    case EXPR_SUBTRACT:
    case EXPR_MULTIPLY:
        return !term->is_floating;
    default:
        return false;
    }
}

static unsigned input_of(Builder *b, unsigned index, Precision precision);

static unsigned input_of_load(Builder *b, const ExprTerm *term, Precision precision)
{
    const ExprCell *cell = &term->cell;
    const bool is_one_word = cell->bits <= WORD_BITS || (precision == LOW_WORD && cell->shift == 0);
    if (!is_one_word || cell->is_far_pointer || cell->frame ||
        input_of(b, term->left, ALL_BITS) != READS_NOTHING)
        return READS_MORE;
    int64_t location;
    formula_evaluate(&b->scratch, b->formula, term->left, &location);
    return expr_cell_address(cell, location);
}

/* The one word on which a term depends, or of which its low word does. */
static unsigned input_of(Builder *b, unsigned index, Precision precision)
{
    const ExprTerm *term = term_at(b, index);
    switch (term->operation) {
    case EXPR_NUMBER:
        return READS_NOTHING;
    case EXPR_REGISTER:
        return term->reg == DEBUG_REGISTER_AC || term->reg == DEBUG_REGISTER_L ? PDP8_GUARD_ON_LAC
                                                                               : READS_MORE;
    case EXPR_LOAD:
        return input_of_load(b, term, precision);
    default:
        break;
    }
    if (term->operation < EXPR_LOGICAL_OR) /* it has no two operands */
        return READS_MORE;
    const Precision needed = carries_only_upwards(term) ? precision : ALL_BITS;
    return either_input(input_of(b, term->left, needed), input_of(b, term->right, needed));
}

/* A division by zero makes the whole condition true, whatever its other parts are. */
static bool may_divide_by_zero(const Builder *b)
{
    FOR_EACH (const ExprTerm, term, b->formula) {
        if (term->operation != EXPR_DIVIDE && term->operation != EXPR_REMAINDER)
            continue;
        const ExprTerm *divisor = term_at(b, term->right);
        if (divisor->operation != EXPR_NUMBER || divisor->number == 0)
            return true;
    }
    return false;
}

/* Making tables. */

static bool may_be_true(Builder *b, unsigned index)
{
    int64_t value;
    return !formula_evaluate(&b->scratch, b->formula, index, &value) || value != 0;
}

static bool may_be_equal(Builder *b, unsigned index)
{
    int64_t left;
    int64_t right;
    formula_evaluate(&b->scratch, b->formula, term_at(b, index)->left, &left);
    formula_evaluate(&b->scratch, b->formula, term_at(b, index)->right, &right);
    return ((left ^ right) & WORD_MASK) == 0;
}

static unsigned greatest_value(unsigned input)
{
    return input == PDP8_GUARD_ON_LAC ? LAC_MASK : WORD_MASK;
}

static void set_input(Builder *b, unsigned input, unsigned value)
{
    Pdp8State *state = &b->scratch.machine->state;
    if (input == PDP8_GUARD_ON_LAC)
        cpu_set_lac(&state->cpu, value);
    else
        state->core[input] = value;
}

static unsigned add_guard(Builder *b, const Pdp8Guard *guard)
{
    g_assert(b->guards->len < PDP8_GUARD_LIMIT);
    g_array_append_vals(b->guards, guard, 1);
    return b->guards->len - 1;
}

typedef bool Test(Builder *b, unsigned index);

static unsigned add_table(Builder *b, unsigned index, Test *test, unsigned input, unsigned then,
                          unsigned otherwise)
{
    if (input == READS_NOTHING)
        return test(b, index) ? then : otherwise;
    if (input == READS_MORE || b->guards->len == PDP8_GUARD_LIMIT)
        return then;
    Pdp8Guard guard = {.word = input};
    for (unsigned value = 0; value <= greatest_value(input); value++) {
        set_input(b, input, value);
        guard.next[value] = test(b, index) ? then : otherwise;
    }
    return add_guard(b, &guard);
}

/* Not yet a guard: for each value of its word, it has the term's remainder. */
static Pdp8Guard tabulate_remainders(Builder *b, unsigned index, unsigned input)
{
    Pdp8Guard table = {.word = input};
    for (unsigned value = 0; value <= greatest_value(input); value++) {
        int64_t result;
        set_input(b, input, value);
        formula_evaluate(&b->scratch, b->formula, index, &result);
        table.next[value] = (uint64_t)result % REMAINDERS;
    }
    return table;
}

/* The left side's remainder chooses a guard, which looks for the same on the right. */
static unsigned add_match(Builder *b, const ExprTerm *term, unsigned left_input, unsigned right_input,
                          unsigned then, unsigned otherwise)
{
    if (b->guards->len + REMAINDERS >= PDP8_GUARD_LIMIT / 2) /* the rest is for parts that need only one */
        return then;
    const Pdp8Guard right = tabulate_remainders(b, term->right, right_input);
    const unsigned first = b->guards->len;
    for (unsigned remainder = 0; remainder < REMAINDERS; remainder++) {
        Pdp8Guard guard = {.word = right_input};
        for (unsigned value = 0; value <= greatest_value(right_input); value++)
            guard.next[value] = right.next[value] == remainder ? then : otherwise;
        add_guard(b, &guard);
    }
    Pdp8Guard left = tabulate_remainders(b, term->left, left_input);
    for (unsigned value = 0; value <= greatest_value(left_input); value++)
        left.next[value] += first;
    return add_guard(b, &left);
}

/* Of long numbers, perhaps, so only the low words are compared. */
static unsigned add_equality(Builder *b, unsigned index, unsigned then, unsigned otherwise)
{
    const ExprTerm *term = term_at(b, index);
    const unsigned left = input_of(b, term->left, LOW_WORD);
    const unsigned right = input_of(b, term->right, LOW_WORD);
    if (left < READS_NOTHING && right < READS_NOTHING && left != right)
        return add_match(b, term, left, right, then, otherwise);
    return add_table(b, index, may_be_equal, either_input(left, right), then, otherwise);
}

static unsigned add_term(Builder *b, unsigned index, unsigned then, unsigned otherwise)
{
    const ExprTerm *term = term_at(b, index);
    const unsigned input = input_of(b, index, ALL_BITS);
    if (input != READS_MORE)
        return add_table(b, index, may_be_true, input, then, otherwise);
    if (term->is_floating || may_divide_by_zero(b))
        return then;
    switch (term->operation) {
    case EXPR_LOGICAL_AND:
    case EXPR_AND:
        return add_term(b, term->left, add_term(b, term->right, then, otherwise), otherwise);
    case EXPR_LOGICAL_OR:
    case EXPR_OR:
        return add_term(b, term->left, then, add_term(b, term->right, then, otherwise));
    case EXPR_EQUAL:
        return add_equality(b, index, then, otherwise);
    default:
        return then;
    }
}

unsigned guards_add(GArray *guards, const GArray *formula, unsigned otherwise)
{
    g_autofree Pdp8 *machine = g_new0(Pdp8, 1);
    Builder b = {.guards = guards, .formula = formula, .scratch.machine = machine};
    return add_term(&b, formula->len - 1, PDP8_GUARD_STOP, otherwise);
}
