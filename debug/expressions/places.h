/* What the user types for a place: addresses, ranges, and places in the code. */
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
