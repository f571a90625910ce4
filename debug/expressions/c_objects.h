/* A compiled program's variables, and their parts. */
#pragma once

#include "debug/expressions/value.h"

const ProgramType *expr_c_type(const ExprScope *scope, unsigned number);
const ProgramFunction *expr_c_function(const Program *program, const char *name); /* or NULL */
bool expr_c_is_scalar(const ProgramType *type);
bool expr_c_is_far_pointer(const ProgramType *type);
unsigned expr_c_target(const ExprValue *pointer); /* the address to which it points */
ExprCell expr_c_cell(const ExprValue *scalar);

enum { EXPR_C_LOCALS = 1, EXPR_C_GLOBALS = 2, EXPR_C_ENUMERATORS = 4 };

/* Pointers to each ProgramVariable of those kinds that can be named here: innermost first, and this file's
 * before others'. */
GPtrArray *expr_c_variables(const ExprScope *scope, unsigned kinds);
bool expr_c_is_enumerator(const ExprScope *scope, const ProgramVariable *variable);
unsigned expr_c_frame_of(const ExprScope *scope, const ProgramVariable *variable); /* for ExprValue.frame */
ExprValue expr_c_value_of(const ExprScope *scope, const ProgramVariable *variable);

typedef struct {
    char *name; /* a member's, "[3]" or "*" */
    ExprValue value;
} ExprCPart;

/* An array of the members or elements of an object, or of what it points to. */
GArray *expr_c_parts(const ExprScope *scope, const ExprValue *value);
