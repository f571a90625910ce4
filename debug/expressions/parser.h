/* What the two languages of expressions share: a parser by precedence climbing, which turns text into a
 * formula. After the first error it runs on with zeros, and the error stands. Private to expressions/. */
#pragma once

#include "debug/expressions/value.h"

typedef struct {
    ExprValue value;   /* as far as it is known beforehand: `address` has only the field */
    unsigned term;     /* for its number */
    unsigned location; /* of a C object, the term for its address within the field */
    unsigned words; /* of a C integer that is worked out: its size in the program, if that is more than 1 */

    /* PAGE8's arithmetic is that of a word, except beside a counter such as $cycles. */
    bool is_count;
    bool has_count_term;
    unsigned count_term; /* for its number there, if that is not the same */
    const char *unfit;   /* the first number in it that can only be a count, in the text; or NULL */
} ExprOperand;

typedef struct {
    const char *token; /* comes before any that it begins with; NULL ends a table */
    unsigned precedence;
    ExprOperation operation;
} ExprOperator;

typedef struct ExprParser ExprParser;

typedef struct {
    const ExprOperator *operators;
    ExprOperand (*parse_unary)(ExprParser *p);
    ExprOperand (*apply)(ExprParser *p, ExprOperation operation, ExprOperand left, ExprOperand right);
} ExprLanguage;

extern const ExprLanguage expr_page8_language;
extern const ExprLanguage expr_c_language;

struct ExprParser {
    const ExprLanguage *language;
    const ExprScope *scope;
    const char *rest;
    GArray *formula;
    unsigned depth;
    const ExprOperator *applied; /* the binary operator that the language is given */
    GError *error;

    /* A condition is evaluated later. Anything else is read a second time if it has need of the hooks. */
    bool is_condition;
    bool uses_hooks; /* now: in the second reading, but not where && or || has already decided */
    bool has_calls;
};

/* These add a term to the formula, and give its index. */
unsigned expr_emit(ExprParser *p, ExprTerm term);
unsigned expr_emit_number(ExprParser *p, int64_t number);
unsigned expr_emit_load(ExprParser *p, unsigned location, ExprCell cell);
unsigned expr_emit_binary(ExprParser *p, ExprOperation operation, unsigned left, unsigned right);
unsigned expr_emit_immediate(ExprParser *p, ExprOperation operation, unsigned left, int64_t number);
unsigned expr_emit_sign_extension(ExprParser *p, unsigned term, int64_t sign_bit);

/* The value that the operand has at this moment. False if the parser has an error, or now gets one. */
bool expr_value_now(ExprParser *p, ExprOperand operand, ExprValue *value);
/* Refuses an operand that is `unfit`. */
void expr_check_fit(ExprParser *p, const ExprOperand *operand);
/* Gives the operand back, unless it is void or a whole structure. */
ExprOperand expr_require_number(ExprParser *p, ExprOperand operand);
unsigned expr_count_term(const ExprOperand *operand);
/* If the name is a counter's, gives its present value, and says so. */
bool expr_take_counter(ExprParser *p, const char *name, ExprOperand *operand);

/* These set the error, and give a zero. */
ExprOperand expr_fail(ExprParser *p, const char *format, ...) G_GNUC_PRINTF(2, 3);
ExprOperand expr_fail_no_value(ExprParser *p);
/* Suggests the nearest of the `names`, which end with NULL. */
ExprOperand expr_fail_unknown(ExprParser *p, const char *complaint, const char *name,
                              const char *const *names);

/* These pass over blanks first. */
char expr_peek(ExprParser *p);
bool expr_accept(ExprParser *p, const char *token);
bool expr_accept_word(ExprParser *p, const char *word);       /* a keyword of C */
char *expr_scan_name(ExprParser *p, const char *punctuation); /* which a name may have */

unsigned expr_scan_character(ExprParser *p); /* what follows the first quote in 'A' or '\n' */

ExprOperand expr_parse_unary(ExprParser *p);
ExprOperand expr_parse_expression(ExprParser *p);
ExprOperand expr_parse_until(ExprParser *p, const char *closing_token);
ExprOperand expr_parse_all(ExprParser *p);
