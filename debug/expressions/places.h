/* What the user types for a place: addresses, ranges, places in the code, and what can be set. */
#pragma once

#include "debug/expressions/value.h"

/* A number of at least 1. With no text, `*count` is left as it is. */
bool expr_count(const char *text, unsigned *count, GError **error);
bool expr_count_or_zero(const char *text, unsigned *count, GError **error);

/* A number, a label, a C object or what a C pointer points to. `size`, which may be NULL, is in words.
 */
bool expr_address(const ExprScope *scope, const char *text, unsigned *address, unsigned *size,
                  GError **error);
/* ADDRESS, FIRST,LAST or FIRST,+COUNT; also FIRST..LAST, and FIRST-LAST in numbers. */
bool expr_range(const ExprScope *scope, const char *text, unsigned *first, unsigned *last, GError **error);
bool expr_range_has_end(const char *text); /* it is more than an ADDRESS */
/* A place in the code: an address, or FILE:LINE. A routine's name means its first instruction. */
bool expr_location(const ExprScope *scope, const char *text, unsigned *address, GError **error);
/* Whether `text` is FILE:LINE or :LINE. `file` is -1 if there is none of that name. */
bool expr_is_line(const ExprScope *scope, const char *text, int *file, unsigned *line);

/* A register, or words of core. */
typedef struct {
    DebugRegister reg; /* DEBUG_NO_REGISTER if it is in core */
    unsigned address;
    unsigned size;  /* in words */
    unsigned shift; /* of a bit-field */
    unsigned width; /* of a bit-field; otherwise 0 */
    bool is_floating;
    bool is_boolean;
    bool is_far_pointer;
} ExprLvalue;

bool expr_lvalue(const ExprScope *scope, const char *text, ExprLvalue *lvalue, GError **error);
ExprLvalue expr_lvalue_of(const ExprValue *value);
/* Adds the words, as uint16_t, that a variable of the scalar type would have if it were set to the value. */
void expr_append_converted(GArray *words, const ProgramType *type, const ExprValue *value);
/* This only changes the machine. debugger_assign tells history too. */
bool expr_store(Pdp8 *machine, const ExprLvalue *lvalue, const ExprValue *value, GError **error);
