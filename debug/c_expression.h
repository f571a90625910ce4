/* C's expressions over a compiled program's variables, without calls, casts or side effects. */
#pragma once

#include "debug/expression.h"

bool c_evaluate(Scope *scope, const char *text, Value *value, GError **error);

/* c_objects.c */

const SymbolsType *c_type(const Scope *scope, unsigned number);
Value c_object(Scope *scope, unsigned type, unsigned address, unsigned frame);
Value c_variable(Scope *scope, const SymbolsVariable *variable);
/* Those that can be named here, innermost first. The array is of pointers. */
GPtrArray *c_variables(const Scope *scope, bool locals, bool globals);
bool c_is_scalar(const SymbolsType *type);

typedef struct {
    char *name; /* ".x", "[3]" or "*" */
    Value value;
} CPart;

/* The members or elements of an object, or what it points to. */
GArray *c_parts(Scope *scope, const Value *value);
