/* Words and C's objects, as they are shown. */
#pragma once

#include "debug/expressions/value.h"

char *expr_format(const ExprScope *scope, const ExprValue *value);
