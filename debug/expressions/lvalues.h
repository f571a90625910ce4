/* What can be set, and how a value is converted to go there. */
#pragma once

#include "debug/expressions/value.h"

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
